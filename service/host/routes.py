"""The Host screen's routes. Each post answers with where to go next, or with what to show."""

import asyncio
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import msgspec
from litestar import Response, Router, get, post
from litestar.di import Provide
from litestar.exceptions import HTTPException, InternalServerException
from litestar.params import FromPath
from litestar.response import Redirect, Stream

from journal import SYSTEMS, NotFound, Refused, backups
from journal.systems import rules_of
from journal.text import counted
from projections.wording.restores import dropped
from service import links
from service.access import AnyRequest, access_of, cookie_name, form_of, refusal
from service.channel import settings
from service.host import access as host_access
from service.host import campaigns, channel_routes, tunnel
from service.host.access import Hosting
from service.host.imports import import_upload
from service.host.sharing import Sharing
from service.rendering import render

LARGEST_UPLOAD = 2 * 2**30


class Wanted(msgspec.Struct):
    """A new campaign or an example. Sent again with the same key, it is the same one."""

    key: Annotated[str, msgspec.Meta(pattern=r"^[0-9A-Za-z_-]{1,64}\Z")]
    system: str = ""
    name: str = ""
    options: dict[str, str] = {}


class Named(msgspec.Struct):
    name: str = ""
    agreed: str = ""


async def lead_host_home(request: AnyRequest) -> Redirect | None:
    return Redirect("/host", status_code=303) if host_access.is_host(request) else None


@get("/host/enter/{secret:str}", include_in_schema=False)
async def enter(request: AnyRequest, secret: FromPath[str]) -> Redirect:
    """Trade the link's secret for a cookie, and leave it out of the address bar."""
    secret = request.app.state.host.redeem(secret)
    try:
        await host_access.admit(request, secret)
    except HTTPException:
        if not host_access.is_host(request):  # such as a browser that asks for its used link again
            raise
        return Redirect("/host", status_code=303)
    cookie = access_of(request).cookie(request, host_access.cookie_name(request), secret)
    return Redirect("/host", status_code=303, cookies=[cookie])


@get("/")
async def page(request: AnyRequest, host: Hosting) -> Response[Any]:
    access = access_of(request)
    listing = await access.hub.in_thread(lambda: campaigns.listing(access.hub.store))
    html = render(
        "host/page.html",
        listing=listing,
        systems=[rules_of(name) for name in SYSTEMS],
        starters={name: campaigns.starters_of(name) for name in SYSTEMS},
        phones=access.phones(request),
        public=access.given_url is not None,
        at_home=access.network.url(),
        sharing=host.sharing,
        programs=tunnel.PROGRAMS,
        installed=tunnel.installed(),
        channels=await access.hub.in_thread(lambda: channel_routes.states(access.hub.store)),
        kinds=settings.KINDS,
        keeper=host.keeper,
        backups=backups.kept(access.hub.store.path) if access.hub.store.path else [],
        new_key=lambda: secrets.token_hex(12),
        counted=counted,
    )
    return Response(html, media_type="text/html")


@post("/campaigns", status_code=200)
async def start(request: AnyRequest, host: Hosting) -> Response[Any]:
    wanted, hub = await form_of(request, Wanted), access_of(request).hub
    async with host.adding:
        made = await hub.in_thread(
            lambda: campaigns.start(
                hub.store, wanted.name, wanted.system, wanted.options, wanted.key
            )
        )
    return await _seated_as_gm(request, made.id)


@post("/examples", status_code=200)
async def example(request: AnyRequest, host: Hosting) -> Response[Any]:
    wanted, hub = await form_of(request, Wanted), access_of(request).hub
    async with host.adding:
        made = await hub.in_thread(
            lambda: campaigns.example(hub.store, host.play_example, wanted.system, wanted.key)
        )
    return await _seated_as_gm(request, made.id)


@post("/campaigns/{campaign_id:str}/open", status_code=200)
async def open_campaign(
    request: AnyRequest, host: Hosting, campaign_id: FromPath[str]
) -> Response[Any]:
    hub = access_of(request).hub
    if not await hub.in_thread(lambda: campaign_id in hub.store):
        raise NotFound("That campaign is not here any more.", hint="reload this page")
    return await _seated_as_gm(request, campaign_id)


@post("/campaigns/{campaign_id:str}/rehearse", status_code=200)
async def rehearse(request: AnyRequest, host: Hosting, campaign_id: FromPath[str]) -> Response[Any]:
    wanted, hub = await form_of(request, Wanted), access_of(request).hub
    if not await hub.in_thread(lambda: campaign_id in hub.store):
        raise NotFound("That campaign is not here any more.", hint="reload this page")
    async with host.adding:
        made = await hub.run_apart(
            campaign_id, lambda real: hub.store.rehearse(real, key=wanted.key)
        )
    return await _seated_as_gm(request, made.id)


@post("/campaigns/{campaign_id:str}/remove", status_code=200)
async def remove(request: AnyRequest, host: Hosting, campaign_id: FromPath[str]) -> dict[str, str]:
    hub = access_of(request).hub
    await hub.run(campaign_id, lambda campaign: campaigns.remove(hub.store, campaign))
    return {"go": "/host"}


