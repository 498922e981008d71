"""The one filter on the log: who may read each part of an entry, as things stand now."""

from collections.abc import Iterable
from functools import cached_property

from journal.audience import EVERYONE, Audience, Viewer, narrowest
from journal.log.entries import Header
from journal.meta.events import Part, Restated, Retracted


class Gate:
    """A part is for the audience in its header, unless it has been disclosed or retracted since."""

    def __init__(
        self,
        opened: frozenset[Part] = frozenset(),
        retractions: Iterable[Retracted] = (),
        restatements: Iterable[tuple[int, Restated]] = (),
    ) -> None:
        """`retractions` are those that stand. Each restatement comes with its own entry."""
        self.opened = opened
        self.retractions = list(retractions)
        self.closed = {part: each for each in self.retractions for part in each.parts}
        self.entries = {seq for seq, _ in self.closed}
        self.restated = {
            (each.entry, each.part): each.events
            for seq, each in restatements
            if (seq, each.place) not in self.closed
        }

    def shows(self, header: Header, index: int, viewer: Viewer) -> bool:
        """Whether a viewer may see one of an entry's parts as it is stored."""
        part = (header.seq, index)
        if part in self.closed and not viewer.sees(self.closed[part].author):
            return False
        return viewer.sees(header.audiences[index - 1]) or part in self.opened

    def visible(self, header: Header, viewer: Viewer) -> list[int]:
        """All such parts, after the header."""
        return [n for n in range(1, len(header.audiences) + 1) if self.shows(header, n, viewer)]

    def audience(self, header: Header, index: int) -> Audience:
        """Whom the words of a part are for. A restated part keeps its audience."""
        part, first = (header.seq, index), header.audiences[index - 1]
        if not self.is_gone(part):
            return first
        return narrowest([self.closed[part].author, EVERYONE if part in self.opened else first])

    def is_gone(self, part: Part) -> bool:
        return part in self.closed and part not in self.restated

    @cached_property
    def gone(self) -> frozenset[tuple[int, int]]:
        """The entries whose events are taken back, each with its side of a page or else 0."""
        return frozenset(
            (seq, each.page)
            for each in self.retractions
            for seq, index in each.parts
            if index > 1 and (seq, index) not in self.restated
        )

    @cached_property
    def moves(self) -> list[int]:
        """The moves that are taken back, in order. None is on the live line."""
        return sorted({seq for (seq, _), each in self.closed.items() if each.what == "move"})


AS_WRITTEN = Gate()
