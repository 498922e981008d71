"""How a player is told that it is their turn: the choices of one browser, and their id in the chat."""

from typing import Any

from litestar import Response, get, post
from msgspec import Struct

from journal import Campaign
from service.access import AnyRequest, form_of
from service.api.replies import Seated
from service.channel import settings
from service.rendering import render


class Mention(Struct):
    id: str


@get("/alerts")
async def panel(holder: Seated) -> Response[Any]:
    def draw(campaign: Campaign) -> str:
        store = holder.hub.store
        channel = settings.channels(store).get(campaign.id)
        pings = channel.service if channel and "turns" in channel.posts else None
        return render(
            "alerts.html",
            service=pings,
            mention=settings.mentions(store, campaign).get(holder.seat, ""),
        )

    return Response(await holder.read(draw), media_type="text/html")


@post("/mention", status_code=200)
async def mention(request: AnyRequest, holder: Seated) -> dict[str, str]:
    given = await form_of(request, Mention)

    def keep(campaign: Campaign) -> str:
        seat = next(seat for seat in campaign.seats() if seat.id == holder.seat)
        return settings.set_mention(holder.hub.store, campaign, seat, given.id)

    return {"id": await holder.run(keep)}


@get("/manifest.json")
async def manifest(holder: Seated) -> Response[Any]:
    """Not "standalone": an iPhone would then open the table without the seat's cookie."""
    name, start = await holder.read(lambda campaign: campaign.name), f"/table/{holder.campaign}"
    icons = [{"src": "/static/icons/table.png", "sizes": "512x512", "type": "image/png"}]
    described = {
        "name": name,
        "start_url": start,
        "scope": start,
        "display": "minimal-ui",
        "icons": icons,
    }
    return Response(described, media_type="application/manifest+json")
