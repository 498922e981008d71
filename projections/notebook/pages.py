"""A page as a viewer may see it: its texts, and all that play has added by itself."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from msgspec import Struct

from journal import Campaign, Store
from journal.meta.notebook.events import PageWritten, Side
from journal.meta.notebook.index import Page
from journal.text import fold
from projections.logbook.positions import position_of, session_of
from projections.notebook.mentions import mentions_in
from projections.notebook.threads import Thread, described
from projections.wording import links

if TYPE_CHECKING:
    from sqlite_utils import Database

    from projections.readmodel.story import Text

MOST_MENTIONS = 50
MOST_DEEDS = 8
_IN_PLAY = ("note", "scene", "label")
_EXCERPT = 200


class Listing(Struct, frozen=True):
    title: str
    kind: str | None
    aliases: list[str]
    known: bool  # to the players
    written: bool  # someone has written on it


class Seen(Struct, frozen=True):
    session: int
    entry: int
    scene: str | None

    def __str__(self) -> str:
        return f"session {self.session}" + (f", {self.scene}" if self.scene else "")


class Mention(Seen, frozen=True):
    text: str
    kind: str  # note, handout, scene, label, thread or page; did or suffered
    page: str | None = None  # the title of the page that it is on
    secret: bool = False


class PageView(Listing, frozen=True):
    text: str | None
    secret: str | None  # the GM's text
    held: str | None  # the text that waits for its owner's reveal
    first_seen: Seen | None
    last_seen: Seen | None
    threads: list[int]  # the open ones
    open_threads: list[Thread]
    mentions: list[Mention]  # the latest, oldest first
    more_mentions: bool
    did: list[Mention]
    suffered: list[Mention]
    versions: dict[str, int]  # by side, the entry of its latest version
    last_mentioned: Seen | None
    of_the_cast: bool  # only those are seen in play; any other page is seen where it is mentioned

    @property
    def sightings(self) -> list[tuple[str, Seen]]:
        found = {"First seen" if self.of_the_cast else "First mentioned": self.first_seen}
        found |= {"Last seen": self.last_seen} if self.of_the_cast else {}
        found |= {"Last mentioned": self.last_mentioned}
        return [(label, seen) for label, seen in found.items() if seen]


def pages(campaign: Campaign) -> list[Listing]:
    """Every page that the viewer may know of, by title."""
    found = map(listing, campaign.notebook().pages)
    return sorted(found, key=lambda each: fold(each.title))


def listing(found: Page) -> Listing:
    written = any(version.has_text for version in found.sides.values())
    return Listing(found.title, found.kind, found.aliases, found.is_public, written)


def page(store: Store, campaign: Campaign, title: str, *, all: bool = False) -> PageView:
    """By its title or an alias, or the start of one. With `all`, it has every mention."""
    from projections.readmodel.update import read_model

    with campaign.trial():
        found = campaign.notebook().find(title)
        with read_model(store, campaign) as db:
            return view_of(db, campaign, found, None if all else MOST_MENTIONS)


def view_of(db: "Database", campaign: Campaign, found: Page, most: int | None) -> PageView:
    """For many pages at once: open the read model, and hold the campaign still in a trial."""
    from projections.notebook.deeds import deeds_of
    from projections.readmodel.story import Story

    story, notebook = Story(db, campaign), campaign.notebook()
    mentions = mentions_in(notebook)
    names = mentions.names_of(found)

    def mentioning(shelf: str, *, oldest_first: bool = False) -> "Iterator[Text]":
        candidates = story.with_any_of(names, shelf, oldest_first=oldest_first)
        return (each for each in candidates if mentions.has(each.text, found))

    def seen(*, first: bool) -> Seen | None:
        if found.owner:
            seq = story.appearance(found.owner.id, first=first)
        else:
            told = mentioning("told", oldest_first=first)
            seq = next((each.seq for each in told if each.kind in _IN_PLAY), None)
        return _seen(campaign, seq) if seq else None

    def deeds(kind: str) -> list[Mention]:
        latest = deeds_of(story, campaign, found.owner.id, kind, MOST_DEEDS) if found.owner else []
        return [_mention(campaign, each, each.text) for each in reversed(latest)]

    others = (t for t in mentioning("pages") if notebook.by_version.get(t.ref, found) is not found)
    enough = most and most + 1
    told = list(islice(mentioning("told"), enough))
    latest = sorted([*told, *islice(others, enough)], reverse=True)
    about = (notebook.threads.get(n) for n in sorted({t.ref for t in mentioning("threads")}))
    still_open = [described(campaign, each) for each in about if each and not each.closed]
    held, head = text_on(campaign, found, "held"), listing(found)
    return PageView(
        *(head.title, head.kind, head.aliases, head.known, head.written),
        text=text_on(campaign, found, "public") or held,
        secret=text_on(campaign, found, "secret"),
        held=held,
        first_seen=seen(first=True),
        last_seen=seen(first=False),
        threads=[thread.id for thread in still_open],
        open_threads=still_open,
        mentions=[_mention(campaign, t, _words(campaign, t, found)) for t in latest[:most][::-1]],
        more_mentions=len(latest[:most]) < len(latest),
        did=deeds("did"),
        suffered=deeds("suffered"),
        versions={side: version.entry for side, version in found.sides.items()},
        last_mentioned=_seen(campaign, told[0].seq) if told else None,
        of_the_cast=found.owner is not None,
    )


def text_on(campaign: Campaign, found: Page, side: Side) -> str | None:
    events = campaign.entry(found.sides[side].entry).events if side in found.sides else ()
    return next(
        (e.text or None for e in events if isinstance(e, PageWritten) and e.side == side), None
    )


def _seen(campaign: Campaign, seq: int) -> Seen:
    return Seen(session_of(campaign, seq), seq, position_of(campaign, seq).scene_title)


def _mention(campaign: Campaign, text: "Text", words: str) -> Mention:
    where = _seen(campaign, text.seq)
    on = campaign.notebook().by_version[text.ref].title if text.kind == "page" else None
    scene = None if on else where.scene
    return Mention(where.session, text.seq, scene, words, text.kind, on, text.audience != "all")


def _words(campaign: Campaign, text: "Text", found: Page) -> str:
    """Of another page, only the line that has the mention."""
    if text.kind != "page":
        return links.readable(text.text)
    mentions = mentions_in(campaign.notebook())
    line = next((each for each in text.text.splitlines() if mentions.has(each, found)), text.text)
    pieces = list(mentions.pieces(line.lstrip("#>-* ")))
    first = next((n for n, piece in enumerate(pieces) if piece.page is found), 0)
    before = sum(len(piece.text) for piece in pieces[:first])
    return excerpt("".join(piece.text for piece in pieces), before)


def excerpt(text: str, around: int) -> str:
    """Whole words from both sides of a position, on one line, without Markdown's emphasis."""
    start = max(0, min(around - _EXCERPT // 3, len(text) - _EXCERPT))
    words = text[start : start + _EXCERPT].replace("**", "").split()
    if start and len(words) > 2:
        words[0] = "…"
    if start + _EXCERPT < len(text) and len(words) > 2:
        words[-1] = "…"
    return " ".join(words)
