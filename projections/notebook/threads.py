"""The threads that a viewer may see, with their words."""

from msgspec import Struct

from journal import Campaign
from journal.meta.notebook import state
from journal.meta.notebook.events import ThreadClosed, ThreadLinked, ThreadOpened
from projections.logbook.positions import session_of


class Thread(Struct, frozen=True):
    id: int
    text: str
    open: bool
    secret: bool
    about: list[str]  # titles
    session: int
    entry: int
    outcome: str | None = None
    closed_at: int | None = None  # an entry


def threads(campaign: Campaign, *, all: bool = False) -> list[Thread]:
    """The open threads, oldest first; with `all`, the closed ones too."""
    with campaign.trial():
        notebook = campaign.notebook()
        chosen = notebook.threads.values() if all else notebook.open_threads
        return [described(campaign, thread) for thread in chosen]


def described(campaign: Campaign, thread: state.Thread) -> Thread:
    events = campaign.entry(thread.opened).events
    opened, notebook = events[0], campaign.notebook()
    assert isinstance(opened, ThreadOpened)
    about = (name for e in events if isinstance(e, ThreadOpened | ThreadLinked) for name in e.about)
    titles = (page.title if (page := notebook.called(name)) else name for name in about)
    closing = campaign.entry(thread.closed).events if thread.closed else ()
    return Thread(
        thread.id,
        opened.text,
        not thread.closed,
        thread.secret,
        list(dict.fromkeys(titles)),
        session_of(campaign, thread.opened),
        thread.opened,
        next((e.outcome for e in closing if isinstance(e, ThreadClosed)), None),
        thread.closed or None,
    )
