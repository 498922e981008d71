"""Drawing a visit: the frame that every screen has, the screen itself, and any open dialog."""

from collections.abc import Callable
from typing import NamedTuple

from journal import NotFound
from projections.wording import card_marks
from service.dialogs import opening
from service.live.fragments import Parts
from service.rendering import render
from service.screens import cast, record, story, strip, table
from service.screens.prose import Prose
from service.screens.screen_context import Visit

_SCREENS: dict[str, tuple[str, Callable[[Visit], object]]] = {
    "table": ("Table", table.screen),
    "cast": ("Cast", cast.screen),
    "story": ("Story", story.screen),
    "record": ("Record", record.screen),
    "rules": ("Rules", lambda visit: visit.pages.house_rules(visit.table)),
}
_SLOW_DIALOGS = ("entry", "mend", "rewind", "ruling")


class Tab(NamedTuple):
    label: str
    url: str
    current: bool


class Drawn(NamedTuple):
    title: str
    parts: Parts


def may_take_long(screen: str, query: list[tuple[str, str]]) -> bool:
    """Such a look gets a campaign of its own, so that play does not wait for it."""
    if screen == "story" and story.may_take_long(dict(query)):
        return True
    return screen == "record" or any(
        name == "at" or (name == "do" and value in _SLOW_DIALOGS) for name, value in query
    )


def draw(visit: Visit) -> Drawn:
    if visit.screen not in _SCREENS:
        raise NotFound("There is no such screen.", hint="go back to the table")

    label, build = _SCREENS[visit.screen]
    parts = Parts(visit.campaign.system)
    with card_marks.marking():
        render(
            "app.html",
            visit=visit,
            tabs=[
                Tab(name, visit.url(key), key == visit.screen)
                for key, (name, _) in _SCREENS.items()
            ],
            strip=strip.strip(visit),
            screen=build(visit),
            dialog=opening.opened(visit),
            part=parts,
            prose=Prose(visit),
        )
    return Drawn(f"{label} · {visit.campaign.name}", parts)
