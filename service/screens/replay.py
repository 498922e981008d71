"""The Record screen's replay. Its script fetches the frames, so that a move does not restart it."""

from typing import NamedTuple

from projections.logbook.positions import position_of
from service.forms.models import Button, Link, Menu
from service.screens.screen_context import ScreenContext


class ReplayView(NamedTuple):
    frames: str  # their address
    sessions: Menu | None
    buttons: list[Button]
    download: Link
    warning: str


def url(context: ScreenContext, entry: int | None = None, **place: object) -> str:
    return context.url("record", view="replay", **place) + (f"#e{entry}" if entry else "")


def view(context: ScreenContext) -> ReplayView:
    campaign, secrets = (
        context.campaign,
        1 if context.plays and "secrets" in context.query else None,
    )
    if dispute := context.number("dispute"):
        place, name, menu = {"dispute": dispute}, f"dispute {dispute}", None
    else:
        number = context.number("session") or _latest_with_play(context)
        links = [
            Link(
                f"{n}: {title}" if title else str(n),
                url(context, session=n, secrets=secrets),
                n == number,
            )
            for n, title in campaign.session_titles().items()
        ]
        place, name = {"session": number}, f"session {number}"
        menu = Menu("Session", links) if len(links) > 1 else None
    label = "Without my secrets" if secrets else "With my secrets"
    return ReplayView(
        context.api("replay", format="page", secrets=secrets, **place),
        menu,
        [Button(label, goes=url(context, None, **place, secrets=None if secrets else 1))]
        * context.plays,
        Link(
            "Download",
            context.api("replay", format="html", secrets=secrets, **place),
            note=f"{campaign.name} - replay of {name}{' (secret)' * bool(secrets)}.html",
        ),
        "This replay holds your secrets, and so does its file." if secrets else "",
    )


def _latest_with_play(context: ScreenContext) -> int:
    return min(position_of(context.campaign, context.status.head).session, context.status.session)
