"""The web table, and the seats at it."""

import os
import sys
from typing import Annotated

import typer

from cli import output
from cli.arguments import argument, option
from cli.context import context_of
from cli.seat_link import show_link
from cli.verb import Verbs
from journal import Command, Unusable
from journal.meta import commands as c
from projections.wording.lines import Line, Names
from projections.wording.seats import played, role
from service import links

verbs = Verbs("The web table", "web")

Seat = Annotated[str, argument("SEAT", "The person's name.")]
Plays = Annotated[list[str] | None, option("--plays", "NAME", "A character of theirs. Repeatable.")]
PublicUrl = Annotated[
    str | None, option("--public-url", "URL", "The address in links; else JOURNAL_PUBLIC_URL.")
]


def public_address(given: str | None) -> str | None:
    given = given or os.environ.get("JOURNAL_PUBLIC_URL")
    return links.base_url(given) if given else None


@verbs.runs("serve")
def serve(
    ctx: typer.Context,
    host: Annotated[
        str, option("--host", "H", "Where to listen; else this computer only.")
    ] = links.DEFAULT_HOST,
    port: Annotated[int, option("--port", "P", f"Else {links.DEFAULT_PORT}.")] = links.DEFAULT_PORT,
    public_url: PublicUrl = None,
    workers: Annotated[
        int, option("--workers", "N", "Processes, for very many tables; else 1.")
    ] = 1,
    host_screen: Annotated[
        bool, option("--host-screen", None, "Serve the Host screen too; see `host-link`.")
    ] = False,
) -> None:
    """Serve the store's campaigns as live tables, for browsers and programs."""
    from cli.demo import play_example
    from service import network
    from service.workers import Site
    from service.workers import serve as serve_site

    context, public = context_of(ctx), public_address(public_url)
    context.require_gm("serve the table")
    if not 1 <= workers <= 32:
        raise Unusable("--workers takes a number from 1 to 32.", hint="give one for each core")
    store, example = context.open(create=host_screen), play_example if host_screen else None
    is_logged = "JOURNAL_STREAM" in os.environ and host_screen  # systemd keeps what is printed
    with network.listen(host, port) as listener:
        base = public or network.address_of(listener)
        campaigns = [context.whole] if context.campaign_name else store.campaigns()
        invitations = [
            {"name": c.name} | links.gm_invitation(c, base) for c in campaigns if not is_logged
        ]
        host_link = links.host_link(store, base) if host_screen and not is_logged else None

        def show() -> None:
            output.say(Line(f"Serving {store.label} at {base}. Ctrl-C stops.", "heading"))
            if host_link:
                _show_host_link(host_link)
            for invitation in invitations:
                output.say(f"The GM's link to {invitation['name']}; keep it to yourself:")
                print(f"  {invitation['link']}")
            if host == links.DEFAULT_HOST and not public:
                output.say(
                    "Only this computer can connect. For phones on your network, add --host 0.0.0.0."
                )

        context.answer({"url": base, "campaigns": invitations, "link": host_link}, show)
        sys.stdout.flush()
        serve_site(Site(store, public, example), listener, workers)


@verbs.runs("host-link")
def print_host_link(
    ctx: typer.Context,
    reset: Annotated[bool, option("--reset", None, "End all earlier links.")] = False,
    public_url: PublicUrl = None,
) -> None:
    """Print a link to the Host screen of `serve --host-screen`. It lasts until --reset."""
    context = context_of(ctx)
    context.require_gm("host the table")
    base = public_address(public_url) or links.DEFAULT_URL
    link = links.host_link(context.open(create=True), base, reset=reset)
    context.answer({"link": link}, lambda: _show_host_link(link))


def _show_host_link(link: str) -> None:
    output.say("Your link to the Host screen; keep it to yourself:")
    print(f"  {link}")


@verbs.records("seat add")
def add_seat(
    ctx: typer.Context,
    name: Seat,
    plays: Plays = None,
    gm: Annotated[bool, option("--gm", None, "They see and do everything.")] = False,
    public_url: PublicUrl = None,
) -> Command:
    """Give someone a seat and a link: as a player, as GM, or else to watch."""
    context_of(ctx).public_url = public_address(public_url)
    return c.AddSeat(name, tuple(plays or ()), gm)


@verbs.runs("seat link")
def link_seat(ctx: typer.Context, name: Seat, public_url: PublicUrl = None) -> None:
    """Make a further link for a seat. The earlier ones keep working."""
    context = context_of(ctx)
    context.public_url = public_address(public_url)
    show_link(context, name)


@verbs.records("seat set")
def set_seat(name: Seat, plays: Plays = None) -> Command:
    """Replace a seat's characters, and keep its links. With none, a player only watches."""
    return c.SetSeat(name, tuple(plays or ()))


@verbs.records("seat revoke")
def revoke_seat(name: Seat) -> Command:
    """End a seat, with all of its links."""
    return c.RevokeSeat(name)


@verbs.runs("seat list")
def list_seats(ctx: typer.Context) -> None:
    """List the seats."""
    context = context_of(ctx)
    names = Names.at(context.campaign)
    seats = context.campaign.seats()
    rows = [(seat.name, role(seat, names)) for seat in seats]
    context.answer(
        [{"name": seat.name, "gm": seat.gm, "plays": played(seat, names)} for seat in seats],
        lambda: output.grid(("Seat", "Plays"), rows) if rows else output.say("Nobody has a seat."),
    )
