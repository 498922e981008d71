"""Sending to Discord's and Slack's webhooks, and what their answers mean."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import NamedTuple

import httpx

from projections.recaps.formats import for_discord
from service.channel.settings import Channel

PATIENCE = 10  # seconds for a whole answer
_LONGEST_WAIT = 3600
_NO_PREVIEWS = 4  # Discord's flag


class Message(NamedTuple):
    text: str  # escaped for its service
    pings: Sequence[str] = ()


class Answer(NamedTuple):
    id: str = ""  # of the message, where the service tells it
    wait: float = 0  # before the next request
    trouble: str = ""
    again: bool = False  # the same request may work later
    stop: bool = False  # no request will work


def escaped(channel: Channel, words: str) -> str:
    """One line that can neither ping nor format."""
    if channel.service == "Discord":
        return for_discord(words)
    words = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    # Slack has no escape for its marks, but ignores one that has a soft hyphen on each side.
    return re.sub(r"[*_~`]", "\u00ad\\g<0>\u00ad", words).replace("@", "@\u200b")


def bold(channel: Channel, words: str) -> str:
    stars = "**" if channel.service == "Discord" else "*"
    return f"{stars}{escaped(channel, words)}{stars}"


async def post(channel: Channel, message: Message) -> Answer:
    if channel.service == "Slack":
        return await _request(channel, "POST", channel.url, {"text": message.text})
    allowed = {"parse": [], "users": list(message.pings)}
    body = {"content": message.text, "allowed_mentions": allowed, "flags": _NO_PREVIEWS}
    address, _, query = channel.url.partition("?")
    others = [each for each in query.split("&") if each and not each.startswith("wait=")]
    return await _request(channel, "POST", f"{address}?{'&'.join([*others, 'wait=true'])}", body)


async def delete(channel: Channel, message_id: str) -> Answer:
    address, mark, query = channel.url.partition("?")
    url = f"{address.rstrip('/')}/messages/{message_id}{mark}{query}"
    answer = await _request(channel, "DELETE", url, None)
    return Answer() if answer.stop else answer  # someone has deleted it already


async def _request(channel: Channel, method: str, url: str, body: object) -> Answer:
    agent = {"User-Agent": f"DiscordBot (ttrpg-journal, {version('ttrpg-journal')})"}
    try:
        # Making a client loads the certificates, which would hold up every table.
        client = await asyncio.to_thread(httpx.AsyncClient, headers=agent, timeout=None)
        async with asyncio.timeout(PATIENCE), client:
            return _meaning(channel, await client.request(method, url, json=body))
    except TimeoutError:
        return Answer(trouble=f"{channel.host} did not answer in time.", again=True)
    except (
        httpx.HTTPError,
        httpx.InvalidURL,
        OverflowError,
        ExceptionGroup,
    ):  # their words hold the address
        return Answer(trouble=f"{channel.host} cannot be reached.", again=True)


def _meaning(channel: Channel, response: httpx.Response) -> Answer:
    status, headers, body = response.status_code, response.headers, {}
    with suppress(ValueError, TypeError):
        body = dict(response.json())
    if response.is_success:
        is_spent = headers.get("x-ratelimit-remaining") == "0"
        wait = _seconds(headers.get("x-ratelimit-reset-after")) * is_spent
        message_id = str(body.get("id"))
        return Answer(message_id * message_id.isdecimal(), wait)
    if status == 429:
        wait = _seconds(body.get("retry_after", headers.get("retry-after")))
        return Answer(wait=wait, trouble=f"{channel.host} asks for fewer posts.", again=True)
    if status >= 500 or status == 408:
        return Answer(trouble=f"{channel.host} is having trouble ({status}).", again=True)
    if status in (400, 413):
        return Answer(trouble=f"{channel.host} refused a post ({status}).")
    why = (
        "points elsewhere, and is not followed"
        if status < 400
        else "is wrong, or its webhook was deleted"
    )
    return Answer(trouble=f"The address {why} ({status}).", stop=True)


def _seconds(told: object) -> float:
    with suppress(ValueError):
        return max(0.0, min(_LONGEST_WAIT, float(str(told))))
    return 1


async def test(channel: Channel, campaign_name: str) -> str:
    """Post a greeting, and give what went wrong, if anything did."""
    text = f"{bold(channel, campaign_name)} will post here: {', '.join(channel.posts)}."
    return (await post(channel, Message(text))).trouble
