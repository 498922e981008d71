"""`journal open`: the server with its Host screen, for a GM who wants no terminal."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from cli import output
from cli.arguments import option
from cli.commands.serving import PublicUrl, public_address
from cli.context import context_of
from cli.verb import Verbs
from journal import Unusable
from projections.wording.lines import Line
from service import links

if TYPE_CHECKING:
    from socket import socket

verbs = Verbs("The web table")

_EVERY_ADDRESS = "0.0.0.0"


@verbs.runs("open")
def open_host_screen(
    ctx: typer.Context,
    share: Annotated[bool, option("--share", None, "Let phones on this network join.")] = False,
    port: Annotated[int, option("--port", "P", f"Else {links.DEFAULT_PORT}.")] = links.DEFAULT_PORT,
    no_browser: Annotated[bool, option("--no-browser", None, "Only print the link.")] = False,
    public_url: PublicUrl = None,
) -> None:
    """Open the Host screen in your browser: start campaigns and play them there."""
    import threading
    import webbrowser

    from cli.demo import play_example
    from service import network, server

    context, public = context_of(ctx), public_address(public_url)
    context.require_gm("host the table")
    store = context.open(create=True)
    with _listen(_EVERY_ADDRESS if share else links.DEFAULT_HOST, port) as listener:
        running = server.Server(store, public, play_example=play_example)
        assert running.host is not None
        port = listener.getsockname()[1]
        here, home = network.url_of(links.DEFAULT_HOST, port), share and network.home_address()
        link, phones = running.host.link(here), public or (home and network.url_of(home, port))

        def show() -> None:
            output.say(
                Line(f"Serving {store.label}. Keep this window open; Ctrl-C stops.", "heading")
            )
            output.say("Your link to the Host screen; keep it to yourself:")
            print(f"  {link}")
            if public:
                print(f"  {link.replace(here, public, 1)}")
            if phones:
                output.say(f"Phones reach the table at {phones}, each with a link to its seat.")
            elif share:
                output.say("This computer is not on a home network, so phones cannot join yet.")
            else:
                output.say("Only this computer can connect, until you let phones join there.")

        context.answer({"url": here, "link": link, "phones": phones or None}, show)
        sys.stdout.flush()
        if not no_browser:
            once = running.host.link_for_once(here)
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[once], daemon=True).start()
        running.run([listener])


def _listen(host: str, port: int) -> "socket":
    from service import server

    try:
        return server.listen(host, port)
    except server.PortTaken as error:
        free = 0  # which lets the system choose
        for other in range(port + 1, port + 20):
            with suppress(Unusable), server.listen(host, other):
                free = other
                break
        error.hint = (
            "if journal is open already, use the link in its window; "
            f"or else add --port {free}, which is free"
        )
        raise
    except Unusable as error:
        error.hint = "choose a --port from 1024 to 65535"
        raise
