"""Who may use the Host screen: the holder of a secret that lasts as long as the server runs."""

import asyncio
import math
import secrets
import time
from collections.abc import Awaitable, Callable

from journal import Campaign, Store
from service.access import AnyRequest, access_of, refusal

PlayExample = Callable[[Store, str, str], Campaign]  # from a store, a system and a key

_TICKET_LASTS = 120  # seconds, for a browser to start


class Host:
    """The secret, and what the Host screen asks of the program around it."""

    def __init__(self, play_example: PlayExample, share: Callable[[], Awaitable[None]]) -> None:
        self.play_example = play_example
        self.share = share
        self.adding = asyncio.Lock()  # so that a repeated request finds what the first one made
        self._secret = secrets.token_urlsafe(24)
        self._tickets: dict[str, float] = {}  # with the time at which each ends

    def link(self, base: str) -> str:
        return f"{base}/host/enter/{self._secret}"

    def link_for_once(self, base: str) -> str:
        """For a browser's command line, which every user of the computer can read."""
        ticket = secrets.token_urlsafe(24)
        self._tickets[ticket] = time.monotonic() + _TICKET_LASTS
        return f"{base}/host/enter/{ticket}"

    def redeem(self, given: str) -> str:
        """The secret, for a ticket that is still good; otherwise what was given."""
        return self._secret if time.monotonic() < self._tickets.pop(given, -math.inf) else given

    def opens_with(self, secret: str) -> bool:
        return secret.isascii() and secrets.compare_digest(secret, self._secret)


def cookie_name(request: AnyRequest) -> str:
    """Browsers share cookies between ports, and two journals may be open at once."""
    _, port = request.scope["server"] or ("", 0)
    return f"host-{port}"


def is_host(request: AnyRequest) -> bool:
    """Whether this browser may use the Host screen, at /host. Never so under `journal serve`."""
    host: Host | None = request.app.state.host
    return host is not None and host.opens_with(request.cookies.get(cookie_name(request), ""))


def admit(request: AnyRequest, secret: str) -> Host:
    host: Host = request.app.state.host
    access, right = access_of(request), host.opens_with(secret)
    access.spend(host if right else "strangers")  # apart, so that guessing shuts no host out
    if not right:
        raise refusal(
            401,
            "This screen is for whoever started the journal. If that is you, use the link in its "
            "window: each start makes a new one.",
        )
    if request.method == "POST":
        access.refuse_cross_site(request, by_cookie=True)
    return host


async def admitted(request: AnyRequest) -> Host:
    """The dependency that every route of the Host screen has."""
    return admit(request, request.cookies.get(cookie_name(request), ""))
