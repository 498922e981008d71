"""A campaign as it stood at an earlier entry, moving on one entry at a time. Nothing is written."""

from collections.abc import Iterator
from typing import Any

from journal.errors import Damaged
from journal.log.codec import Codec
from journal.log.entries import Record
from journal.log.snapshots import StateCache
from journal.log.stream import Stream
from journal.meta.events import Restated
from journal.meta.notebook.events import NOTEBOOK
from journal.meta.notebook.state import NotebookState
from journal.meta.state import MetaState


class PastStream(Stream):
    """It ends just before the entries `within`, until it is advanced through them."""

    def __init__(self, present: Stream, codec: Codec, within: range) -> None:
        super().__init__(present.backend, present.id, codec)
        self.stored = within.start - 1
        self._coming = self._up_to_damage(present, within)
        self._next: Record | None = None

    def refresh(self) -> None:
        """What others have added since is none of its business."""

    def upcoming(self) -> Record | None:
        self._next = self._next or next(self._coming, None)
        return self._next

    def advance(self) -> None:
        assert self._next
        self._remember([self._next])
        self.stored, self._next = self.stored + 1, None

    def _up_to_damage(self, present: Stream, within: range) -> Iterator[Record]:
        try:
            yield from present.scan(within.start, within.stop - 1)
        except Damaged as error:
            # Rows are read in batches, so good ones may have been dropped with the bad one.
            yield from present.scan(self.stored + 1, (error.entry or 0) - 1)
            raise


class PastStates(StateCache):
    """It trusts the store's snapshots only for what comes before its first entry."""

    def __init__(self, stream: PastStream, present: StateCache) -> None:
        super().__init__(stream)
        self._present, self._before = present, len(stream)
        self._meta_state = present.meta_state_at(self._before)
        self._notebook_state: NotebookState | None = None

    def meta_state(self) -> MetaState:
        return self._meta_state

    def notebook_state(self) -> NotebookState:
        if self._notebook_state is None:
            self._notebook_state = self._present.notebook_state_at(self._before)
        return self._notebook_state

    def apply_aside(self, record: Record) -> None:
        for event in self._stream.codec.events(record):
            self._meta_state.apply(record.header, event)
            if isinstance(event, (*NOTEBOOK, Restated)):
                self.notebook_state().apply(record.header, event)

    def take(self, seq: int) -> Any:
        """No copy is kept: play seldom goes back, and then a snapshot is near."""
        state = self.at(seq)
        del self._recent[self._stream.record(seq).hash]
        return state

    def save(self) -> None:
        """Its snapshots stay in memory."""

    def _snapshot_at(self, record: Record) -> Any:
        seq = record.header.seq
        return super()._snapshot_at(record) if seq in self._unsaved or seq <= self._before else None
