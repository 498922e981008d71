"""A packed state as a stored snapshot, and back."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import msgspec

from journal.backends.backend import Snapshot
from journal.log import chain

T = TypeVar("T")


def snapshot_of(seq: int, entry_hash: str, version: int, packed: bytes) -> Snapshot:
    state = zlib.compress(packed, 1)
    return Snapshot(seq, entry_hash, version, chain.digest(entry_hash.encode() + state), state)


def unpacked(snapshot: Snapshot | None, version: int, unpack: Callable[[bytes], T]) -> T | None:
    """What a snapshot holds, unless it is of another version or cannot be trusted."""
    if snapshot is None or snapshot.version != version:
        return None
    with suppress(zlib.error, msgspec.MsgspecError, TypeError, AttributeError, UnicodeError):
        if chain.digest(snapshot.hash.encode() + snapshot.state) == snapshot.digest:
            return unpack(zlib.decompress(snapshot.state))
    return None
