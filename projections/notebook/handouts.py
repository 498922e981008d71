"""Handouts: the notes that were shared with everyone, and the secret ones that could be."""

from msgspec import Struct

from journal import Campaign, Store
from journal.meta.events import NoteShared
from projections import links
from projections.positions import session_of


class Handout(Struct, frozen=True):
    entry: int
    session: int
    text: str
    shared: bool


def handouts(store: Store, campaign: Campaign) -> list[Handout]:
    """The latest first. Those not yet shared are the viewer's secret notes and whispers."""
    from projections.readmodel.story import Story
    from projections.readmodel.update import read_model

    with campaign.trial(), read_model(store, campaign) as db:
        texts = list(Story(db, campaign).handouts_and_secret_notes())
        events = (e for t in texts if t.kind == "handout" for e in campaign.entry(t.seq).events)
        shared = {event.first for event in events if isinstance(event, NoteShared)}
        return [
            Handout(t.seq, session_of(campaign, t.seq), links.readable(t.text), t.kind == "handout")
            for t in texts
            if t.kind == "handout" or t.ref not in shared
        ]
