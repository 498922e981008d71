"""The GM's last word: retold, cut and pinned entries, and each session's opening."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from msgspec import structs

from journal import Campaign, Entry
from journal.meta.events import Retold, Summarised
from projections.logbook.positions import first_form
from projections.recaps.model import Passage
from projections.recaps.telling.beats import PINNED, Beat
from projections.wording import links

E = TypeVar("E", Retold, Summarised)


class Edit(NamedTuple):
    text: str | None = None
    cut: bool = False
    pinned: bool = False

    @property
    def insists(self) -> bool:
        """The entry is told, however little drama it has."""
        return not self.cut and (self.pinned or self.text is not None)

    def then(self, event: Retold) -> "Edit":
        match event.how:
            case "text":
                return self._replace(text=event.text, cut=False)
            case "cut" | "pin":
                return self._replace(cut=event.how == "cut", pinned=event.how == "pin")
        return Edit()

    def applied(self, seq: int, moments: list[Beat | Passage]) -> list[Beat | Passage]:
        """To all that the story says of one entry."""
        if self.cut:
            return []
        if self.text is None:
            return moments
        first = next(iter(moments), None)
        if isinstance(first, Passage) and first.kind in ("secret", "note"):
            label = "Secret" if first.kind == "secret" else None
            return [structs.replace(first, text=links.readable(self.text), label=label)]
        beats = [moment for moment in moments if isinstance(moment, Beat)]
        cards = next((beat.cards for beat in beats if beat.cards), ())
        told = Beat(seq, "retold", PINNED, (self.text,), cards, quoted=True)
        if beats:
            last = beats[-1]
            lasting, turn = (
                any(b.lasting for b in beats),
                next((b.turn for b in beats if b.turn), None),
            )
            told = told._replace(lasting=lasting, turn=turn, happening=last.happening)
        return [told]


class Edits:
    """Those that the viewer may read, and that are not taken back."""

    def __init__(self, view: Campaign) -> None:
        self._view = view
        self._retellings, self._summaries = view.story_edits()

    def of(self, entry: Entry) -> Edit:
        edit = Edit()
        if self._retellings:
            first = first_form(self._view, entry.seq) if entry.header.amends else entry.seq
            for event in self._standing(self._retellings.get(first, ()), Retold):
                edit = edit.then(event)
        return edit

    def summary(self, session: int) -> str | None:
        written = [
            event.text for event in self._standing(self._summaries.get(session, ()), Summarised)
        ]
        return written[-1] if written else None

    def _standing(self, seqs: Iterable[int], kind: type[E]) -> Iterator[E]:
        entries = (entry for entry in map(self._view.entry, seqs) if not entry.retracted)
        return (event for entry in entries for event in entry.events if isinstance(event, kind))
