"""Reading rows straight from the pages of a file that SQLite refuses.

A file that is cut short loses inner pages of its tables, and SQLite then gives up on rows that
are still there. This takes every whole row that it finds; the hash chain judges them afterwards.
"""

import mmap
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from journal.backends.backend import TOPIC, Snapshot
from journal.backends.sqlite import SQLiteBackend
from journal.backends.sqlite_file import real
from journal.database_file import page_size
from journal.errors import Damaged

_TABLE_LEAF = 13


class SalvagedBackend(SQLiteBackend):
    """What is left of a damaged file, to be verified and exported. The file is only read."""

    def __init__(self, location: str, damage: str) -> None:
        self.label = location
        self.path = real(location)
        self._datastore = None
        self.damage: str = damage
        with self._explain_errors():
            self._streams = _salvage(self.path)

    def streams(self) -> list[str]:
        # A changed byte can put a row in a stream of its own, which is no campaign.
        begun = [stream for stream, rows in self._streams.items() if 1 in rows]
        if not begun:
            raise Damaged(f"{self.damage} Entry 1 is lost.", entry=1, hint="restore a backup")
        return begun

    def rows(self, stream: str, first: int, last: int) -> list[tuple[int, bytes]]:
        rows = self._streams.get(stream, {})
        return [(seq, rows[seq]) for seq in range(first, last + 1) if seq in rows]

    def length(self, stream: str) -> int:
        return next(seq for seq in count(1) if seq not in self._streams.get(stream, ())) - 1

    def append(
        self,
        stream: str,
        first: int,
        rows: Sequence[bytes],
        others: int | None = None,
        after: bytes | None = None,
    ) -> None:
        raise Damaged(self.damage)

    def keep_snapshots(self, stream: str, snapshots: Sequence[Snapshot]) -> None:
        raise Damaged(self.damage)

    def inspect(self) -> bool:
        raise Damaged(self.damage)


def _salvage(path: Path) -> dict[str, dict[int, bytes]]:
    """The rows that can be found, by stream and entry number."""
    streams: dict[str, dict[int, bytes]] = defaultdict(dict)
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        size = max(512, page_size(data[:100]))

        def page_at(number: int) -> bytes:
            return data[(number - 1) * size : number * size]

        numbers = range(1, -(-len(data) // size) + 1)
        for payload in _payloads(page_at, numbers, size):
            with suppress(IndexError, ValueError):
                stream, seq, topic, row = _columns(payload)
                if topic == TOPIC.encode():
                    streams[stream.decode()][int.from_bytes(seq)] = row
    return streams


def _payloads(page_at: Callable[[int], bytes], numbers: range, size: int) -> Iterator[bytes]:
    for page in map(page_at, numbers):
        if page[0] != _TABLE_LEAF:
            continue
        for cell in range(min(int.from_bytes(page[3:5]), size // 2)):
            with suppress(IndexError):
                at = int.from_bytes(page[8 + 2 * cell : 10 + 2 * cell])
                yield _payload(page_at, size, page, at, len(numbers) * size)


def _payload(page_at: Callable[[int], bytes], size: int, page: bytes, at: int, most: int) -> bytes:
    length, at = _varint(page, at)
    _, at = _varint(page, at)
    local = length
    if length > size - 35:  # the rest is on a chain of overflow pages
        least = (size - 12) * 32 // 255 - 23
        local = least + (length - least) % (size - 4)
        local = local if local <= size - 35 else least
    payload, following = page[at : at + local], page[at + local : at + local + 4]
    while len(payload) < length:
        number = int.from_bytes(following)
        if length > most or number < 2 or len(overflow := page_at(number)) <= 4:
            raise IndexError
        payload, following = payload + overflow[4:], overflow[:4]
    return payload[:length]


def _columns(payload: bytes) -> list[bytes]:
    end, at = _varint(payload, 0)
    columns, body = [], end
    while at < end:
        kind, at = _varint(payload, at)
        width = (kind - 12) // 2 if kind >= 12 else (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)[kind]
        columns.append(b"\1" if kind == 9 else payload[body : body + width])  # 9 is the number 1
        body += width
    return columns


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for end in range(at, at + 9):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise IndexError
