"""Drawing: the frame that every screen has, the screen itself, and any open dialog."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from journal import NotFound, Viewer
from projections.wording import card_marks
from service.dialogs import opening
from service.forms.models import Link
from service.live.fragments import Fragments, collected, once
from service.rendering import macro, printed, render
from service.screens import cast, record, story, strip, table
from service.screens.prose import Prose
from service.screens.screen_context import ScreenContext, address

_FRAME = "app.html"
_SLOW_DIALOGS = ("entry", "amend", "rewind", "ruling", "retell")


def _whole(build: Callable[[ScreenContext], object], context: ScreenContext) -> Markup:
    """A screen that is one model, and that its own template prints."""
    template, model = f"screens/{context.screen}.html", build(context)
    return Markup(render(template, context=context, screen=model, prose=Prose(context)))


_SCREENS: dict[str, tuple[str, Callable[[ScreenContext], Markup]]] = {
    "table": ("Table", table.screen),
    "cast": ("Cast", partial(_whole, cast.screen)),
    "story": ("Story", partial(_whole, story.screen)),
    "record": ("Record", partial(_whole, record.screen)),
    "rules": ("Rules", partial(_whole, lambda context: context.system.house_rules(context.status))),
}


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

    (label, build), campaign = _SCREENS[context.screen], context.campaign
    with card_marks.marking(), collected(campaign.system) as fragments:
        top = once(_top, campaign.id, campaign.name, context.screen, context.viewer, context.host)
        said = strip.strip(context)
        screen = printed(_FRAME, "screen", context.screen, build(context))
        printed(_FRAME, "app", top, said, screen, opening.opened(context))
    return Drawn(f"{label} · {campaign.name}", fragments)


def _top(campaign_id: str, name: str, screen: str, viewer: Viewer, host: bool) -> Markup:
    tabs = [
        Link(label, address(campaign_id, key), key == screen)
        for key, (label, _) in _SCREENS.items()
    ]
    return macro(_FRAME, "top")(name, tabs, host, viewer.seat, viewer.gm or bool(viewer.characters))
