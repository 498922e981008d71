"""Who is asking, and whether they may: seats, cross-site posts, and floods."""

import time
from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit

import msgspec
from cachetools import LRUCache
from litestar import Request
from litestar.connection import ASGIConnection
from litestar.datastructures import Cookie
from litestar.exceptions import HTTPException

from journal import Campaign, Store, Unusable
from journal.meta.tokens import mark_of
from service.live.cache import SharedCache
from service.live.hub import Hub
from service.network import Network, is_local, url_of

T = TypeVar("T")
AnyRequest = Request[Any, Any, Any]
Connection = ASGIConnection[Any, Any, Any, Any]

_MOST_COUNTED = 50_000  # seats and strangers
_YEAR = 365 * 24 * 3600
# No other site's form can send these, and no other site's script may without asking first.
_NOT_FROM_FORMS = ("application/json", "application/octet-stream")
_marks = SharedCache[str](10_000)  # of seats, by their entries' receipts


class Limits(NamedTuple):
    """For one seat, and for the requests without one from one address."""

    burst: int = 200  # requests at once
    per_second: float = 20
    streams: int = 12


class Phones(NamedTuple):
    base: str  # what players' links begin with
    reachable: bool  # if not, those links work on this computer only


def refusal(status: int, detail: str, **headers: str) -> HTTPException:
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return HTTPException(status_code=status, detail=detail, headers=named)


def no_seat() -> HTTPException:
    detail = "This needs a seat, and your link opens none here. Ask the GM for a new link."
    return refusal(401, detail, WWW_Authenticate="Bearer")


def cookie_name(campaign_id: str) -> str:
    return f"seat-{campaign_id}"


class SeatHolder(NamedTuple):
    """The holder of a token. Each piece of work checks afresh that the seat still stands."""

    hub: Hub
    campaign: str
    seat: int
    mark: str  # in a store that was put back, another seat may have the same number

    async def run(self, work: Callable[[Campaign], T]) -> T:
        return await self.hub.run(self.campaign, lambda whole: work(self.view(whole)))

    async def read(self, work: Callable[[Campaign], T], *, long: bool = False) -> T:
        """Work that only reads, and sees one moment of the journal throughout."""
        run = self.hub.run_apart if long else partial(self.hub.run, reads=True)
        return await run(self.campaign, lambda whole: work(self.view(whole)))

    def view(self, whole: Campaign) -> Campaign:
        with whole.trial():
            for seat in whole.seats():
                if seat.id == self.seat and _mark(whole, seat.id) == self.mark:
                    return whole.seen_by(seat.viewer)
        raise no_seat()


def _mark(whole: Campaign, seat: int) -> str:
    receipt = whole.receipt(seat)
    return _marks.get(receipt) or _marks.put(receipt, mark_of(whole.entry(seat)))


def _seat_of(store: Store, token: str) -> tuple[str, int, str] | None:
    if found := store.seat_of(token):
        campaign_id, seat = found
        mark = _mark(store.campaign(campaign_id), seat)
        if store.seat_of(token) == found:  # or the store was put back between the two readings
            return campaign_id, seat, mark
    return None


