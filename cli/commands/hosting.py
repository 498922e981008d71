"""`journal open`: the server with its Host screen, for a GM who wants no terminal."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from cli import output
from cli.arguments import argument, option
from cli.commands.serving import PublicUrl, public_address
from cli.context import context_of
from cli.verb import Verbs
from journal import Unusable
from projections.wording.lines import Line
from service import links

if TYPE_CHECKING:
    from socket import socket

verbs = Verbs("The web table", "web")

_EVERY_ADDRESS = "0.0.0.0"


@verbs.runs("open")
def open_host_screen(
    ctx: typer.Context,
    share: Annotated[bool, option("--share", None, "Let phones on this network join.")] = False,
    port: Annotated[int, option("--port", "P", f"Else {links.DEFAULT_PORT}.")] = links.DEFAULT_PORT,
    no_browser: Annotated[bool, option("--no-browser", None, "Only print the link.")] = False,
    public_url: PublicUrl = None,
    through_a_tunnel: Annotated[
        bool, option("--tunnel", None, "Reach players elsewhere too.")
    ] = False,
    program: Annotated[
        str | None,
        argument("[tailscale|cloudflare]", "After --tunnel; else the one that is installed."),
    ] = None,
) -> None:
    """Open the Host screen in your browser: start campaigns and play them there."""
    import threading
    import webbrowser

    from cli.demo import play_example
    from service import network, server
    from service.host import tunnel

    context, public = context_of(ctx), public_address(public_url)
    context.require_gm("host the table")
    if program and not through_a_tunnel:
        raise Unusable(
            f"`open` does not take {program[:40]!r}.",
            hint="a tunnel's name goes after --tunnel, and a journal's after -j",
        )
    chosen = tunnel.chosen(program) if through_a_tunnel else None
    store = context.open(create=True)
    with _listen(_EVERY_ADDRESS if share else links.DEFAULT_HOST, port) as listener:
        running = server.Server(store, public, play_example=play_example, tunnel=chosen)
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
            if chosen:
                output.say(f"Starting {chosen.title}. {chosen.note}")
            elif phones:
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
        if not context.options.json:
            running.sharing.on_open = lambda url: print(
                f"Players anywhere reach the table at {url}, each with a link to their seat.",
                flush=True,
            )
        running.run([listener])


def _listen(host: str, port: int) -> "socket":
    from service import network

    try:
        return network.listen(host, port)
    except network.PortTaken as error:
        free = 0  # which lets the system choose
        for other in range(port + 1, port + 20):
            with suppress(Unusable), network.listen(host, other):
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
