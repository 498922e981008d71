"""Handouts: the notes that were shared with everyone, and the secret ones that could be."""

from msgspec import Struct

from journal import Campaign, Store
from journal.meta.events import NoteShared
from journal.rules.shared.events import NoteAdded
from projections.logbook.positions import session_of
from projections.wording import links
from projections.wording.lines import Names


class Handout(Struct, frozen=True):
    entry: int
    session: int
    text: str
    shared: bool
    to: str | None = None  # the name of whoever it was whispered to


def handouts(store: Store, campaign: Campaign) -> list[Handout]:
    """The latest first. Those not yet shared are the viewer's secret notes and whispers."""
    from projections.readmodel.story import Story
    from projections.readmodel.update import read_model

    with campaign.trial(), read_model(store, campaign) as db:
        texts = list(Story(db, campaign).handouts_and_secret_notes())
        events = (e for t in texts if t.kind == "handout" for e in campaign.entry(t.seq).events)
        shared = {event.first for event in events if isinstance(event, NoteShared)}
        names = Names.at(campaign)

        def handout(seq: int, text: str) -> Handout:
            event = campaign.entry(seq).events[0]
            to = names[event.to] if isinstance(event, NoteAdded) and event.to else None
            session = session_of(campaign, seq)
            return Handout(seq, session, links.readable(text), isinstance(event, NoteShared), to)

        return [handout(t.seq, t.text) for t in texts if t.kind == "handout" or t.ref not in shared]
