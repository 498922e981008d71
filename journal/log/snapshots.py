"""The state at any entry: the nearest snapshot on its line, plus a short tail."""

from collections.abc import Hashable
from contextlib import suppress
from itertools import islice
from typing import Any

from journal.backends.backend import Snapshot
from journal.errors import StorageError
from journal.log.asides import AsideCache
from journal.log.entries import Record
from journal.log.gate import AS_WRITTEN, Gate
from journal.log.packing import snapshot_of, unpacked
from journal.log.stream import Stream
from journal.meta.notebook.index import Notebook, owners
from journal.meta.notebook.state import NotebookState
from journal.meta.state import MetaState

SNAPSHOT_EVERY = 100  # by depth along a line
_FAR_BACK = 2000  # a long replay leaves fewer there; whoever looks at that time adds the rest
META_SLOT = 0
META_VERSION = 6
NOTEBOOK_SLOT = -1
NOTEBOOK_VERSION = 3
_REMEMBERED = 6
_PACKED_EVERY = 12  # moves; packing costs more with every foe that there has ever been


class StateCache:
    """Works out the state at any entry, and caches it in memory and as snapshots.

    A state from `at` is shared: do not change it, or keep it while a command is decided.
    """

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._system = stream.codec.system
        self._meta = AsideCache(stream, MetaState, META_SLOT, META_VERSION, self._keep_aside)
        self._notebook = AsideCache(
            stream, NotebookState, NOTEBOOK_SLOT, NOTEBOOK_VERSION, self._keep_aside
        )
        self.of_asides: tuple[AsideCache[Any], ...] = (self._meta, self._notebook)
        self.forget()

    def forget(self) -> None:
        # Kept by hash, so that nothing learnt from an abandoned entry is ever used for another.
        self._recent: dict[str, Any] = {}  # a state, or its packed bytes
        self._unsaved: dict[int, Snapshot] = {}
        self._replacements = self._stream.replacements
        self._indexes: dict[bool, Notebook] = {}
        self._indexed = ""  # the hash of their latest entry
        self._gate = ("", AS_WRITTEN)  # by the hash of the entry that last changed it
        self._shared: tuple[str, dict[Hashable, Any]] = ("", {})
        for cache in self.of_asides:
            cache.forget()

    def at(self, seq: int) -> Any:
        """The state just after an entry of play."""
        wanted = self._stream.record(seq)
        if not isinstance(self._recent.get(wanted.hash, b""), bytes):
            return self._recent[wanted.hash]
        system, tail, state = self._system, [], None
        for record in self._stream.line(seq):
            if known := self._recent.get(record.hash):
                state = system.unpack(known if isinstance(known, bytes) else system.pack(known))
            else:
                state = self._known_at(record)
            if state is not None:
                break
            tail.append(record)
        state = state or system.new_state()
        apply = self._stream.codec.apply
        while tail:
            apply(record := tail.pop(), state)
            every = SNAPSHOT_EVERY if len(tail) < _FAR_BACK else _FAR_BACK
            if record.header.depth % every == 0:
                self._snapshot(record, state)
        self._remember(wanted, state)
        self.save()
        return state

    def take(self, seq: int) -> Any:
        """The same state, for the caller to change. The cache keeps it, or one just before, as bytes."""
        state, own = self.at(seq), self._stream.record(seq).hash
        del self._recent[own]
        near = (record.hash for record in islice(self._stream.line(seq), _PACKED_EVERY))
        packed = {key for key, kept in self._recent.items() if isinstance(kept, bytes)}
        key = next(filter(packed.__contains__, near), own) if packed else own
        self._recent[key] = self._recent.pop(key, None) or self._system.pack(state)
        return state

    def keep(self, record: Record, state: Any) -> None:
        """Cache the state after a new entry."""
        if record.header.depth % SNAPSHOT_EVERY == 0:
            self._snapshot(record, state)
        self._remember(record, state)

    def shared(self) -> dict[Hashable, Any]:
        """A place for what one viewer has worked out for all. It is emptied at each new entry."""
        if self._shared[0] != (latest := self._hash_of(len(self._stream))):
            self._shared = (latest, {})
        return self._shared[1]

    def meta_state(self) -> MetaState:
        return self._meta.at(self._stream.last.aside)

    def meta_state_at(self, seq: int) -> MetaState:
        """A copy, as it was just after an entry."""
        return self._meta.as_of(self._stream.header(seq).aside if seq else 0)

    def notebook_state_at(self, seq: int) -> NotebookState:
        return self._notebook.as_of(self._stream.header(seq).aside if seq else 0)

    def gate(self) -> Gate:
        meta = self.meta_state()
        version = self._hash_of(meta.gated)
        if self._gate[0] != version:
            self._gate = (version, meta.gate())
        return self._gate[1]

    def notebook_state(self) -> NotebookState:
        return self._notebook.at(self.meta_state().notebook)

    def notebook(self, *, gm: bool) -> Notebook:
        shared = self.shared()
        if (Notebook, gm) not in shared:
            shared[Notebook, gm] = self._index(gm)
        index: Notebook = shared[Notebook, gm]
        return index

    def _index(self, gm: bool) -> Notebook:
        """It follows plain writing, and is made anew after any other change."""
        state = self.notebook_state()
        if self._indexed != (latest := self._hash_of(state.seq)):
            indexes = self._indexes if self._indexed == self._hash_of(state.before) else {}
            self._indexes = {whose: index.followed_by(state) for whose, index in indexes.items()}
            self._indexed = latest
        roster = owners(self.at(self._stream.last.head).roster.values(), gm=gm)
        known, gone = self._indexes.get(gm), self.gate().gone
        if not (known and known.is_made_with(roster, gone)):
            known = self._indexes[gm] = Notebook(state, roster, gone, gm=gm)
        return known

    def _hash_of(self, seq: int) -> str:
        return self._stream.record(seq).hash if seq else ""

    def save(self) -> None:
        """Write the snapshots taken so far, once their entries are stored."""
        if self._replacements != self._stream.replacements:
            # They may be of entries that are gone, and `verify` would call that damage.
            self._unsaved, self._replacements = {}, self._stream.replacements
        for cache in self.of_asides:
            cache.save()
        if self._unsaved and not self._stream.pending:
            snapshots, self._unsaved = list(self._unsaved.values()), {}
            with suppress(StorageError):  # they are only a cache, and the store may be read-only
                self._stream.backend.keep_snapshots(self._stream.id, snapshots)

    def abandon_after(self, seq: int) -> None:
        if self._unsaved:
            self._unsaved = {n: kept for n, kept in self._unsaved.items() if 0 < n <= seq}

    def _keep_aside(self, snapshot: Snapshot) -> None:
        self._unsaved[snapshot.seq] = snapshot
        self.save()

    def _known_at(self, record: Record) -> Any:
        return None if record.header.depth % SNAPSHOT_EVERY else self._snapshot_at(record)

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
