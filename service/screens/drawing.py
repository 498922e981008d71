"""Drawing: the frame that every screen has, the screen itself, and any open dialog."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from journal import NotFound
from projections.wording import card_marks
from service.dialogs import opening
from service.forms.models import Form, Link
from service.live.fragments import Fragments, collected, once
from service.rendering import macro, printed, render
from service.screens import cast, record, story, strip, table
from service.screens.prose import Prose
from service.screens.screen_context import ScreenContext, address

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


class _Frame(NamedTuple):
    campaign_id: str
    name: str
    screen: str
    seat: str | None
    plays: bool
    host: bool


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
        frame = _Frame(
            campaign.id,
            campaign.name,
            context.screen,
            context.viewer.seat,
            context.plays,
            context.host,
        )
        once(_app, frame, strip.strip(context), build(context), opening.opened(context))
    return Drawn(f"{label} · {campaign.name}", fragments)


def _app(frame: _Frame, strip: Markup, body: Markup, dialog: Form | None) -> Markup:
    campaign_id, name, screen, seat, plays, host = frame
    tabs = [
        Link(label, address(campaign_id, key), key == screen)
        for key, (label, _) in _SCREENS.items()
    ]
    top = printed("app.html", "top", name, tabs, host, seat, plays)
    return macro("app.html", "app")(top, strip, screen, body, dialog)
