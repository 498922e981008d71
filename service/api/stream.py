"""The event stream: every entry once and in order, as this seat may see it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import msgspec
from litestar.exceptions import HTTPException
from litestar.response import Stream

from journal import Campaign, JournalError
from projections.logbook import described
from service.access import Access, SeatHolder, refusal

_HEARTBEAT = 15  # seconds; it keeps proxies from closing a quiet stream
_BATCH = 100
_REPLACED = b"event: replaced\ndata: {}\n\n"


class _Sent(NamedTuple):
    """The last entry that the client has."""

    seq: int
    hash: str | None


async def opened(access: Access, holder: SeatHolder, after: int | None) -> Stream:
    start = await holder.read(partial(_start, after))
    if access.streams[holder] >= access.limits.streams:
        raise refusal(429, "This seat has too many streams open. Close a tab.", Retry_After="5")
    return Stream(
        _events(access, holder, start),
        media_type="text/event-stream",
        headers={"X-Accel-Buffering": "no"},
    )


async def _events(access: Access, holder: SeatHolder, sent: _Sent) -> AsyncIterator[bytes]:
    access.streams[holder] += 1
    try:
        yield b"retry: 1000\n\n"
        while not access.hub.stopping.is_set():
            news = access.hub.news(holder.campaign)  # before reading, so that nothing slips between
            found = await holder.read(partial(_after, sent))
            if found is None:
                yield _REPLACED
                return
            fresh, sent = found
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


def _start(after: int | None, campaign: Campaign) -> _Sent:
    seq = len(campaign) if after is None else min(after, len(campaign))
    return _Sent(seq, campaign.entry(seq).hash if seq else None)


def _after(sent: _Sent, campaign: Campaign) -> tuple[list[bytes], _Sent] | None:
    """The next events and the last of them; or None if what was sent is no longer the record."""
    if _start(sent.seq, campaign) != sent:
        return None
    first = sent.seq + 1
    entries = list(campaign.entries(live=False, within=range(first, first + _BATCH)))
    events = [
        b"id: %d\ndata: %b\n\n" % (entry.seq, msgspec.json.encode(entry))
        for entry in described(campaign, entries)
    ]
    return events, _Sent(entries[-1].seq, entries[-1].hash) if entries else sent
