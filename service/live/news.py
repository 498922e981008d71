"""A page's stream. It only says how far the record has got, and the page then asks for its parts."""

import asyncio
from collections.abc import AsyncIterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from journal import Campaign, JournalError
from journal.meta.tokens import mark_of
from service.access import Access, SeatHolder
from service.live.hub import news_or_heartbeat
from service.live.long_reads import Busy


class _Tip(NamedTuple):
    receipt: str
    seats: dict[int, str]  # each with its mark


# All of a campaign's streams wait on one event until it next grows, so they share one reading.
_readings: WeakKeyDictionary[asyncio.Event, asyncio.Future[_Tip]] = WeakKeyDictionary()


def _read(campaign: Campaign) -> _Tip:
    with campaign.trial():
        marks = {seat.id: mark_of(campaign.entry(seat.id)) for seat in campaign.seats()}
        return _Tip(campaign.receipt(), marks)


async def receipts(access: Access, holder: SeatHolder) -> AsyncIterator[bytes]:
    hub = access.hub
    access.streams[holder] += 1
    try:
        while not hub.stopping.is_set():
            news = hub.news(holder.campaign)
            if news not in _readings:
                # With the moves: among the hub's readings, a page would wait there twice.
                _readings[news] = asyncio.ensure_future(hub.run(holder.campaign, _read))
            try:
                tip = await asyncio.shield(_readings[news])
            except (JournalError, Busy):
                _readings.pop(news, None)
                return  # the page's next request will say why
            # A seat that was added after this reading is about to be announced.
            is_newer = holder.seat > int(tip.receipt.partition(":")[0])
            if not is_newer and tip.seats.get(holder.seat) != holder.mark:
                return
            damage = b" damaged" if hub.sweeper.damage_in(holder.campaign) else b""
            yield b"data: %b%b\n\n" % (tip.receipt.encode(), damage)
            await news_or_heartbeat(news)
    finally:
        access.streams[holder] -= 1
