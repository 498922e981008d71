"""A page's versions, as far as a viewer may see them."""

from typing import NamedTuple

from msgspec import Struct

from journal import Campaign
from journal.meta.notebook.events import PageWritten, Side
from journal.meta.notebook.state import Version
from projections.logbook.positions import session_of
from projections.wording.narration import Namer, actor_name


class PageVersion(Struct, frozen=True):
    entry: int
    at: str
    session: int
    by: str
    seat: str | None
    side: Side
    title: str
    text: str  # empty where it was cleared
    latest: bool  # the page shows it now
    retracted: bool

    @property
    def is_secret(self) -> bool:
        return self.retracted or self.side != "public"

    @property
    def marks(self) -> list[str]:
        holds = {
            "the GM's text": self.side == "secret",
            "waiting for the reveal": self.side == "held",
            "taken back": self.retracted,
            "on the page now": self.latest,
        }
        return [mark for mark, is_so in holds.items() if is_so]


class History(NamedTuple):
    title: str
    versions: list[PageVersion]  # oldest first


def page_history(campaign: Campaign, title: str) -> list[PageVersion]:
    """Oldest first. A page that was cleared or taken back still has its history."""
    return history_of(campaign, title).versions


def history_of(campaign: Campaign, title: str, most: int | None = None) -> History:
    """With `most`, only so many of the latest versions."""
    with campaign.trial():
        notebook, namer, told = campaign.notebook(), Namer(campaign), []
        title, versions = notebook.history(
            title, lambda v: notebook.stands(v) or bool(_written(campaign, v))
        )
        for version in versions[-(most or 0) :]:
            entry, event = campaign.entry(version.entry), _written(campaign, version)
            assert event is not None
            told.append(
                PageVersion(
                    entry.seq,
                    entry.header.at,
                    session_of(campaign, entry.seq),
                    actor_name(entry.header.by, namer.at(entry)),
                    entry.header.by.seat,
                    version.side,
                    version.title,
                    event.text,
                    notebook.latest.get(version.page) == version,
                    not notebook.stands(version),
                )
            )
        return History(title, told)


def cleared_pages(campaign: Campaign) -> list[str]:
    """The titles of the pages that are gone, and of which the viewer can read some version."""
    return sorted(campaign.notebook().cleared(lambda v: v.has_text and bool(_written(campaign, v))))


def _written(campaign: Campaign, version: Version) -> PageWritten | None:
    events = campaign.entry(version.entry).events
    return next((v for v in events if isinstance(v, PageWritten) and v.page == version.page), None)