@post("/import", status_code=200, request_max_body_size=LARGEST_UPLOAD)
async def upload(request: AnyRequest, host: Hosting) -> dict[str, Any]:
    """The body is the file itself."""
    hub = access_of(request).hub
    with _scratch() as path:
        with path.open("wb") as file:
            try:
                async for chunk in request.stream():
                    await asyncio.to_thread(file.write, chunk)
            except InternalServerException:  # Litestar's word for a sender who has left
                raise refusal(400, "The file did not arrive whole.") from None
        async with host.adding:
            outcomes = await hub.in_thread(lambda: import_upload(hub.store, path))
    return {"outcomes": [outcome._asdict() for outcome in outcomes]}


@post("/backup", status_code=200)
async def backup(request: AnyRequest, host: Hosting) -> Stream:
    hub = access_of(request).hub
    if not await hub.in_thread(hub.store.campaigns):
        raise Refused("There is nothing to back up yet.", hint="start a campaign first")
    with ExitStack() as stack:
        path = stack.enter_context(_scratch())
        await hub.in_thread(lambda: hub.store.backup(path))
        file = stack.enter_context(path.open("rb"))
        until_sent = stack.pop_all()

    def chunks() -> Iterator[bytes]:
        with until_sent:
            while chunk := file.read(2**20):
                yield chunk

    name = f"backup-{datetime.now():%Y-%m-%d-%H%M}.journal"
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        "Content-Length": str(path.stat().st_size),
    }
    return Stream(chunks(), media_type="application/octet-stream", headers=headers)


def _sharing(host: host_access.Host) -> Sharing:
    if host.sharing is None:
        raise Refused("This server's address is set where it is started.")
    return host.sharing


@post("/share", status_code=200)
async def share(request: AnyRequest, host: Hosting) -> dict[str, Any]:
    await _sharing(host).start_at_home()
    return access_of(request).phones(request)._asdict()


@post("/unshare", status_code=200)
async def unshare(host: Hosting) -> dict[str, Any]:
    _sharing(host).stop_at_home()
    return {}


@post("/tunnel", status_code=200)
async def start_tunnel(request: AnyRequest, host: Hosting) -> dict[str, Any]:
    _sharing(host).start_tunnel(tunnel.chosen((await form_of(request, Named)).name))
    return {}


@post("/untunnel", status_code=200)
async def stop_tunnel(host: Hosting) -> dict[str, Any]:
    await _sharing(host).stop_tunnel()
    return {}


@post("/restore", status_code=200)
async def restore(request: AnyRequest, host: Hosting) -> dict[str, Any]:
    """The first post only asks. The second repeats what it was told, in case play has gone on since."""
    hub, wanted = access_of(request).hub, await form_of(request, Named)
    kept = backups.kept(hub.store.path) if hub.store.path else []
    if not (path := next((each.path for each in kept if each.path.name == wanted.name), None)):
        raise NotFound("That backup is not here any more.", hint="reload this page")
    told = " ".join(dropped(await hub.in_thread(lambda: hub.store.dropped_by(path))))
    if wanted.agreed != told:
        return {"ask": told}
    async with host.adding:
        old = await hub.in_thread(lambda: hub.store.go_back_to(path))
    hub.announce()
    return {
        "outcomes": [
            {"good": True, "text": f"It is restored. What was there is kept as {old.name}."}
        ]
    }


async def _seated_as_gm(request: AnyRequest, campaign_id: str) -> Response[Any]:
    """Send the browser to the table, with a GM's cookie unless it has one that still works."""
    access, name = access_of(request), cookie_name(campaign_id)
    onward = {"go": f"/table/{campaign_id}"}
    with suppress(HTTPException):
        holder = await access.holder(request.cookies.get(name, ""))
        if holder.campaign == campaign_id and await holder.read(lambda seen: seen.viewer.gm):
            return Response(onward)
    invitation = await access.hub.run(campaign_id, lambda whole: links.gm_invitation(whole, ""))
    return Response(onward, cookies=[access.cookie(request, name, invitation["token"])])


@contextmanager
def _scratch() -> Iterator[Path]:
    """A file's name, in a private folder that is cleared away afterwards."""
    try:
        with TemporaryDirectory(prefix="journal-", ignore_cleanup_errors=True) as folder:
            yield Path(folder, "file")
    except OSError as error:
        raise refusal(507, f"This computer could not hold the file: {error.strerror}.") from None


router = Router(
    "/host",
    route_handlers=[
        page,
        start,
        example,
        open_campaign,
        rehearse,
        remove,
        upload,
        backup,
        restore,
        share,
        unshare,
        start_tunnel,
        stop_tunnel,
        channel_routes.test,
        channel_routes.unset,
    ],
    dependencies={"host": Provide(host_access.admitted)},
    include_in_schema=False,
)
