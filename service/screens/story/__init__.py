"""The Story screen: "previously", each session's recap, the notebook, and search."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from projections.readmodel.update import is_far_behind
from service.forms.models import Link
from service.live import reads
from service.screens.screen_context import ScreenContext
from service.screens.story import notebook, recaps, search


class View(NamedTuple):
    build: Callable[[ScreenContext], object]
    template: str
    tab: str | None
    needs_read_model: bool = False


_TABS = {
    "previously": "Previously",
    "sessions": "Sessions",
    "pages": "Pages",
    "threads": "Threads",
    "handouts": "Handouts",
}
_VIEWS = {
    "previously": View(recaps.previously, "previously", "previously"),
    "sessions": View(recaps.sessions, "sessions", "sessions"),
    "session": View(recaps.session, "session", "sessions"),
    "pages": View(notebook.pages, "pages", "pages"),
    "page": View(notebook.page, "page", "pages", needs_read_model=True),
    "history": View(notebook.history, "stacks", "pages"),
    "threads": View(notebook.threads, "stacks", "threads"),
    "handouts": View(notebook.handouts, "stacks", "handouts", needs_read_model=True),
    "q": View(search.hits, "hits", None, needs_read_model=True),
}


class StoryScreen(NamedTuple):
    tabs: list[Link]
    words: str  # that were searched for
    template: str
    shown: object


def _view(query: Mapping[str, str]) -> str:
    named = (name for name in ("page", "history", "session", "q") if query.get(name, "").strip())
    return next(named, query["view"] if query.get("view") in _TABS else "previously")


def may_take_long(query: Mapping[str, str]) -> bool:
    return _view(query) in ("previously", "session", "handouts", "q")


def screen(context: ScreenContext) -> StoryScreen:
    view, words = _VIEWS[_view(context.query)], context.query.get("q", "")
    tabs = [
        Link(label, context.url(view=None if key == "previously" else key), key == view.tab)
        for key, label in _TABS.items()
    ]
    if view.needs_read_model and (percent := _catching_up(context)) is not None:
        return StoryScreen(tabs, words, "catching_up", percent)
    return StoryScreen(tabs, words, view.template, view.build(context))


def _catching_up(context: ScreenContext) -> int | None:
    """In percent; None once the read model can be read without much of a wait."""
    long_reads, campaign = context.long_reads, context.campaign
    key = ("catch up", campaign.id)
    if long_reads.has(key) or is_far_behind(long_reads.store, campaign):
        job = long_reads.kept(key, lambda: long_reads.start(campaign, reads.catch_up))
        if not job.future.done():
            return job.percent
        long_reads.forget(key)
        job.content()
    return None
