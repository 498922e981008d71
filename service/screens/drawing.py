"""Drawing: the frame that every screen has, the screen itself, and any open dialog."""

from collections.abc import Callable
from typing import NamedTuple

from journal import NotFound
from projections.wording import card_marks
from service.dialogs import opening
from service.live.fragments import Fragments
from service.rendering import render
from service.screens import cast, record, story, strip, table
from service.screens.prose import Prose
from service.screens.screen_context import ScreenContext

_SCREENS: dict[str, tuple[str, Callable[[ScreenContext], object]]] = {
    "table": ("Table", table.screen),
    "cast": ("Cast", cast.screen),
    "story": ("Story", story.screen),
    "record": ("Record", record.screen),
    "rules": ("Rules", lambda context: context.system.house_rules(context.status)),
}
_SLOW_DIALOGS = ("entry", "amend", "rewind", "ruling", "retell")


class Tab(NamedTuple):
    label: str
    url: str
    current: bool


class Drawn(NamedTuple):
    title: str
    fragments: Fragments


def may_take_long(screen: str, query: list[tuple[str, str]]) -> bool:
    """Such a look gets a campaign of its own, so that play does not wait for it."""
    if screen == "story" and story.may_take_long(dict(query)):
        return True
    return screen == "record" or any(
        name == "at" or (name == "do" and value in _SLOW_DIALOGS) for name, value in query
    )


def draw(context: ScreenContext) -> Drawn:
    if context.screen not in _SCREENS:
        raise NotFound("There is no such screen.", hint="go back to the table")

    label, build = _SCREENS[context.screen]
    fragments = Fragments(context.campaign.system)
    with card_marks.marking():
        render(
            "app.html",
            context=context,
            tabs=[
                Tab(name, context.url(key), key == context.screen)
                for key, (name, _) in _SCREENS.items()
            ],
            strip=strip.strip(context),
            screen=build(context),
            dialog=opening.opened(context),
            fragment=fragments,
            once=fragments.once,
            prose=Prose(context),
        )
    return Drawn(f"{label} · {context.campaign.name}", fragments)
