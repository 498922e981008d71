"""What is published, in either format. All of it is read as one viewer: the table, or the GM."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from sqlite_utils import Database

from journal import Campaign, Forbidden, Store
from journal.meta.notebook.index import Page
from journal.text import fold
from projections.logbook.positions import session_of
from projections.notebook.mentions import Piece, mentions_in
from projections.notebook.pages import MOST_MENTIONS, Mention, PageView, view_of
from projections.notebook.threads import Thread, threads
from projections.readmodel.update import read_model
from projections.recaps.compose import recap
from projections.recaps.model import Recap
from projections.replays.model import Replay
from projections.replays.page import marked_replay
from projections.wording import card_marks, links

WARNING = "For the GM alone: this holds secrets."
RECEIPT_NOTE = "Keep this receipt. With it, anyone can prove later that the record was not changed."

_SHELVES = {
    "person": "People",
    "place": "Places",
    "thing": "Things",
    "faction": "Factions",
    "task": "Tasks",
    "rule": "House rules",
    None: "Other pages",
}


class Evening(NamedTuple):
    """A session's line in the contents."""

    number: int
    date: str
    scenes: list[str]


class Run(NamedTuple):
    """Lines from one scene."""

    session: int
    scene: str | None
    lines: list[Mention]


class Article(NamedTuple):
    """A page of the notebook, laid out to be read."""

    page: PageView
    about: str  # its kind and its aliases
    texts: list[tuple[str | None, str]]  # each with a heading, unless it is for everyone
    play: list[tuple[str, list[Run]]]  # under their headings
    earlier: list[int]  # the sessions of the mentions that are not quoted
    backlinks: list[tuple[Page, Mention]]


class Edition:
    def __init__(self, db: Database, view: Campaign, zone: str | None) -> None:
        self._db, self._view, self._zone = db, view, zone
        self.name = view.name
        self.warning = WARNING if view.viewer.gm else None
        self.receipt = view.receipt()
        self.notebook = view.notebook()
        self.sessions = {
            number: f"Session {number}" + (f": {links.plain(title)}" if title else "")
            for number, title in view.session_titles().items()
        }
        self._mentions = mentions_in(self.notebook)

    def pieces(self, text: str) -> Iterator[Piece]:
        """The text in order, with each mention by itself, and cards as their codes."""
        for words, is_card in card_marks.pieces(text):
            yield from [Piece(words)] if is_card else self._mentions.pieces(words)

    def recap(self, session: int) -> Recap:
        with card_marks.marking():
            secrets = self._view.viewer.gm
            return recap(self._view, session=session, secrets=secrets, zone=self._zone)

    def replay(self, session: int) -> Replay:
        return marked_replay(self._view, session=session, secrets=self._view.viewer.gm)

    def shelves(self) -> list[tuple[str, list[Page]]]:
        """The pages by kind, and then by title."""
        by_kind = defaultdict[str | None, list[Page]](list)
        for page in sorted(self.notebook.pages, key=lambda page: fold(page.title)):
            by_kind[page.kind if page.kind in _SHELVES else None].append(page)
        return [(heading, by_kind[kind]) for kind, heading in _SHELVES.items() if by_kind[kind]]

    def threads(self) -> list[tuple[str, list[Thread]]]:
        """Their ids are never printed: a gap would tell of a secret one."""
        found = threads(self._view, all=True)
        both = (("Open", True), ("Closed", False))
        groups = ((heading, [t for t in found if t.open == is_open]) for heading, is_open in both)
        return [(heading, group) for heading, group in groups if group]

    def closed_in(self, thread: Thread) -> int | None:
        return session_of(self._view, thread.closed_at) if thread.closed_at else None

    def article(self, found: Page) -> Article:
        with card_marks.marking():
            page = view_of(self._db, self._view, found, None)
        told = [mention for mention in page.mentions if not mention.page]
        on_pages = ((self.notebook.called(m.page), m) for m in page.mentions if m.page)
        about = [
            "house rule" if page.kind == "rule" else page.kind,
            page.aliases and f"also {', '.join(page.aliases)}",
            None if page.known else "unknown to the players",
        ]
        texts = (
            (None, None if page.text == page.held else page.text),
            ("For everyone, once revealed", page.held),
            ("For the GM", page.secret),
        )
        play = (("Did", page.did), ("Suffered", page.suffered), ("Mentions", told[-MOST_MENTIONS:]))
        return Article(
            page,
            " · ".join(each for each in about if each),
            [(heading, text) for heading, text in texts if text],
            [(heading, _runs(lines)) for heading, lines in play if lines],
            sorted({mention.session for mention in told[:-MOST_MENTIONS]}),
            sorted(((on, m) for on, m in on_pages if on), key=lambda pair: fold(pair[0].title)),
        )


def _runs(lines: list[Mention]) -> list[Run]:
    in_order = sorted(lines, key=lambda line: line.session)
    runs = groupby(in_order, lambda line: (line.session, line.scene))
    return [Run(session, scene, list(run)) for (session, scene), run in runs]


def evening(story: Recap) -> Evening:
    [chapter] = story.chapters
    scenes = [links.plain(scene.title) for scene in chapter.scenes if scene.title]
    return Evening(chapter.session, chapter.date, scenes)


@contextmanager
def edition_of(
    store: Store, campaign: Campaign, *, secrets: bool, zone: str | None
) -> Iterator[Edition]:
    """The campaign is held still meanwhile. Even a player's edition has none of their whispers."""
    if secrets and not campaign.viewer.gm:
        raise Forbidden("Only the GM can publish the secrets.", hint="leave out --secrets")
    view = campaign if secrets else campaign.seen_by("table")
    with view.trial(), read_model(store, view) as db:
        yield Edition(db, view, zone)
