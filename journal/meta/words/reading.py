"""Entries and states as they read now, after all rewordings and retractions."""

from bisect import bisect
from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import structs

from journal.audience import GM, Viewer
from journal.log import history, lookup
from journal.log.entries import Entry, Header, Record
from journal.log.gate import Gate
from journal.log.snapshots import StateCache
from journal.log.stream import Stream
from journal.messages import Event, Wording
from journal.meta.events import NoteReworded, NoteShared, Reworded, SessionStarted
from journal.meta.state import wording_key
from journal.rules.shared.events import NoteAdded


class Reading:
    """It holds for the asides that there were when it was made."""

    def __init__(self, stream: Stream, states: StateCache) -> None:
        self._stream, self._states = stream, states
        self.meta, self.gate = states.meta_state(), states.gate()

    def entry(self, record: Record, viewer: Viewer) -> Entry:
        """A note's new words go in `reworded`. Any other new words go in the events themselves."""
        entry, header = self._stream.codec.entry(record, viewer, self.gate), record.header
        if not entry.events or not (self.meta.rewordings or self.gate.restated):
            return entry
        if isinstance(note := entry.events[0], NoteAdded | NoteShared):
            restated = note.text if (header.seq, 2) in self.gate.restated else None
            return structs.replace(entry, reworded=self.new_words(header, note) or restated)
        new = partial(self._latest, header)
        return structs.replace(entry, events=tuple(v.reworded(new) for v in entry.events))

    def events(self, seq: int) -> tuple[Event, ...]:
        """As the GM has them before any rewording, but without an old wording that is retracted."""
        return self._stream.codec.entry(self._stream.record(seq), GM, self.gate).events

    def new_words(self, header: Header, note: NoteAdded | NoteShared) -> str | None:
        """A rewording lapses if an amendment changes its note."""
        for rewording in self._rewordings(header, note.wordings()[0]):
            if isinstance(note, NoteShared) or note in self.events(rewording.entry):
                return rewording.text
        return None

    def state(self, head: Header) -> Any:
        """It is shared, unless it has words that were reworded."""
        state, system = self._states.at(head.seq), self._stream.codec.system
        changes = []

        def look(wording: Wording) -> str:
            changes.append(self._latest(head, wording) != wording.text)
            return wording.text

        if self.meta.rewordings:
            state.reword(look)
        if any(changes):
            state = system.unpack(system.pack(state))
            state.reword(partial(self._latest, head))
        return state

    def round_span(self, number: int, scene: str | None) -> lookup.Span:
        return lookup.round_span(self._stream, number, scene, lambda r: self.entry(r, GM).events)

    def scene_span(self, scene: str) -> lookup.Span:
        return lookup.scene_span(self._stream, scene, lambda r: self.entry(r, GM).events)

    def session_title(self, number: int) -> str | None:
        seq, title = self.meta.titles.get(number, (0, None))
        if seq in self.gate.entries or wording_key("session", number) in self.meta.rewordings:
            events = self.entry(self._stream.record(seq), Viewer()).events
            return next((v.title for v in events if isinstance(v, SessionStarted)), None)
        return title

    def rewording_entries(self, header: Header, wording: Wording) -> list[int]:
        """Oldest first, whether they still stand or not."""
        number = wording.of or history.original(self._stream.header, header).seq
        return self.meta.rewordings.get(wording_key(wording.what, number), [])

    def _rewordings(self, header: Header, wording: Wording) -> Iterator[NoteReworded | Reworded]:
        for seq in reversed(self.rewording_entries(header, wording)):
            if (seq, 0) not in self.gate.gone:
                yield from (v for v in self.events(seq) if isinstance(v, NoteReworded | Reworded))

    def _latest(self, header: Header, wording: Wording) -> str:
        for rewording in self._rewordings(header, wording):
            # Format 1 numbered the actions of each round from 1.
            same_round = self._stream.header(rewording.entry).round == header.round
            was = (each for event in self.events(rewording.entry) for each in event.wordings())
            if (same_round or wording.what != "label") and wording in was:
                return rewording.text
        return wording.text


def readable_head(stream: Stream, gate: Gate, viewer: Viewer, head: Header) -> Header:
    """A player can follow a line that was set aside only as far as its first retracted move."""
    moves = [] if viewer.gm else gate.moves
    if not moves or head.seq < moves[0] or head.seq == stream.last.head:
        return head
    shared = history.fork(stream.header, head, stream.head).seq
    for seq in moves[bisect(moves, shared) : bisect(moves, head.seq)]:
        if history.is_on_line(stream.header, move := stream.header(seq), head):
            return stream.header(move.parent)
    return head
