"""Drawing a visit: the frame that every screen has, the screen itself, and any open dialog."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from journal import NotFound
from projections import card_marks
from projections.recaps.model import Face
from service.pages import cast, dialogs, record, strip, table
from service.pages.parts import Parts
from service.pages.visit import Visit
from service.rendering import render

_SCREENS: dict[str, tuple[str, Callable[[Visit], object]]] = {
    "table": ("Table", table.screen),
    "cast": ("Cast", cast.screen),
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
    return screen == "record" or any(
        name == "at" or (name == "do" and value in _SLOW_DIALOGS) for name, value in query
    )


def draw(visit: Visit) -> Drawn:
    if visit.screen not in _SCREENS:
        raise NotFound("There is no such screen.", hint="go back to the table")

    def pieces(text: str) -> Iterator[str | Face]:
        for piece, is_card in card_marks.pieces(text.replace(" -> ", " → ")):
            yield (visit.pages.face(piece) or "") if is_card else piece

    label, build = _SCREENS[visit.screen]
    parts = Parts()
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
            dialog=dialogs.opened(visit),
            part=parts,
            pieces=pieces,
        )
    return Drawn(f"{label} · {visit.campaign.name}", parts)
