"""Play as it should have gone: each slip with its later correction worked into it."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec import structs

from journal import Entry, Event
from journal.audience import EVERYONE
from journal.rules.shared.events import EntryCorrected

E = TypeVar("E", bound=Event)


class Corrections:
    """A copy of some sessions' play, whose events a system can change. Entries go by their place."""

    def __init__(self, sessions: Iterable[list[Entry]]) -> None:
        self.play: list[Entry] = []
        self._starts: list[int] = []  # for each entry, the place of its session's first
        for session in sessions:
            start = len(self.play)
            self.play += (entry for entry in session if entry.header.is_play)
            self._starts += [start] * (len(self.play) - start)
        self._places = {entry.seq: place for place, entry in enumerate(self.play)}

    def applied_to(self, entries: list[Entry]) -> list[Entry]:
        return [self.play[self._places[x.seq]] if x.header.is_play else x for x in entries]

    def pairs(self) -> Iterator[tuple[int, int | None]]:
        """Each correction, with the entry that was wrong in the first place if that is here."""
        origins: dict[int, int | None] = {}
        for place in range(len(self.play)):
            if corrected := self.find(place, EntryCorrected):
                wrong = self._places.get(corrected.entry)
                origins[place] = None if wrong is None else origins.get(wrong, wrong)
                yield place, origins[place]

    def find(self, place: int, kind: type[E], who: str | None = None) -> E | None:
        found = (event for event in self.play[place].events if isinstance(event, kind))
        return next((v for v in found if who is None or getattr(v, "who", None) == who), None)

    def session_start(self, place: int) -> int:
        return self._starts[place]

    def replace(self, place: int, old: Event, new: Event | None) -> None:
        entry = self.play[place]
        parts = [
            (new if event is old else event, audience)
            for event, audience in zip(entry.events, entry.audiences, strict=True)
        ]
        self.play[place] = structs.replace(
            entry,
            events=tuple(event for event, _ in parts if event is not None),
            audiences=tuple(audience for event, audience in parts if event is not None),
        )

    def append(self, place: int, event: Event) -> None:
        entry = self.play[place]
        self.play[place] = structs.replace(
            entry, events=(*entry.events, event), audiences=(*entry.audiences, EVERYONE)
        )
