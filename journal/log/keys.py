"""Idempotency keys. A key is public, and belongs to whoever sent it, for one command or batch."""

import re
from collections import deque

import msgspec

from journal.audience import Viewer
from journal.errors import Conflict, Unusable
from journal.log.entries import Header
from journal.log.stream import Stream
from journal.text import printable

MEMORY = 500  # a repeated key is recognised among this many of the latest entries
_LONGEST = 200
_KEY = re.compile(rb'"key":("(?:[^"\\]|\\.)*")')  # a row's header comes first


def check(key: str | None) -> None:
    if key is not None and not (0 < len(key) <= _LONGEST and printable(key) == key):
        raise Unusable(
            f"A key is printable text of 1 to {_LONGEST} characters.", hint="a UUID will do"
        )


def same_sender(one: Viewer, other: Viewer) -> bool:
    """A seat stays the same when its characters change."""
    return one.seat == other.seat if one.seat or other.seat else one == other


class Recent:
    """The keys of the latest entries, so that a server does not read those again for every new key."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._read = (0, 0)  # in which of the stream's replacements, and up to which entry
        self._keys = deque[int](maxlen=MEMORY)  # their hashes, or 0 for none

    def used(self, key: str | None, sender: Viewer) -> range:
        """The entries that a sender recorded under a key before, if any."""
        if key is None:
            return range(0)
        self._catch_up()
        is_pending = any(record.header.key == key for record in self._stream.pending)
        is_known = is_pending or hash(msgspec.json.encode(key)) in self._keys
        return _entries_under(self._stream, key, sender) if is_known else range(0)

    def _catch_up(self) -> None:
        stream, (replacements, last) = self._stream, self._read
        first = max(stream.stored - MEMORY, last if replacements == stream.replacements else 0) + 1
        for row in stream.rows(first, stream.stored):
            self._keys.append(hash(found[1]) if (found := _KEY.search(row)) else 0)
        self._read = (stream.replacements, stream.stored)


def _entries_under(stream: Stream, key: str, sender: Viewer) -> range:
    def is_theirs(header: Header) -> bool:
        if header.format == 1 and header.amends:  # which does not say who sent a player's command
            return header.key == key and sender.gm
        return header.key == key and same_sender(header.keyed_by or header.by, sender)

    holding = b'"key":' + msgspec.json.encode(key)
    recent = stream.scan(max(1, len(stream) - MEMORY + 1), len(stream), holding)
    found = [record.header.seq for record in recent if is_theirs(record.header)]
    if not found:
        return range(0)
    first = found[0]
    while first > 1 and is_theirs(stream.header(first - 1)):
        first -= 1  # a long script reaches back past the memory of keys
    return range(first, found[-1] + 1)


def used_for_another(key: str, entry: int) -> Conflict:
    return Conflict(
        f"The key {key!r} was used for something else, at entry {entry}. Nothing was recorded.",
        hint="give each command a key of its own",
    )
