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
from journal.log.stream import Ledger
from journal.meta.state import Facts

T = TypeVar("T")

SNAPSHOT_EVERY = 100  # by depth along a line
FACTS_SLOT = 0  # no entry has this number, so the table's facts are cached under it
FACTS_VERSION = 1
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


def unpack_facts(packed: bytes) -> Facts:
    return msgspec.msgpack.decode(packed, type=Facts)


class States:
    """A state from `at` is lent: it must not be changed, nor held while a command is given."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._system = ledger.codec.system
        self.forget()

    def forget(self) -> None:
        # Kept by hash, so that nothing learnt from an abandoned entry is ever used for another.
        self._recent: dict[str, Any] = {}  # a state, or its packed bytes
        self._facts = (chain.START, Facts())
        self._unsaved: dict[int, Snapshot] = {}

    def at(self, seq: int) -> Any:
        """The state just after an entry of play."""
        wanted = self._ledger.record(seq)
        if not isinstance(self._recent.get(wanted.hash, b""), bytes):
            return self._recent[wanted.hash]
        system, tail, state = self._system, [], None
        for record in self._ledger.line(seq):
            if known := self._recent.get(record.hash):
                state = system.unpack(known if isinstance(known, bytes) else system.pack(known))
            elif record.header.depth % SNAPSHOT_EVERY == 0:
                state = self._snapshot_at(record)
            if state is not None:
                break
            tail.append(record)
        state = state or system.new_state()
        book = self._ledger.codec.book
        while tail:
            book(record := tail.pop(), state)
            if record.header.depth % SNAPSHOT_EVERY == 0:
                self._snapshot(record, state)
        self._remember(wanted, state)
        self.save()
        return state

    def take(self, seq: int) -> Any:
        """The same state, for the caller to change. The copy that stays is only packed, not built."""
        state = self.at(seq)
        self._recent[self._ledger.record(seq).hash] = self._system.pack(state)
        return state

    def keep(self, record: Record, state: Any) -> None:
        """Take note of the state after a new entry."""
        if record.header.depth % SNAPSHOT_EVERY == 0:
            self._snapshot(record, state)
        self._remember(record, state)

    def facts(self) -> Facts:
        ledger = self._ledger
        seq = ledger.last.aside
        if not seq:
            return Facts()
        wanted = ledger.record(seq).hash
        if self._facts[0] == wanted:
            return self._facts[1]
        known_hash, facts = self._known_facts()
        tail = []
        while seq and ledger.record(seq).hash != known_hash:
            tail.append(ledger.record(seq))
            seq = ledger.header(seq - 1).aside
        facts = facts if seq else Facts()
        for record in reversed(tail):
            for event in ledger.codec.events(record):
                facts.book(record.header, event)
        self._facts = (wanted, facts)
        if tail:
            packed = msgspec.msgpack.encode(facts)
            self._unsaved[FACTS_SLOT] = snapshot_of(FACTS_SLOT, wanted, FACTS_VERSION, packed)
            self.save()
        return facts

    def save(self) -> None:
        """Write the snapshots taken so far, once their entries are stored."""
        if self._unsaved and not self._ledger.pending:
            snapshots, self._unsaved = list(self._unsaved.values()), {}
            with suppress(StorageError):  # they are only a cache, and the store may be read-only
                self._ledger.engine.keep_snapshots(self._ledger.id, snapshots)

    def abandon_after(self, seq: int) -> None:
        if self._unsaved:
            self._unsaved = {n: kept for n, kept in self._unsaved.items() if 0 < n <= seq}

    def _known_facts(self) -> tuple[str, Facts]:
        """A copy of the latest facts that were worked out, here or by another process."""
        known_hash, facts = self._facts
        if facts.seq:
            return known_hash, unpack_facts(msgspec.msgpack.encode(facts))
        snapshot = self._ledger.engine.snapshot(self._ledger.id, FACTS_SLOT)
        cached = unpacked(snapshot, FACTS_VERSION, unpack_facts)
        return (snapshot.hash, cached) if snapshot and cached else (chain.START, Facts())

    def _snapshot_at(self, record: Record) -> Any:
        seq = record.header.seq
        snapshot = self._unsaved.get(seq) or self._ledger.engine.snapshot(self._ledger.id, seq)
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
