"""A state that asides add up to, cached in memory and as one snapshot."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

import msgspec

from journal.backends.backend import Snapshot
from journal.log import chain
from journal.log.entries import Header, Record
from journal.log.packing import snapshot_of, unpacked
from journal.log.stream import Stream
from journal.messages import Event


class AsideState(Protocol):
    seq: int  # the last entry that was applied

    def apply(self, header: Header, event: Event) -> None: ...


A = TypeVar("A", bound=AsideState)


class AsideCache(Generic[A]):
    """Its snapshot is kept under `slot`, a number that no entry has."""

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
        if tail:
            self._keep(snapshot_of(self.slot, wanted, self._version, msgspec.msgpack.encode(state)))
        return state

    def wrong_snapshot(self) -> int | None:
        """The entry that the stored snapshot is of, if it differs from a replay."""
        kept_hash, kept = self._stored()
        later, reached = self._asides_after(kept_hash, self._stream.last.aside)
        if not reached:
            return None  # never used, and replaced the next time that it is needed
        seq = self._stream.header(later[-1].header.seq - 1) if later else self._stream.last
        replayed = self._applied(self._asides_after("", seq.aside)[0], self._kind())
        return None if replayed == kept else seq.aside

    def _asides_after(self, entry_hash: str, seq: int) -> tuple[list[Record], bool]:
        """From `seq` back to the one with this hash, and whether there is such a one."""
        stream, found = self._stream, []
        while seq and (record := stream.record(seq)).hash != entry_hash:
            found.append(record)
            seq = stream.header(seq - 1).aside
        return found, bool(seq)

    def _applied(self, latest_first: list[Record], state: A) -> A:
        for record in reversed(latest_first):
            for event in self._stream.codec.events(record):
                state.apply(record.header, event)
        return state

    def _latest_known(self) -> tuple[str, A]:
        """A copy of the latest state that was worked out, here or by another process."""
        known_hash, state = self._known
        if state.seq:
            return known_hash, self._unpack(msgspec.msgpack.encode(state))
        return self._stored()

    def _stored(self) -> tuple[str, A]:
        snapshot = self._stream.backend.snapshot(self._stream.id, self.slot)
        state = unpacked(snapshot, self._version, self._unpack)
        return (snapshot.hash, state) if snapshot and state else (chain.START, self._kind())

    def _unpack(self, packed: bytes) -> A:
        return msgspec.msgpack.decode(packed, type=self._kind)
