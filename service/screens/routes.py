"""The routes under /table/{id}: whole screens, the fragments of one that changed, and presses."""

import gzip
import json
from functools import partial
from typing import Annotated, Any, TypeVar

import msgspec
import segno
from litestar import Response, Router, get, post
from litestar.di import Provide
from litestar.params import HeaderParameter, QueryParameter
from litestar.response import Stream

from journal import Campaign, Forbidden, Refused, Unusable
from service import links
from service.access import AnyRequest, SeatHolder, access_of, admitted
from service.api.replies import Seated, Short, body_of
from service.forms import presses
from service.host import is_host
from service.live import witness
from service.live.streams import following
from service.rendering import render
from service.screens import alerts, forecast
from service.screens.entrance import home as home
from service.screens.entrance import join as join
from service.screens.entrance import static as static
from service.screens.entrance import verifier as verifier
from service.screens.open_screen import Look, OpenScreen
from service.screens.story import search

T = TypeVar("T")

_WORTH_PACKING = 500  # bytes


async def _body(request: AnyRequest, kind: type[T]) -> T:
    try:
        return msgspec.convert(await body_of(request), kind)
    except msgspec.ValidationError:
        raise Unusable("The page sent something that cannot be read.", hint="reload it") from None


async def _page(request: AnyRequest, holder: SeatHolder, name: str) -> Response[Any]:
    screen = OpenScreen(holder.hub, Look(name, request.url.query), host=is_host(request))

    def draw(campaign: Campaign) -> str:
        title, fragments = screen.draw(campaign)
        versions = json.dumps(fragments.versions())
        return render(
            "page.html", campaign=campaign, title=title, app=fragments.whole(), versions=versions
        )

    return Response(await holder.read(draw, long=screen.takes_long), media_type="text/html")


@get("/")
async def table(request: AnyRequest, holder: Seated) -> Response[Any]:
    return await _page(request, holder, "table")


@get(["/cast", "/story", "/record", "/rules"])
async def other_screen(request: AnyRequest, holder: Seated) -> Response[Any]:
    return await _page(request, holder, request.url.path.rstrip("/").rpartition("/")[2])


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
    screen = OpenScreen(holder.hub, await _body(request, Look), host=is_host(request))
    return await holder.read(lambda c: _packed(request, screen.update(c)), long=screen.takes_long)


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

    def record(campaign: Campaign) -> tuple[presses.Answer, int]:
        try:
            return presses.record(campaign, press, key), 200
        except (Refused, Unusable) as error:
            status = (
                403 if isinstance(error, Forbidden) else 409 if isinstance(error, Refused) else 400
            )
            return presses.refused(campaign, error), status

    answer, status = await holder.run(record)
    if answer.entries:
        holder.hub.announce({holder.campaign: answer.entries})  # sooner than the store would tell
    return Response(answer, status_code=status)


@post("/outcome", status_code=200)
async def outcome(request: AnyRequest, holder: Seated) -> Response[Any]:
    inquiry = await _body(request, presses.Inquiry)
    await holder.run(len)  # the move itself may still be waiting for its turn
    return Response(await holder.read(lambda c: presses.outcome(c, inquiry), long=True))


@get("/titles")
async def titles(holder: Seated, typed: Short = None) -> Response[Any]:
    return Response(await holder.read(lambda campaign: search.titles(campaign, typed or "")))


@post("/live", status_code=200, media_type="text/event-stream")
async def stream(request: AnyRequest, holder: Seated) -> Stream:
    """A POST, since some tunnels hold back the stream of a GET."""
    look = await _body(request, Look)
    screen = OpenScreen(holder.hub, look, host=is_host(request))
    sweep = partial(holder.hub.sweeper.look_through, holder.campaign)
    return await following(access_of(request), holder, screen.push, sweep, in_view=not look.hidden)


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
        alerts.panel,
        alerts.mention,
        alerts.manifest,
        forecast.latest,
        forecast.start,
        forecast.stop,
    ],
    dependencies={"holder": Provide(admitted)},
    include_in_schema=False,
)