class Access:
    """Finds the seat behind a request, and holds it to its limits."""

    def __init__(
        self, hub: Hub, public_url: str | None, limits: Limits, network: Network | None = None
    ) -> None:
        self.network = network or Network()
        self.hub = hub
        self.given_url = public_url
        self.limits = limits
        self.streams = Counter[SeatHolder]()
        self._guests: dict[str, SeatHolder] = {}  # a token never changes hands
        self._credit = LRUCache[Hashable, tuple[float, float]](_MOST_COUNTED)

    @property
    def public_url(self) -> str | None:
        return self.network.tunnel_url() or self.given_url

    def players_address(self) -> str:
        """As well as it is known without a request."""
        return self.public_url or self.network.url() or url_of(*self.network.listening[0])

    def base_url(self, request: AnyRequest) -> str:
        return self.public_url or str(request.base_url).rstrip("/")

    def phones(self, request: AnyRequest) -> Phones:
        """Where phones find the table. An address that is known to work beats our own guess."""
        base = self.base_url(request)
        if not is_local(base) or self.network.tunnel_url():
            return Phones(base, True)
        shared = None if self.public_url else self.network.url()
        return Phones(shared or base, shared is not None)

    def cookie(self, request: AnyRequest, name: str, secret: str) -> Cookie:
        # A browser at home may skip the proxy, and would keep no secure cookie from there.
        proxied = any(header.startswith(("x-forwarded", "forwarded")) for header in request.headers)
        hosted = request.app.state.host is not None
        is_public = request.headers.get("host") == urlsplit(self.public_url or "").netloc
        direct = hosted and not (proxied or is_public)
        secure = self.base_url(request).startswith("https:") and not direct
        # Lax, so that a link works from a chat; it still goes with no other site's posts.
        return Cookie(
            name, value=secret, max_age=_YEAR, httponly=True, secure=secure, samesite="lax"
        )

    async def holder(self, token: str) -> SeatHolder:
        if token not in self._guests:
            found = (
                await self.hub.in_thread(lambda: _seat_of(self.hub.store, token)) if token else None
            )
            if found is None:
                raise no_seat()
            self._guests[token] = SeatHolder(self.hub, *found)
        self.spend(self._guests[token])
        return self._guests[token]

    async def admit(self, request: AnyRequest, campaign_id: str) -> SeatHolder:
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        by_cookie = scheme.lower() != "bearer"
        holder = await self.holder(
            request.cookies.get(cookie_name(campaign_id), "") if by_cookie else bearer.strip()
        )
        if request.method == "POST":
            self.refuse_cross_site(request, by_cookie)
        if holder.campaign != campaign_id:
            await holder.run(len)  # a revoked seat learns nothing
            if await self.hub.in_thread(lambda: campaign_id in self.hub.store):
                raise refusal(403, "Your seat is at another campaign's table.")
            raise refusal(404, "There is no such campaign.")
        return holder

    def refuse_cross_site(self, request: AnyRequest, by_cookie: bool) -> None:
        origin, site = request.headers.get("origin"), request.headers.get("sec-fetch-site")
        ours = (request.headers.get("host"), urlsplit(self.public_url or "").netloc or None)
        foreign = origin is not None and origin.partition("://")[2] not in ours
        form = by_cookie and request.content_type[0] not in _NOT_FROM_FORMS
        if foreign or form or site not in (None, "same-origin", "none"):
            raise refusal(403, "Posts from other sites are refused.")

    def count_stranger(self, connection: Connection) -> None:
        """Once for each request that holds no token which is known to be good."""
        bearer = connection.headers.get("authorization", "").partition(" ")[2].strip()
        known = self._guests.keys() & {bearer, *connection.cookies.values()}
        if not (known or connection.state.get("counted")):
            connection.state.counted = True
            self.spend(connection.client and connection.client.host)

    def spend(self, holder: Hashable) -> None:
        now, limits = time.monotonic(), self.limits
        credit, since = self._credit.get(holder, (limits.burst, now))
        credit = min(limits.burst, credit + (now - since) * limits.per_second)
        self._credit[holder] = (credit - (credit >= 1), now)
        if credit < 1:
            raise refusal(429, "Too many requests. Wait a moment.", Retry_After="1")


def access_of(request: AnyRequest) -> Access:
    access: Access = request.app.state.access
    return access


async def admitted(request: AnyRequest) -> SeatHolder:
    """The dependency that every route under a campaign has."""
    return await access_of(request).admit(request, request.path_params["campaign_id"])


async def limit_strangers(connection: Connection, handler: object) -> None:
    """A proxy that names no client makes all of them look like loopback.

    There a route with a token counts only its failures, so that a flood shuts no player out.
    """
    address = connection.client.host if connection.client else ""
    takes_a_token = connection.scope["path"].startswith(
        ("/api/", "/table/", "/join/", "/host", "/static/")
    )
    if not (takes_a_token and is_local(url_of(address, 80))):
        connection.app.state.access.count_stranger(connection)


async def form_of(request: AnyRequest, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.body(), type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        raise Unusable("The form did not arrive whole.", hint="reload this page") from None
