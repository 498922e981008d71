"""The notebook's pages, threads and handouts."""

from itertools import groupby
from typing import NamedTuple

import projections
from journal.text import fold, listed
from projections.notebook.history import cleared_pages, history_of
from projections.notebook.pages import Mention, PageView, Seen
from projections.notebook.threads import Thread, described
from projections.wording.lines import capitalised
from service.forms.models import Button, Link, opens
from service.screens.log import by_whom
from service.screens.screen_context import ScreenContext

_FEW = 60  # of a long list, until all are asked for
_SHELVES = {
    "person": "People",
    "place": "Places",
    "thing": "Things",
    "faction": "Factions",
    "rule": "House rules",
    "task": "Long tasks",
    "other": "Other pages",
}


class Shelf(NamedTuple):
    key: str
    title: str
    pages: list[Link]
    more: Link | None


class Pages(NamedTuple):
    shelves: list[Shelf]
    buttons: list[Button]


class Card(NamedTuple):
    """A thread or a handout."""

    id: str
    text: str
    secret: bool
    links: list[Link]
    remark: str | None
    buttons: list[Button]


class Cards(NamedTuple):
    title: str
    empty: str
    cards: list[Card]
    more: Link | None = None


class Stacks(NamedTuple):
    stacks: list[Cards]
    buttons: list[Button]


class Text(NamedTuple):
    title: str | None
    text: str
    secret: bool


class Place(NamedTuple):
    """A scene or another page, with what it has about a page."""

    link: Link
    mentions: list[Mention]


class Page(NamedTuple):
    title: str
    about: str
    texts: list[Text] = []
    buttons: list[Button] = []
    seen: list[Link] = []
    threads: list[Card] = []
    history: dict[str, list[Place]] = {}
    more: Link | None = None


def pages(context: ScreenContext) -> Pages:
    only, shelves = context.query.get("kind"), []
    listings = projections.pages(context.campaign)
    for key, title in _SHELVES.items():
        found = [each for each in listings if (each.kind or "other") == key]
        shown = found if only else found[:_FEW]
        if found and only in (None, key):
            links = [
                Link(p.title, context.url(page=p.title), note="" if p.known else "only you")
                for p in shown
            ]
            more = Link(f"All {len(found):,}", context.url(view="pages", kind=key))
            shelves.append(Shelf(key, title, links, more if shown != found else None))
    if only is None and (cleared := cleared_pages(context.campaign)):
        links = [Link(title, context.url(history=title)) for title in cleared]
        shelves.append(Shelf("cleared", "Cleared or taken back", links, None))
    return Pages(shelves, [opens("New page", "page.write")] * context.plays)


def page(context: ScreenContext) -> Page:
    title = context.query["page"].strip()
    if (found := context.campaign.notebook().linked(title)) is None:
        write = opens("Write it", "page.write", title=title)
        if fold(title) not in map(fold, cleared_pages(context.campaign)):
            return Page(title, "There is no such page yet.", buttons=[write] * context.plays)
        buttons = [*[write] * context.plays, _to_history(context, title)]
        return Page(title, "This page was cleared or taken back.", buttons=buttons)
    view = projections.page(
        context.long_reads.store, context.campaign, found.title, all="all" in context.query
    )
    about = [view.kind, view.aliases and f"also {listed(view.aliases)}"]
    about.append(None if view.known else "unknown to the players")
    texts = [
        Text(None, "" if view.text == view.held else view.text or "", False),
        Text("For everyone, once they are revealed", view.held or "", True),
        Text("For the GM", view.secret or "", True),
    ]
    history = {"Did": view.did, "Suffered": view.suffered, "Mentioned": view.mentions}
    return Page(
        view.title,
        capitalised(" · ".join(each for each in about if each)),
        [text for text in texts if text.text],
        _page_buttons(context, view, is_owned=found.owner is not None),
        [
            Link(capitalised(str(seen)), context.url(session=seen.session), note=label)
            for label, seen in view.sightings
        ],
        [_thread(context, thread) for thread in view.open_threads],
        {title: _places(context, each) for title, each in history.items() if each},
        Link("Earlier mentions", context.url(page=view.title, all=1))
        if view.more_mentions
        else None,
    )


def _page_buttons(context: ScreenContext, view: PageView, *, is_owned: bool) -> list[Button]:
    title = view.title
    history = [_to_history(context, title)] * bool(
        history_of(context.campaign, title, most=1).versions
    )
    if not context.plays:
        return history
    buttons = [opens("Edit" if view.text else "Write for everyone", "page.write", title=title)]
    if context.viewer.gm:
        label = "Edit my text" if view.secret else "Write for myself"
        buttons.append(opens(label, "page.write", title=title, secret="on"))
        buttons += [opens("Show it now…", "page.share", title=title)] * bool(view.held)
        buttons += [opens("Rename", "page.rename", title=title)] * (not is_owned)
    secret = {} if view.known else {"secret": "on"}
    buttons.append(Button("New thread", opens={"do": "thread.open", "topic": title, **secret}))
    latest = view.versions.get("public", 0)
    return [*buttons, *(_take_back(context, latest, "this version") if view.text else ()), *history]


