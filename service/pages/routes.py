"""The web table: a page, and the pieces of it that its script fetches as play goes on."""

from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any

import segno
from litestar import Response, Router, get, post
from litestar.datastructures import Cookie
from litestar.di import Provide
from litestar.params import FromPath, FromQuery, QueryParameter
from litestar.response import Redirect

import projections
from journal import Campaign, Forbidden
from journal.meta.events import HeadMoved
from projections.logbook import log_entry
from projections.recaps.page import stylesheet
from projections.undo_report import undo_report
from service import links
from service.access import AnyRequest, access_of, admitted, cookie_name, refusal
from service.api.routes import Count, Seated, body_of
from service.rendering import render
from service.systems import pages_of

_YEAR = 365 * 24 * 3600
_LOG = 30


def _html(template: str, **values: object) -> Response[Any]:
    return Response(render(template, **values), media_type="text/html")


@get("/", include_in_schema=False, sync_to_thread=False)
def home() -> Response[Any]:
    text = "This is a journal's table. To sit down, open the link that your GM gave you."
    return _html("notice.html", title="Welcome", text=text)


@cache
def _assets() -> dict[str, tuple[str, str]]:
    folder = Path(__file__).parent.with_name("static")
    scripts = {
        path.name: (path.read_text("utf-8"), "text/javascript") for path in folder.glob("*.js")
    }
    return scripts | {
        "table.css": (stylesheet() + (folder / "table.css").read_text("utf-8"), "text/css"),
        "host.css": ((folder / "host.css").read_text("utf-8"), "text/css"),
    }


@get("/static/{name:str}", include_in_schema=False, sync_to_thread=True)
def static(name: FromPath[str]) -> Response[Any]:
    if name not in _assets():
        raise refusal(404, "There is no such file.")
    content, media_type = _assets()[name]
    return Response(content, media_type=media_type)


@get("/join/{token:str}", include_in_schema=False)
async def join(request: AnyRequest, token: FromPath[str]) -> Redirect:
    """Trade a link's token for a cookie, and leave it out of the address bar."""
    access = access_of(request)
    holder = await access.holder(token)
    await holder.run(len)
    secure = access.base_url(request).startswith("https:")
    # Lax, so that the link works from a chat; it still goes with no other site's posts.
    cookie = Cookie(
        cookie_name(holder.campaign),
        value=token,
        max_age=_YEAR,
        httponly=True,
        secure=secure,
        samesite="lax",
    )
    return Redirect(f"/table/{holder.campaign}", status_code=303, cookies=[cookie])


def drawn(template: str, at: int | None, last: int, all: bool, campaign: Campaign) -> str:
    table, log = campaign.status(at), projections.log(campaign, all=all, last=last)[::-1]
    latest = campaign.entry(len(campaign))
    # An undo or rewind is not on the live line, but the table should see why play went back.
    if any(isinstance(event, HeadMoved) for event in latest.events) and log[0].seq < latest.seq:
        log = [log_entry(campaign, latest), *log][:last]
    return render(
        template,
        campaign=campaign,
        viewer=campaign.viewer,
        table=table,
        length=len(campaign),
        past=table.entries < len(campaign),
        log=log,
        log_size=last,
        log_all=all,
        helpers=pages_of(campaign.system).helpers,
    )


@get("/")
async def page(holder: Seated) -> Response[Any]:
    html = await holder.read(partial(drawn, "page.html", None, _LOG, False))
    return Response(html, media_type="text/html")


@get("/board")
async def board(
    holder: Seated,
    at: Count = None,
    last: Annotated[int, QueryParameter(ge=1, le=2000)] = _LOG,
    all: FromQuery[bool] = False,
) -> Response[Any]:
    html = await holder.read(partial(drawn, "board.html", at, last, all))
    return Response(html, media_type="text/html")


@get("/entries/{n:int}")
async def explain(holder: Seated, n: FromPath[int]) -> Response[Any]:
    def read(campaign: Campaign) -> Response[Any]:
        told, header = projections.explain(campaign, n), campaign.entry(n).header
        return _html(
            "explain.html",
            told=told,
            viewer=campaign.viewer,
            header=header,
            scene=campaign.status(n).scene,
        )

    return await holder.read(read, long=True)


@post("/preview", status_code=200)
async def preview(request: AnyRequest, holder: Seated) -> Response[Any]:
    """What a command would do. It is the GM's alone: a preview of a draw would be a peek."""
    command = await body_of(request)

    def rehearse(campaign: Campaign) -> Response[Any]:
        if not campaign.viewer.gm or command.get("type") not in ("rewind", "ruling", "undo"):
            raise Forbidden("Only the GM's rewinds, rulings and undos have a preview.")
        length, entry = len(campaign), campaign.do(command)
        lines = [*log_entry(campaign, entry).lines, *undo_report(campaign, entry)]
        return _html("preview.html", lines=lines, command=command, length=length)

    return await holder.read(rehearse)


@post("/link", status_code=200)
async def link(request: AnyRequest, holder: Seated) -> Response[Any]:
    seat, base = (
        str((await body_of(request)).get("seat"))[:400],
        access_of(request).base_url(request),
    )

    def mint(campaign: Campaign) -> Response[Any]:
        address = links.invitation(campaign, seat, base)["link"]
        code = segno.make(address, error="m").svg_data_uri(scale=6, light="#fff")
        return _html(
            "link.html",
            seat=seat,
            link=address,
            code=code,
            local="//127." in base or "//localhost" in base,
        )

    return await holder.run(mint)


router = Router(
    "/table/{campaign_id:str}",
    route_handlers=[page, board, explain, preview, link],
    dependencies={"holder": Provide(admitted)},
    include_in_schema=False,
)
