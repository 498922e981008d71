"""The story so far and each evening's recap, as everyone may read them unless secrets are asked for."""

import textwrap
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

import projections
from journal import NotFound
from projections.logbook.revisions import in_a_line
from projections.recaps import formats
from projections.recaps.model import Previously, Recap
from projections.wording import card_marks
from service.forms.models import Button, Link, Menu, opens
from service.screens import replay
from service.screens.screen_context import ScreenContext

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
    watch: Callable[[int, int], str]  # the replay of a session, from an entry
    editing: bool
    cut: list[Button]


def _wants_secrets(context: ScreenContext) -> bool:
    return context.plays and "secrets" in context.query


def _audience(context: ScreenContext) -> dict[str, bool]:
    wanted = _wants_secrets(context)
    return {"secrets": wanted and context.viewer.gm, "public": not wanted}


def _with_and_without_marks(tell: Callable[[], T]) -> tuple[T, T]:
    with card_marks.marking(False):
        plain = tell()
    return tell(), plain


def previously(context: ScreenContext) -> PreviouslyView:
    secrets, since = context.viewer.gm and _wants_secrets(context), context.number("since")
    told = projections.previously(context.campaign, since=since, secrets=secrets)
    buttons = [
        Button("Copy for Discord", copies=told.discord, primary=not secrets),
        Button("Copy as text", copies=told.text),
    ]
    if context.viewer.gm:
        label = "For the table" if secrets else "My preparation sheet"
        buttons.append(Button(label, goes=context.url(since=since, secrets=None if secrets else 1)))
    kept = 1 if secrets else None
    links = [
        Link(f"From {_heading(n, title)}", context.url(since=n, secrets=kept), n == since)
        for n, title in reversed(context.campaign.session_titles().items())
    ]
    latest = Link("Only last time", context.url(secrets=kept), since is None)
    menu = Menu("Missed some evenings?", [latest, *links]) if len(links) > 1 else None
    return PreviouslyView(told, menu, buttons)


def _heading(number: int, title: str | None) -> str:
    return f"session {number}" + (f": {title}" if title else "")


def sessions(context: ScreenContext) -> SessionsView:
    def published(secrets: bool) -> list[Link]:
        kinds = {
            "html": ("As a website", "A zip file of pages that any host can serve."),
            "md": ("As an Obsidian vault", "A zip file of linked Markdown notes."),
        }
        return [
            Link(label, context.api("publication", format=format, secrets=secrets), note=note)
            for format, (label, note) in kinds.items()
            if context.viewer.gm
        ]

    return SessionsView(
        [
            Link(f"Session {n}", context.url(session=n), note=title or "")
            for n, title in reversed(context.campaign.session_titles().items())
        ],
        _downloads(context, "The whole chronicle", all=True, public=True),
        published(False),
        published(True),
    )


def _downloads(context: ScreenContext, name: str, **asked: object) -> list[Link]:
    """The note of each is the name to save it under."""
    return [
        Link(
            label,
            context.api("recap", format=format, zone=context.zone, **asked),
            note=f"{context.campaign.name} - {name}.{format}",
        )
        for format, label in {"html": "Download", "md": "Download as Markdown"}.items()
    ]


def session(context: ScreenContext) -> SessionView:
    number, audience = context.number("session"), _audience(context)
    if number is None:
        raise NotFound("There is no such session.", hint="sessions count from 1")
    zone = str(context.zone) if context.zone else None
    recap, plain = _with_and_without_marks(
        lambda: projections.recap(context.campaign, session=number, zone=zone, **audience)
    )
    messages, secrets = formats.discord(plain), 1 if _wants_secrets(context) else None
    buttons = [
        Button(
            "Copy for Discord" + f", {n} of {len(messages)}" * (len(messages) > 1),
            copies=message,
            primary=not recap.audience,
        )
        for n, message in enumerate(messages, 1)
    ]
    if context.plays:
        label = "Without my secrets" if secrets else "With my secrets"
        buttons.append(
            Button(label, goes=context.url(session=number, secrets=None if secrets else 1))
        )
    editing = context.viewer.gm and "edit" in context.query
    here = partial(context.url, session=number, secrets=secrets)
    if editing:
        opening = "Change the opening…" if recap.chapters[0].summary else "Write an opening…"
        buttons = [
            Button("Done", goes=here(), primary=True),
            opens(opening, "summary", session=number),
        ]
    elif context.viewer.gm:
        buttons.append(Button("Edit the story", goes=here(edit=1)))
    last = context.status.session
    name = f"Session {number}" + " (secret)" * bool(recap.audience)
    return SessionView(
        recap,
        bool(secrets) and not recap.audience,
        buttons,
        _downloads(context, name, session=number, **audience),
        [
            Link("Earlier", context.url(session=number - 1, secrets=secrets) if number > 1 else ""),
            Link("All sessions", context.url(view="sessions")),
            Link(
                "Later", context.url(session=number + 1, secrets=secrets) if number < last else ""
            ),
        ],
        lambda session, entry: replay.url(context, entry, session=session, secrets=secrets),
        editing,
        [_left_out(context, seq) for seq in recap.chapters[0].cut if editing],
    )


def _left_out(context: ScreenContext, seq: int) -> Button:
    with card_marks.marking(False):
        line = in_a_line(context.campaign, context.campaign.entry(seq))
    return opens(
        textwrap.shorten(line.text if line else f"Entry {seq}", 60, placeholder="…"),
        "retell",
        entry=seq,
    )