def _to_history(context: ScreenContext, title: str) -> Button:
    return Button("History", goes=context.url(history=title))


def _own(context: ScreenContext, seq: int) -> bool:
    viewer = context.viewer
    return bool(seq) and context.plays and viewer.speaks_for(context.campaign.header(seq).by)


def _take_back(context: ScreenContext, seq: int, about: str) -> list[Button]:
    return [opens("Take back…", "retract", about=about, entry=seq)] * _own(context, seq)


def history(context: ScreenContext) -> Stacks:
    most = None if "all" in context.query else _FEW + 1
    title, versions = history_of(context.campaign, context.query["history"].strip(), most)
    cards = []
    for each in reversed(versions):
        about, by = f"version {each.entry}", by_whom(each.by, each.seat)
        restore = opens("Restore…", "page.restore", about=about, title=title, entry=each.entry)
        buttons = [restore] * bool(context.plays and each.text and not each.latest)
        buttons += _take_back(context, each.entry, about) * bool(each.text and not each.retracted)
        label = ", ".join([f"By {by} on {context.time(each.at)}", *each.marks])
        link = Link(label, context.url("record", start=each.entry))
        id, text = f"version-{each.side}-{each.entry}", each.text or "(cleared)"
        cards.append(Card(id, text, each.is_secret, [link], None, buttons))
    more = Link("All versions", context.url(history=title, all=1)) if len(cards) == most else None
    stack = Cards(f"History of {title}", "Nothing has been written on this page.", cards, more)
    return Stacks([stack], [Button("Back to the page", goes=context.url(page=title))])


def _in_the_log(context: ScreenContext, where: Seen) -> Link:
    return Link(capitalised(str(where)), context.url("record", start=where.entry))


def _places(context: ScreenContext, mentions: list[Mention]) -> list[Place]:
    """The latest place first."""
    places = []
    for _, run in groupby(mentions, lambda each: each.page or (each.session, each.scene)):
        found = list(run)
        on = found[0].page
        link = (
            Link(f"The page {on}", context.url(page=on)) if on else _in_the_log(context, found[0])
        )
        places.append(Place(link, found))
    return places[::-1]


def _thread(context: ScreenContext, thread: Thread) -> Card:
    about = [Link(title, context.url(page=title)) for title in thread.about]
    name = f"thread {thread.id}"
    turn = opens("Close…", "thread.close", about=name, thread=thread.id)
    if not thread.open:
        turn = Button("Reopen", [{"type": "thread.reopen", "thread": thread.id}], about=name)
    reword = [opens("Reword…", "reword", about=name, entry=thread.entry)] * _own(
        context, thread.entry
    )
    return Card(
        f"thread-{thread.id}",
        thread.text,
        thread.secret,
        [Link(f"Session {thread.session}", context.url("record", start=thread.entry)), *about],
        thread.outcome,
        [turn] * context.plays + reword + _take_back(context, thread.entry, name),
    )


def _first_few(context: ScreenContext, count: int) -> tuple[int, Link | None]:
    if count <= _FEW or "all" in context.query:
        return count, None
    return _FEW, Link(f"All {count:,}", context.url(view=context.query["view"], all=1))


def threads(context: ScreenContext) -> Stacks:
    every = list(context.campaign.notebook().threads.values())[::-1]

    def stack(title: str, empty: str, closed: bool) -> Cards:
        chosen = [thread for thread in every if bool(thread.closed) == closed]
        shown, more = _first_few(context, len(chosen))
        cards = [_thread(context, described(context.campaign, each)) for each in chosen[:shown]]
        return Cards(title, empty, cards, more)

    empty = "No thread is open. A thread is a promise, a question or a deadline that should not be forgotten."
    return Stacks(
        [stack("Open threads", empty, False), stack("Closed", "", True)],
        [opens("New thread", "thread.open")] * context.plays,
    )


def handouts(context: ScreenContext) -> Stacks:
    every, gm = projections.handouts(context.long_reads.store, context.campaign), context.viewer.gm

    def stack(title: str, empty: str, shared: bool) -> Cards:
        chosen = [handout for handout in every if handout.shared == shared]
        shown, more = _first_few(context, len(chosen))
        cards = [
            Card(
                f"handout-{each.entry}",
                each.text,
                not shared,
                [Link(f"Session {each.session}", context.url("record", start=each.entry))],
                each.to and f"Whispered to {each.to}",
                [opens("Share…", "share", about=f"note {each.entry}", entry=each.entry)]
                * (gm and not shared)
                + _take_back(context, each.entry, f"note {each.entry}"),
            )
            for each in chosen[:shown]
        ]
        return Cards(title, empty, cards, more)

    shown = stack("Handouts", "Nothing has been handed out yet.", True)
    if not gm:
        return Stacks([shown, stack("Whispers and secret notes", "", False)], [])
    waiting = stack("Not shared yet", "Write one now, and share it at the right moment.", False)
    return Stacks([waiting, shown], [opens("Write a handout", "handout")])
