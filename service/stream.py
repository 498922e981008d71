"""The event stream: every entry once and in order, as this seat may see it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

import msgspec
from litestar.exceptions import HTTPException
from litestar.response import Stream

from journal import Campaign, JournalError
from projections.logbook import described
from service.access import Access, SeatHolder, refusal

_HEARTBEAT = 15  # seconds; it keeps proxies from closing a quiet stream
_BATCH = 100


async def opened(access: Access, holder: SeatHolder, after: int | None) -> Stream:
    length = await holder.run(len)
    if access.streams[holder] >= access.limits.streams:
        raise refusal(429, "This seat has too many streams open. Close a tab.", Retry_After="5")
    start = length if after is None else min(after, length)
    return Stream(
        _events(access, holder, start),
        media_type="text/event-stream",
        headers={"X-Accel-Buffering": "no"},
    )


async def _events(access: Access, holder: SeatHolder, sent: int) -> AsyncIterator[bytes]:
    access.streams[holder] += 1
    try:
        yield b"retry: 1000\n\n"
        while not access.hub.stopping.is_set():
            news = access.hub.news(holder.campaign)  # before reading, so that nothing slips between
            fresh = await holder.read(partial(_after, sent))
            sent += len(fresh)
            if fresh:
                yield b"".join(fresh)
            if len(fresh) < _BATCH:
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), _HEARTBEAT)
                if not news.is_set():
                    yield b": still here\n\n"
    except (HTTPException, JournalError):
        return  # the seat was revoked, or the store is down: trying again will say which
    finally:
        access.streams[holder] -= 1


def _after(sent: int, campaign: Campaign) -> list[bytes]:
    entries = list(campaign.entries(live=False, within=range(sent + 1, sent + 1 + _BATCH)))
    return [
        b"id: %d\ndata: %b\n\n" % (entry.seq, msgspec.json.encode(entry))
        for entry in described(campaign, entries)
    ]
