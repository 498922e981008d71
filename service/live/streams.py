"""A stream that follows a campaign for one seat: a screen's pushes, or the API's entries."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import NamedTuple

from litestar.exceptions import HTTPException
from litestar.response import Stream

from journal import Campaign, JournalError
from service.access import Access, SeatHolder, refusal
from service.live.long_reads import Busy

_HEARTBEAT = (
    5  # seconds. It keeps proxies from closing the stream, and shows that the server lives.
)


class Told(NamedTuple):
    data: bytes = b""
    more: bool = False  # ask again at once
    last: bool = False


Tell = Callable[[Campaign], Told]


async def following(
    access: Access,
    holder: SeatHolder,
    tell: Tell,
    beat: Callable[[], None] = lambda: None,
    *,
    in_view: bool = False,
) -> Stream:
    """`tell` runs at the start and after new entries, and gives what the client lacks.

    It does not run again until the client has taken that. So a slow client has no queue.
    """
    room = access.hub.room(holder.campaign)
    news = room.news  # before reading, so that no entry slips between
    first = await holder.read(tell)
    if access.streams[holder] >= access.limits.streams:
        raise refusal(429, "This seat has too many streams open. Close a tab.", Retry_After="5")

    async def messages(told: Told, news: asyncio.Event) -> AsyncIterator[bytes]:
        access.streams[holder] += 1
        access.hub.in_view[holder.campaign, holder.seat] += in_view
        try:
            while not access.hub.stopping.is_set():
                if told.data:
                    yield told.data
                if told.last:
                    return
                while not (told.more or news.is_set() or access.hub.stopping.is_set()):
                    with suppress(TimeoutError):
                        async with asyncio.timeout(_HEARTBEAT):
                            await news.wait()
                    if not news.is_set():
                        beat()
                        yield b": still here\n\n"
                news = room.news
                told = await holder.read(tell)  # which checks that the seat still stands
        except (JournalError, Busy, HTTPException):
            return  # the client's next request is told why
        finally:
            access.streams[holder] -= 1
            access.hub.in_view[holder.campaign, holder.seat] -= in_view

    return Stream(
        messages(first, news), media_type="text/event-stream", headers={"X-Accel-Buffering": "no"}
    )
