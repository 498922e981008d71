"""The state at any entry: the nearest snapshot on its line, plus a short tail."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from journal.backends.backend import Snapshot
from journal.errors import StorageError
from journal.log import chain
from journal.log.entries import Record
from journal.log.stream import Stream
from journal.meta.state import MetaState

T = TypeVar("T")

SNAPSHOT_EVERY = 100  # by depth along a line
META_SLOT = 0  # no entry has this number, so the meta state is cached under it
META_VERSION = 1
_REMEMBERED = 6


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


def unpack_meta_state(packed: bytes) -> MetaState:
    return msgspec.msgpack.decode(packed, type=MetaState)


class StateCache:
    """Works out the state at any entry, and caches it in memory and as snapshots.

    A state from `at` is shared: do not change it, or keep it while a command is decided.
    """

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._system = stream.codec.system
        self.forget()

    def forget(self) -> None:
        # Kept by hash, so that nothing learnt from an abandoned entry is ever used for another.
        self._recent: dict[str, Any] = {}  # a state, or its packed bytes
        self._meta_state = (chain.START, MetaState())
        self._unsaved: dict[int, Snapshot] = {}
        self._replacements = self._stream.replacements

    def at(self, seq: int) -> Any:
        """The state just after an entry of play."""
        wanted = self._stream.record(seq)
        if not isinstance(self._recent.get(wanted.hash, b""), bytes):
            return self._recent[wanted.hash]
        system, tail, state = self._system, [], None
        for record in self._stream.line(seq):
            if known := self._recent.get(record.hash):
                state = system.unpack(known if isinstance(known, bytes) else system.pack(known))
            elif record.header.depth % SNAPSHOT_EVERY == 0:
                state = self._snapshot_at(record)
            if state is not None:
                break
            tail.append(record)
        state = state or system.new_state()
        apply = self._stream.codec.apply
        while tail:
            apply(record := tail.pop(), state)
            if record.header.depth % SNAPSHOT_EVERY == 0:
                self._snapshot(record, state)
        self._remember(wanted, state)
        self.save()
        return state

    def take(self, seq: int) -> Any:
        """The same state, for the caller to change. The cache keeps it as bytes, which stay as they are."""
        state = self.at(seq)
        self._recent[self._stream.record(seq).hash] = self._system.pack(state)
        return state

    def keep(self, record: Record, state: Any) -> None:
        """Cache the state after a new entry."""
        if record.header.depth % SNAPSHOT_EVERY == 0:
            self._snapshot(record, state)
        self._remember(record, state)

    def meta_state(self) -> MetaState:
        stream = self._stream
        seq = stream.last.aside
        if not seq:
            return MetaState()
        wanted = stream.record(seq).hash
        if self._meta_state[0] == wanted:
            return self._meta_state[1]
        known_hash, meta_state = self._known_meta_state()
        tail = []
        while seq and stream.record(seq).hash != known_hash:
            tail.append(stream.record(seq))
            seq = stream.header(seq - 1).aside
        meta_state = meta_state if seq else MetaState()
        for record in reversed(tail):
            for event in stream.codec.events(record):
                meta_state.apply(record.header, event)
        self._meta_state = (wanted, meta_state)
        if tail:
            packed = msgspec.msgpack.encode(meta_state)
            self._unsaved[META_SLOT] = snapshot_of(META_SLOT, wanted, META_VERSION, packed)
            self.save()
        return meta_state

    def save(self) -> None:
        """Write the snapshots taken so far, once their entries are stored."""
        if self._replacements != self._stream.replacements:
            # They may be of entries that are gone, and `verify` would call that damage.
            self._unsaved, self._replacements = {}, self._stream.replacements
        if self._unsaved and not self._stream.pending:
            snapshots, self._unsaved = list(self._unsaved.values()), {}
            with suppress(StorageError):  # they are only a cache, and the store may be read-only
                self._stream.backend.keep_snapshots(self._stream.id, snapshots)

    def abandon_after(self, seq: int) -> None:
        if self._unsaved:
            self._unsaved = {n: kept for n, kept in self._unsaved.items() if 0 < n <= seq}

    def _known_meta_state(self) -> tuple[str, MetaState]:
        """A copy of the latest meta state that was worked out, here or by another process."""
        known_hash, meta_state = self._meta_state
        if meta_state.seq:
            return known_hash, unpack_meta_state(msgspec.msgpack.encode(meta_state))
        snapshot = self._stream.backend.snapshot(self._stream.id, META_SLOT)
        cached = unpacked(snapshot, META_VERSION, unpack_meta_state)
        return (snapshot.hash, cached) if snapshot and cached else (chain.START, MetaState())

    def _snapshot_at(self, record: Record) -> Any:
        seq = record.header.seq
        snapshot = self._unsaved.get(seq) or self._stream.backend.snapshot(self._stream.id, seq)
        if snapshot is None or snapshot.hash != record.hash:
            return None
        return unpacked(snapshot, self._system.state_version, self._system.unpack)

    def _snapshot(self, record: Record, state: Any) -> None:
        seq, version = record.header.seq, self._system.state_version
        self._unsaved[seq] = snapshot_of(seq, record.hash, version, self._system.pack(state))

    def _remember(self, record: Record, state: Any) -> None:
        self._recent[record.hash] = state
        if len(self._recent) > _REMEMBERED:
            del self._recent[next(iter(self._recent))]
