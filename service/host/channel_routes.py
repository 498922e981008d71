"""The Host screen's part in a campaign's chat channel. No seat can make the server call an address."""

from typing import Any, NamedTuple

from litestar import post
from litestar.params import FromPath
from msgspec import Struct

from journal import NotFound, Refused, Store
from service.access import AnyRequest, access_of, form_of
from service.channel import settings, webhooks
from service.host.access import Hosting


class State(NamedTuple):
    channel: settings.Channel
    progress: settings.Progress


class Given(Struct):
    """An empty address keeps the present one. A kind of post is "on", or is left out."""

    url: str = ""
    turns: str = ""
    rounds: str = ""
    recaps: str = ""


def states(store: Store) -> dict[str, State]:
    return {
        id: State(channel, settings.progress_of(store, id)[0])
        for id, channel in settings.channels(store).items()
    }


@post("/campaigns/{campaign_id:str}/channel", status_code=200)
async def test(request: AnyRequest, host: Hosting, campaign_id: FromPath[str]) -> dict[str, Any]:
    """An address is kept only once it has worked."""
    hub, given = access_of(request).hub, await form_of(request, Given)
    if not await hub.in_thread(lambda: campaign_id in hub.store):
        raise NotFound("That campaign is not here any more.", hint="reload this page")
    old = (await hub.in_thread(lambda: settings.channels(hub.store))).get(campaign_id)
    kinds = [kind for kind in settings.KINDS if getattr(given, kind)]
    channel = settings.channel_at(given.url or (old.url if old else ""), kinds)
    if trouble := await webhooks.test(
        channel, await hub.run(campaign_id, lambda whole: whole.name)
    ):
        raise Refused(trouble)
    await hub.run(campaign_id, lambda whole: settings.set_channel(hub.store, whole, channel))
    return {
        "outcomes": [{"good": True, "text": "It works. Look for the greeting in your channel."}]
    }


@post("/campaigns/{campaign_id:str}/unchannel", status_code=200)
async def unset(request: AnyRequest, host: Hosting, campaign_id: FromPath[str]) -> dict[str, Any]:
    hub = access_of(request).hub
    if campaign_id in await hub.in_thread(lambda: settings.channels(hub.store)):
        await hub.in_thread(lambda: settings.unset_channel(hub.store, campaign_id))
    return {}
