"""Reading SQLite's write-ahead log, the file ending in `-wal`, without SQLite."""

import struct
from collections.abc import Iterator
from typing import BinaryIO

from journal.backends import stamps

_BYTE_ORDERS = {b"\x37\x7f\x06\x82": "<", b"\x37\x7f\x06\x83": ">"}


def pages(log: BinaryIO) -> dict[int, bytes]:
    """The latest committed copy of each page in the log, by its number."""
    return dict(_committed(log))


def belongs(log: BinaryIO, stamp: int) -> bool:
    """Whether the log carries on from a file with this stamp. One with no stamps fits any."""
    # Checksums are slow, so they are worked out only to be sure of a no.
    unchecked = ((int.from_bytes(head[:4]), page) for head, page in _frames(log, _header(log)))
    return _carries_on(unchecked, stamp) or _carries_on(_committed(log), stamp)


def _carries_on(frames: Iterator[tuple[int, bytes]], stamp: int) -> bool:
    logged = (stamps.in_header(page) for number, page in frames if number == 1)
    first = next(logged, stamp)
    return first == stamp or stamps.follows(first, stamp) or stamp in logged


def _header(log: BinaryIO) -> bytes:
    log.seek(0)
    header = log.read(32)
    return header if len(header) == 32 and header[:4] in _BYTE_ORDERS else b""


def _frames(log: BinaryIO, header: bytes) -> Iterator[tuple[bytes, bytes]]:
    size = int.from_bytes(header[8:12])
    if not 512 <= size <= 65536 or size % 512:
        return
    # A frame with other salts is left from an earlier use of the same log.
    while len(frame := log.read(24 + size)) == 24 + size and frame[8:16] == header[16:24]:
        yield frame[:24], frame[24:]


def _committed(log: BinaryIO) -> Iterator[tuple[int, bytes]]:
    if not (header := _header(log)):
        return
    pairs = struct.Struct(f"{_BYTE_ORDERS[header[:4]]}II")
    low, high = struct.unpack(">II", header[24:])
    pending = []
    for head, page in _frames(log, header):
        for even, odd in pairs.iter_unpack(head[:8] + page):
            low = (low + even + high) & 0xFFFFFFFF
            high = (high + odd + low) & 0xFFFFFFFF
        if struct.pack(">II", low, high) != head[16:]:
            return
        pending.append((int.from_bytes(head[:4]), page))
        if any(head[4:8]):  # the last frame of a commit
            yield from pending
            pending = []
