"""The event stream: every entry once and in order, as this seat may see it."""

from typing import NamedTuple

import msgspec
from litestar.response import Stream

from journal import Campaign
from projections.logbook.entries import described
from service.access import Access, SeatHolder
from service.live.streams import Told, following

_BATCH = 100


class _Sent(NamedTuple):
    """The last entry that the client has."""

    seq: int
    hash: str | None


async def opened(access: Access, holder: SeatHolder, after: int | None) -> Stream:
    sent: _Sent | None = None

    def tell(campaign: Campaign) -> Told:
        nonlocal sent
        if sent is None:
            sent = _place(campaign, len(campaign) if after is None else after)
            return Told(b"retry: 1000\n\n", more=True)
        if _place(campaign, sent.seq) != sent:
            return Told(b"event: replaced\ndata: {}\n\n", last=True)
        last = min(len(campaign), sent.seq + _BATCH)
        # One by one, since `entry` keeps what it reads for the next seat, and `entries` does not.
        entries = [campaign.entry(seq) for seq in range(sent.seq + 1, last + 1)]
        sent = _place(campaign, last)
        events = (
            b"id: %d\ndata: %b\n\n" % (entry.seq, msgspec.json.encode(entry))
            for entry in described(campaign, entries)
        )
        return Told(b"".join(events), more=last < len(campaign))

    return await following(access, holder, tell)


def _place(campaign: Campaign, seq: int) -> _Sent:
    seq = min(seq, len(campaign))
    return _Sent(seq, campaign.entry(seq).hash if seq else None)
