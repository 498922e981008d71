"""A state that asides add up to, cached in memory and as snapshots."""

from collections.abc import Callable
from typing import Generic, Protocol, Self, TypeVar

import msgspec

from journal.backends.backend import Snapshot
from journal.log import chain
from journal.log.entries import Header, Record
from journal.log.packing import snapshot_of, unpacked
from journal.log.stream import Stream
from journal.messages import Event


class AsideState(Protocol):
    seq: int  # the last entry that was applied

    def copied(self) -> Self: ...

    def apply(self, header: Header, event: Event) -> None: ...


A = TypeVar("A", bound=AsideState)

_BLOCK = 2000  # entries; the first aside in each has a snapshot of its own
_SLOTS = 2  # how many kinds of state there are


class AsideCache(Generic[A]):
    """Its latest snapshot is kept under `slot`, 0 or -1, and earlier ones further below."""

    def __init__(
        self,
        stream: Stream,
        kind: type[A],
        slot: int,
        version: int,
        keep: Callable[[Snapshot], None],
    ) -> None:
        self._stream, self._kind, self._version, self._keep = stream, kind, version, keep
        self.slot = slot
        self.forget()

    def forget(self) -> None:
        self._known = (chain.START, self._kind())
        self._unsaved = 0  # its entry

    def at(self, seq: int) -> A:
        """The state just after an aside; 0 stands for none. It is shared: do not change it."""
        if not seq:
            return self._kind()
        wanted = self._stream.record(seq).hash
        if self._known[0] == wanted:
            return self._known[1]
        known_hash, state = self._latest_known()
        tail, reached = self._asides_after(known_hash, seq)
        state = self._applied(tail, state if reached else self._kind())
        self._known = (wanted, state)
        self._unsaved = seq if tail else 0
        self.save()
        return state

    def save(self) -> None:
        """Once its entry is stored, so that a script does not pack it at every line."""
        if 0 < (seq := self._unsaved) <= self._stream.stored:
            self._unsaved = 0
            if self._stream.record(seq).hash == self._known[0]:
                self._save(self.slot, *self._known)

    def as_of(self, seq: int) -> A:
        """A state of the caller's own, from further back. It costs the same in any campaign."""
        stream, tail, state = self._stream, [], None
        while seq and state is None:
            record, before = stream.record(seq), stream.header(seq - 1).aside
            if seq // _BLOCK != before // _BLOCK:
                kept_hash, kept = self._stored(self._slot_of(seq))
                state = kept if kept_hash == record.hash else None
            tail += [record] * (state is None)
            seq = before
        return self._applied(tail, state or self._kind())

    def wrong_snapshot(self) -> int | None:
        """The entry that a stored snapshot is of, if it differs from a replay."""
        latest, state, block = self._stored(self.slot), self._kind(), 0
        for record in reversed(self._asides_after("", self._stream.last.aside)[0]):
            self._apply(record, state)
            seq, stored = record.header.seq, [latest]
            if block != (block := seq // _BLOCK):
                stored.append(self._stored(self._slot_of(seq)))
            if any(kept_hash == record.hash and kept != state for kept_hash, kept in stored):
                return seq
        return None

    def _slot_of(self, seq: int) -> int:
        return self.slot - _SLOTS * (seq // _BLOCK)

    def _asides_after(self, entry_hash: str, seq: int) -> tuple[list[Record], bool]:
        """From `seq` back to the one with this hash, and whether there is such a one."""
        found = []
        while seq:
            record, before = self._stream.aside(seq)
            if record.hash == entry_hash:
                break
            found.append(record)
            seq = before
        return found, bool(seq)

    def _applied(self, latest_first: list[Record], state: A) -> A:
        before = self._stream.header(latest_first[-1].header.seq - 1).aside if latest_first else 0
        for record in reversed(latest_first):
            self._apply(record, state)
            seq = record.header.seq
            if seq // _BLOCK != before // _BLOCK:
                self._save(self._slot_of(seq), record.hash, state)
            before = seq
        return state

    def _apply(self, record: Record, state: A) -> None:
        for event in self._stream.codec.events(record):
            state.apply(record.header, event)

    def _save(self, slot: int, entry_hash: str, state: A) -> None:
        self._keep(snapshot_of(slot, entry_hash, self._version, msgspec.msgpack.encode(state)))

    def _latest_known(self) -> tuple[str, A]:
        """A copy of the latest state that was worked out, here or by another process."""
        known_hash, state = self._known
        if state.seq:
            return known_hash, state.copied()
        return self._stored(self.slot)

    def _stored(self, slot: int) -> tuple[str, A]:
        snapshot = self._stream.backend.snapshot(self._stream.id, slot)
        state = unpacked(snapshot, self._version, self._unpack)
        return (snapshot.hash, state) if snapshot and state else (chain.START, self._kind())

    def _unpack(self, packed: bytes) -> A:
        return msgspec.msgpack.decode(packed, type=self._kind)
