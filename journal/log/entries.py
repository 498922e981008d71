"""The stored envelope: a header, a command, runs of events, and the hash that binds them.

Everything here is a storage format, described in docs/format.md.
"""

import os
import re
from collections.abc import Sequence
from itertools import groupby
from typing import Final, NamedTuple

import msgspec
from msgspec import Raw, Struct

from journal.audience import EVERYONE, Audience, Viewer
from journal.errors import Damaged, StorageError
from journal.log import chain
from journal.messages import FORMAT, Command, Event

Emitted = tuple[Audience, Event]


class Header(Struct, frozen=True, omit_defaults=True, kw_only=True, gc=False):
    """The public first part of an entry. The latest one alone tells where play stands."""

    format: int
    seq: int
    at: str
    by: Viewer
    session: int
    running: bool
    head: int
    redo: int = 0  # the entry that pushed the top of the redo stack
    aside: int = 0  # the latest aside, such as a dispute, a seat or a page
    used: int = 0  # with open dealing, the latest commitment that has been dealt from
    parent: int = 0  # this and the next four are for entries of play
    depth: int = 0
    skip: int = 0  # a far ancestor: see history.py
    scene: int = 0  # the entry that began the scene
    round: int = 0
    key: str | None = None
    keyed_by: Viewer | None = None  # whose key it is, where that is not the actor
    amends: int = 0
    inserted: bool = False  # by an amendment, before the entry that `amends` names
    automatic: bool = False  # the journal gave it
    joined: bool = False  # it was given in one press with the entry before
    audiences: tuple[Audience, ...]

    @property
    def is_play(self) -> bool:
        return self.head == self.seq

    @property
    def is_aside(self) -> bool:
        return self.aside == self.seq


class Marks(NamedTuple):
    """How an entry came to be given. Each is a field of its header."""

    inserted: bool = False
    automatic: bool = False
    joined: bool = False

    @classmethod
    def of(cls, header: Header) -> "Marks":
        return cls(header.inserted, header.automatic, header.joined)


BY_HAND = Marks()


class Record(Struct, frozen=True, gc=False):
    """An entry as stored. `parts[0]` is the header's bytes and `parts[1]` the command's."""

    header: Header
    hash: str
    parts: tuple[Raw, ...]

    def row(self) -> bytes:
        return _encode(_Row(self.hash, self.parts))


class Entry(Struct, frozen=True):
    """An entry as one viewer may see it: `command` and `events` hold only what is theirs."""

    header: Header
    hash: str
    command: Command | None
    events: tuple[Event, ...]
    audiences: tuple[Audience, ...]  # one an event
    reworded: str | None = None  # what its note or handout says now; the event keeps the old words
    retracted: bool = False  # it was taken back, and only the GM and its author have its events

    @property
    def seq(self) -> int:
        return self.header.seq

    def shown(self) -> list[Event]:
        """The events that told someone of a card or a roll that they did not know."""
        return [
            event
            for event, to in zip(self.events, self.audiences, strict=True)
            if event.shown()
            and (event.by_chance() or to == EVERYONE or (isinstance(to, tuple) and len(to) > 1))
        ]


class _Row(Struct, forbid_unknown_fields=True, gc=False):
    hash: str
    parts: tuple[Raw, ...]


_encode = msgspec.json.Encoder().encode
_decode_row = msgspec.json.Decoder(_Row).decode
_decode_header = msgspec.json.Decoder(Header).decode
UNREADABLE: Final = (msgspec.MsgspecError, UnicodeError, RecursionError)


def runs(emitted: Sequence[Emitted], format: int = FORMAT) -> list[tuple[Audience, list[Event]]]:
    """Neighbouring events for one audience share a part, unless they open or close separately."""

    def part(each: Emitted) -> tuple[Audience, object]:
        to, event = each
        if event.stands_alone and format >= 3:
            return to, id(event)
        if not event.opens_with or to == EVERYONE or format == 1:
            return to, None
        return to, (event.opens_with, getattr(event, "who", None))

    return [(to, [event for _, event in run]) for (to, _), run in groupby(emitted, part)]


def seal(header: Header, command: Command, events: Sequence[list[Event]], previous: str) -> Record:
    """Write the parts, and link the entry to the one before.

    A public part is salted too: it may be taken back, and its digest must not confirm a guess.
    """
    bodies: list[dict[str, object]] = [{"command": command}]
    bodies += ({"events": run} for run in events)
    for body in bodies:
        body["salt"] = os.urandom(16).hex()
    parts = tuple(Raw(_encode(part)) for part in (header, *bodies))
    return Record(header, chain.link_parts(previous, parts), parts)


def withhold(part: Raw) -> Raw:
    """What stands for a part in an export that is not for its audience."""
    return Raw(_encode(chain.digest(part)))


def is_withheld(part: Raw) -> bool:
    return memoryview(part)[0] == ord('"')


def stored_hash(row: bytes, seq: int) -> str:
    try:
        return _decode_row(row).hash
    except (*UNREADABLE, TypeError):
        raise Damaged(f"Entry {seq} cannot be read.", entry=seq) from None


def read(row: bytes, seq: int, previous: str, *, abridged: bool = False) -> Record:
    """Decode the row that should be entry `seq`, and check that it extends the chain."""
    try:
        stored = _decode_row(row)
        header = _decode_header(stored.parts[0])
    except (*UNREADABLE, IndexError, TypeError):
        _refuse_newer(row, seq)
        raise Damaged(
            f"Entry {seq} cannot be read: it is cut short, or is not an entry.", entry=seq
        ) from None
    if not 1 <= header.format <= FORMAT:
        _refuse_newer(row, seq)
        raise Damaged(f"Entry {seq} has no known format.", entry=seq)
    if header.seq != seq:
        raise Damaged(
            f"Entry {seq} is missing or out of order: entry {header.seq} stands in its place.",
            entry=seq,
        )
    if abridged:
        expected = chain.link(previous, map(_digest_or_stand_in, stored.parts))
    else:
        expected = chain.link_parts(previous, stored.parts)
    if expected != stored.hash:
        raise Damaged(f"Entry {seq} was changed: it no longer matches its hash.", entry=seq)
    if not 0 < len(header.audiences) == len(stored.parts) - 1:
        raise Damaged(f"Entry {seq} does not have the parts that its header lists.", entry=seq)
    return Record(header, stored.hash, stored.parts)


def _digest_or_stand_in(part: Raw) -> str:
    stand_in = re.fullmatch(rb'"([0-9a-f]{64})"', bytes(part)) if is_withheld(part) else None
    return stand_in[1].decode() if stand_in else chain.digest(part)


def _refuse_newer(row: bytes, seq: int) -> None:
    found = isinstance(row, bytes) and re.search(rb'"format":\s*(\d{1,9})', row)
    if found and int(found[1]) > FORMAT:
        raise NewerFormat(
            f"Entry {seq} is in format {int(found[1])}, which is newer than this program: "
            f"it reads up to format {FORMAT}.",
            hint="upgrade journal",
        )


class NewerFormat(StorageError):
    """Written by a later release, and so not to be guessed at."""
