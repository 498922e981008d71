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
from projections.logbook.entries import described
from service.access import Access, SeatHolder, refusal
from service.live.hub import Hub, news_or_heartbeat
from service.live.long_reads import Busy

_BATCH = 100
_REPLACED = b"event: replaced\ndata: {}\n\n"


class _Sent(NamedTuple):
    """The last entry that the client has."""

    seq: int
    hash: str | None


_Ask = tuple[SeatHolder, _Sent]
_Found = tuple[list[bytes], _Sent] | None


class _Reading(NamedTuple):
    asks: set[_Ask]
    answers: asyncio.Future[dict[_Ask, _Found]]


# By campaign, the reading that is about to start. Streams that wake together all join it.
_next_readings: dict[tuple[Hub, str], _Reading] = {}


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
            answers = await _read_together(holder, sent)
            if (holder, sent) not in answers:
                return  # the seat was revoked
            if (found := answers[holder, sent]) is None:
                yield _REPLACED
                return
            fresh, sent = found
            if fresh:
                yield b"".join(fresh)
            if len(fresh) < _BATCH:
                await news_or_heartbeat(news)
                if not news.is_set():
                    yield b": still here\n\n"
    except (JournalError, Busy):
        return  # trying again will say why
    finally:
        access.streams[holder] -= 1


async def _read_together(holder: SeatHolder, sent: _Sent) -> dict[_Ask, _Found]:
    key = (holder.hub, holder.campaign)

    async def read() -> dict[_Ask, _Found]:
        # A stream that comes after this point may know of a newer entry, so it starts the next one.
        asks = _next_readings.pop(key).asks
        return await holder.hub.run(holder.campaign, partial(_answer, asks), reads=True)

    if key not in _next_readings:
        task = asyncio.ensure_future(read())
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        _next_readings[key] = _Reading(set(), task)
    reading = _next_readings[key]
    reading.asks.add((holder, sent))
    return await asyncio.shield(reading.answers)  # one stream may close while the others wait


def _answer(asks: set[_Ask], whole: Campaign) -> dict[_Ask, _Found]:
    """One look at the store, filtered for each seat. A revoked seat gets no answer."""
    answers = {}
    for holder, sent in asks:
        with suppress(HTTPException):
            answers[holder, sent] = _after(sent, holder.view(whole))
    return answers


def _start(after: int | None, campaign: Campaign) -> _Sent:
    seq = len(campaign) if after is None else min(after, len(campaign))
    return _Sent(seq, campaign.entry(seq).hash if seq else None)


def _after(sent: _Sent, campaign: Campaign) -> _Found:
    """The next events and the last of them; or None if what was sent is no longer the record."""
    if _start(sent.seq, campaign) != sent:
        return None
    last = min(len(campaign), sent.seq + _BATCH)
    # One by one, since `entry` keeps what it reads for the next seat, and `entries` does not.
    entries = [campaign.entry(seq) for seq in range(sent.seq + 1, last + 1)]
    events = [
        b"id: %d\ndata: %b\n\n" % (entry.seq, msgspec.json.encode(entry))
        for entry in described(campaign, entries)
    ]
    return events, _Sent(entries[-1].seq, entries[-1].hash) if entries else sent
