"""Who may use the Host screen: the holder of this run's secret, or of a link that the store keeps."""

import asyncio
import math
import secrets
import time
from collections.abc import Callable
from hashlib import sha256

from litestar.di import NamedDependency
from litestar.params import SkipValidation

from journal import Campaign, Store
from service import links
from service.access import AnyRequest, access_of, refusal
from service.host.sharing import Sharing
from service.live.keeper import Keeper

PlayExample = Callable[[Store, str, str], Campaign]  # from a store, a system and a key

_TICKET_LASTS = 120  # seconds, for a browser to start


class Host:
    """The secret, and what the Host screen asks of the program around it."""

    def __init__(
        self,
        play_example: PlayExample,
        store: Store,
        sharing: Sharing | None,
        keeper: Keeper | None,
    ) -> None:
        """Without `sharing`, the server stays up, and its links last."""
        self.play_example, self.sharing, self.keeper = play_example, sharing, keeper
        self._store = store
        self._lasting: list[str] = []  # the hashes, as last read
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

    def read_links(self) -> None:
        self._lasting = [] if self.sharing else links.host_hashes(self._store)

    def opens_with(self, secret: str) -> bool:
        return secret.isascii() and (
            secrets.compare_digest(secret, self._secret)
            or sha256(secret.encode()).hexdigest() in self._lasting
        )


def cookie_name(request: AnyRequest) -> str:
    """Browsers share cookies between ports, and two journals may be open at once."""
    _, port = request.scope["server"] or ("", 0)
    return f"host-{port}"


def is_host(request: AnyRequest) -> bool:
    """Whether this browser may use the Host screen, at /host."""
    host: Host | None = request.app.state.host
    return host is not None and host.opens_with(request.cookies.get(cookie_name(request), ""))


async def admit(request: AnyRequest, secret: str) -> Host:
    host, access = request.app.state.host, access_of(request)
    assert isinstance(host, Host)
    if secret and not host.sharing:  # a link may have been made or ended just now
        await access.hub.in_thread(host.read_links)
    if not host.opens_with(secret):
        way = (
            "use the link in its window: each start makes a new one"
            if host.sharing
            else "get a link with `journal host-link` on the server"
        )
        raise refusal(
            401, f"This screen is for whoever started the journal. If that is you, {way}."
        )
    access.spend(host)
    if request.method == "POST":
        access.refuse_cross_site(request, by_cookie=True)
    return host


async def admitted(request: AnyRequest) -> Host:
    """The dependency that every route of the Host screen has."""
    return await admit(request, request.cookies.get(cookie_name(request), ""))


Hosting = NamedDependency[SkipValidation[Host]]
