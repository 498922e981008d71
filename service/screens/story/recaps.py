"""The story so far and each evening's recap, as everyone may read them unless secrets are asked for."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import projections
from journal import NotFound
from projections.recaps import formats
from projections.recaps.model import Previously, Recap
from projections.wording import card_marks
from service.forms.models import Button, Link, Menu
from service.screens.screen_context import Visit

T = TypeVar("T")


class PreviouslyView(NamedTuple):
    told: Previously
    since: Menu | None
    buttons: list[Button]


class SessionsView(NamedTuple):
    sessions: list[Link]
    chronicle: list[Link]
    published: list[Link]
    published_with_secrets: list[Link]


class SessionView(NamedTuple):
    recap: Recap
    nothing_secret: bool  # secrets were asked for, and there are none
    buttons: list[Button]
    downloads: list[Link]
    pager: list[Link]


def _wants_secrets(visit: Visit) -> bool:
    return visit.plays and "secrets" in visit.query


def _audience(visit: Visit) -> dict[str, bool]:
    wanted = _wants_secrets(visit)
    return {"secrets": wanted and visit.viewer.gm, "public": not wanted}


def _with_and_without_marks(tell: Callable[[], T]) -> tuple[T, T]:
    with card_marks.marking(False):
        plain = tell()
    return tell(), plain


def previously(visit: Visit) -> PreviouslyView:
    secrets, since = visit.viewer.gm and _wants_secrets(visit), visit.number("since")
    told = projections.previously(visit.campaign, since=since, secrets=secrets)
    buttons = [
        Button("Copy for Discord", copies=told.discord, primary=not secrets),
        Button("Copy as text", copies=told.text),
    ]
    if visit.viewer.gm:
        label = "For the table" if secrets else "My preparation sheet"
        buttons.append(Button(label, goes=visit.url(since=since, secrets=None if secrets else 1)))
    kept = 1 if secrets else None
    links = [
        Link(f"From {_heading(n, title)}", visit.url(since=n, secrets=kept), n == since)
        for n, title in reversed(visit.campaign.session_titles().items())
    ]
    latest = Link("Only last time", visit.url(secrets=kept), since is None)
    menu = Menu("Missed some evenings?", [latest, *links]) if len(links) > 1 else None
    return PreviouslyView(told, menu, buttons)


def _heading(number: int, title: str | None) -> str:
    return f"session {number}" + (f": {title}" if title else "")


def sessions(visit: Visit) -> SessionsView:
    def published(secrets: bool) -> list[Link]:
        kinds = {
            "html": ("As a website", "A zip file of pages that any host can serve."),
            "md": ("As an Obsidian vault", "A zip file of linked Markdown notes."),
        }
        return [
            Link(label, visit.api("publication", format=format, secrets=secrets), note=note)
            for format, (label, note) in kinds.items()
            if visit.viewer.gm
        ]

    return SessionsView(
        [
            Link(f"Session {n}", visit.url(session=n), note=title or "")
            for n, title in reversed(visit.campaign.session_titles().items())
        ],
        _downloads(visit, "The whole chronicle", all=True, public=True),
        published(False),
        published(True),
    )


def _downloads(visit: Visit, name: str, **asked: object) -> list[Link]:
    """The note of each is the name to save it under."""
    return [
        Link(
            label,
            visit.api("recap", format=format, zone=visit.zone, **asked),
            note=f"{visit.campaign.name} - {name}.{format}",
        )
        for format, label in {"html": "Download", "md": "Download as Markdown"}.items()
    ]


def session(visit: Visit) -> SessionView:
    number, audience = visit.number("session"), _audience(visit)
    if number is None:
        raise NotFound("There is no such session.", hint="sessions count from 1")
    zone = str(visit.zone) if visit.zone else None
    recap, plain = _with_and_without_marks(
        lambda: projections.recap(visit.campaign, session=number, zone=zone, **audience)
    )
    messages, secrets = formats.discord(plain), 1 if _wants_secrets(visit) else None
    buttons = [
        Button(
            "Copy for Discord" + f", {n} of {len(messages)}" * (len(messages) > 1),
            copies=message,
            primary=not recap.audience,
        )
        for n, message in enumerate(messages, 1)
    ]
    if visit.plays:
        label = "Without my secrets" if secrets else "With my secrets"
        buttons.append(
            Button(label, goes=visit.url(session=number, secrets=None if secrets else 1))
        )
    last = visit.table.session
    name = f"Session {number}" + " (secret)" * bool(recap.audience)
    return SessionView(
        recap,
        bool(secrets) and not recap.audience,
        buttons,
        _downloads(visit, name, session=number, **audience),
        [
            Link("Earlier", visit.url(session=number - 1, secrets=secrets) if number > 1 else ""),
            Link("All sessions", visit.url(view="sessions")),
            Link("Later", visit.url(session=number + 1, secrets=secrets) if number < last else ""),
        ],
    )
