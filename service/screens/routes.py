"""The routes under /table/{id}: whole screens, the fragments of one that changed, and presses."""

import gzip
import json
from contextlib import suppress
from datetime import tzinfo
from typing import Annotated, Any, TypeVar
from urllib.parse import parse_qsl

import msgspec
import segno
from litestar import Response, Router, get, post
from litestar.di import Provide
from litestar.params import HeaderParameter, QueryParameter
from litestar.response import Stream
from msgspec import Struct

from journal import Campaign, Forbidden, Refused, Unusable
from journal.text import printable
from projections.wording import times
from service import links
from service.access import AnyRequest, SeatHolder, access_of, admitted, refusal
from service.api.replies import Seated, Short, body_of
from service.forms import presses
from service.host import is_host
from service.live import news, witness
from service.rendering import render
from service.screens import drawing, forecast
from service.screens.entrance import home as home
from service.screens.entrance import join as join
from service.screens.entrance import static as static
from service.screens.entrance import verifier as verifier
from service.screens.screen_context import ScreenContext
from service.screens.story import search

T = TypeVar("T")

_WORTH_PACKING = 500  # bytes


class Look(Struct):
    """What a page shows, and what it has."""

    screen: str
    query: str = ""
    have: list[str] = []  # the versions of its fragments
    drafts: dict[str, dict[str, list[str]]] = {}  # by form, what has been entered
    zone: str | None = None
    kept: str | None = None  # the browser's receipt


def _query(text: str) -> list[tuple[str, str]]:
    return [
        (name, printable(value)) for name, value in parse_qsl(text[:8000], keep_blank_values=True)
    ]


def _zone(name: str | None) -> tzinfo | None:
    with suppress(Unusable):  # a browser may know a zone that this computer does not
        return times.zone_named(name)
    return None


async def _body(request: AnyRequest, kind: type[T]) -> T:
    try:
        return msgspec.convert(await body_of(request), kind)
    except msgspec.ValidationError:
        raise Unusable("The page sent something that cannot be read.", hint="reload it") from None


async def _page(
    request: AnyRequest,
    holder: SeatHolder,
    screen: str,
    query: list[tuple[str, str]],
) -> Response[Any]:
    host = is_host(request)

    def draw(campaign: Campaign) -> str:
        title, fragments = drawing.draw(
            ScreenContext(campaign, screen, query, host=host, long_reads=holder.hub.long_reads)
        )
        return render(
            "page.html",
            campaign=campaign,
            title=title,
            app=fragments.whole(),
            versions=json.dumps(fragments.versions()),
        )

    return Response(
        await holder.read(draw, long=drawing.may_take_long(screen, query)), media_type="text/html"
    )


@get("/")
async def table(request: AnyRequest, holder: Seated) -> Response[Any]:
    return await _page(request, holder, "table", _query(request.url.query))


@get(["/cast", "/story", "/record", "/rules"])
async def other_screen(request: AnyRequest, holder: Seated) -> Response[Any]:
    screen = request.url.path.rstrip("/").rpartition("/")[2]
    return await _page(request, holder, screen, _query(request.url.query))


def _packed(request: AnyRequest, value: object) -> Response[Any]:
    """Cards are much the same markup over and over, so a deal packs to a tenth of its size.

    It is called in the reading's thread. Litestar's middleware would pack on the event loop.
    """
    body, headers = msgspec.json.encode(value), {"Vary": "Accept-Encoding"}
    if len(body) >= _WORTH_PACKING and "gzip" in request.headers.get("accept-encoding", ""):
        body, headers = gzip.compress(body, 6, mtime=0), headers | {"Content-Encoding": "gzip"}
    return Response(body, media_type="application/json", headers=headers)


@post("/fragments", status_code=200)
async def fragments(request: AnyRequest, holder: Seated) -> Response[Any]:
    look, host = await _body(request, Look), is_host(request)
    query = _query(look.query)
    drafts = {
        id: {name: [*map(printable, texts)] for name, texts in draft.items()}
        for id, draft in look.drafts.items()
    }

    def draw(campaign: Campaign) -> Response[Any]:
        title, drawn = drawing.draw(
            ScreenContext(
                campaign, look.screen, query, drafts, _zone(look.zone), host, holder.hub.long_reads
            )
        )
        return _packed(
            request,
            {
                "title": title,
                "receipt": campaign.receipt(),
                "witness": witness.evidence(campaign, look.kept),
                "damaged": holder.hub.sweeper.damage_in(holder.campaign),
                "fragments": drawn.changed(set(look.have)),
            },
        )

    return await holder.read(draw, long=drawing.may_take_long(look.screen, query))


@get("/rows")
async def rows(
    request: AnyRequest, holder: Seated, after: Annotated[int, QueryParameter(ge=0, le=2**53)]
) -> Response[Any]:
    return await holder.read(lambda c: _packed(request, witness.rows(c, after)), long=True)


@post("/moves", status_code=200)
async def move(
    request: AnyRequest,
    holder: Seated,
    key: Annotated[str | None, HeaderParameter(name="Idempotency-Key")] = None,
) -> Response[Any]:
    press = await _body(request, presses.Press)

    def record(campaign: Campaign) -> Response[Any]:
        try:
            return Response(presses.record(campaign, press, key))
        except (Refused, Unusable) as error:
            status = (
                403 if isinstance(error, Forbidden) else 409 if isinstance(error, Refused) else 400
            )
            return Response(presses.refused(campaign, error), status_code=status)

    return await holder.run(record)


@post("/outcome", status_code=200)
async def outcome(request: AnyRequest, holder: Seated) -> Response[Any]:
    inquiry = await _body(request, presses.Inquiry)
    await holder.run(len)  # the move itself may still be waiting for its turn
    return Response(await holder.read(lambda c: presses.outcome(c, inquiry), long=True))


@get("/titles")
async def titles(holder: Seated, typed: Short = None) -> Response[Any]:
    return Response(await holder.read(lambda campaign: search.titles(campaign, typed or "")))


@get("/news", media_type="text/event-stream")
async def stream(request: AnyRequest, holder: Seated) -> Stream:
    access = access_of(request)
    await holder.run(len)
    if access.streams[holder] >= access.limits.streams:
        raise refusal(429, "This seat has too many streams open. Close a tab.", Retry_After="5")
    return Stream(
        news.receipts(access, holder),
        media_type="text/event-stream",
        headers={"X-Accel-Buffering": "no"},
    )


@post("/link", status_code=200)
async def link(request: AnyRequest, holder: Seated) -> Response[Any]:
    seat, phones = (
        str((await body_of(request)).get("seat"))[:400],
        access_of(request).phones(request),
    )
    host = is_host(request)

    def mint(campaign: Campaign) -> str:
        address = links.invitation(campaign, seat, phones.base)["link"]
        code = segno.make(address, error="m").svg_data_uri(scale=6, light="#fff")
        return render(
            "link.html", seat=seat, link=address, code=code, reachable=phones.reachable, host=host
        )

    return Response(await holder.run(mint), media_type="text/html")


router = Router(
    "/table/{campaign_id:str}",
    route_handlers=[
        table,
        other_screen,
        fragments,
        rows,
        move,
        outcome,
        titles,
        stream,
        link,
        forecast.latest,
        forecast.start,
        forecast.stop,
    ],
    dependencies={"holder": Provide(admitted)},
    include_in_schema=False,
)
