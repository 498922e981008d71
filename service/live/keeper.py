"""Making a backup when a session ends, and every hour in which there was play."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NoReturn

from journal import Campaign, JournalError, Store, backups
from journal.text import printable
from service.live.hub import Hub
from service.live.long_reads import Busy, Progress

_LOOK_EVERY = 2  # seconds
_BETWEEN_LOOKS = 0.1  # or a busy server would look once for every move
_BETWEEN, _AFTER_A_FAILURE = timedelta(hours=1), timedelta(minutes=5)


class Keeper:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._lengths: dict[str, int] = {}
        self._has_grown = self._has_ended = False  # since the last backup
        self._not_before = datetime.min
        self.trouble: str | None = None

    async def run(self) -> NoReturn:
        hub = self._hub
        with suppress(JournalError):
            self._lengths = await hub.in_thread(
                lambda: {c.id: len(c) for c in hub.store.campaigns()}
            )
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            with suppress(JournalError, Busy):  # the store is down, which others report
                grown, hub.grown = hub.grown, set()
                for campaign_id in grown:
                    await hub.run(campaign_id, self._look_at, reads=True)
                    await asyncio.sleep(_BETWEEN_LOOKS)
                if self._is_due(now := datetime.now()):
                    await self._back_up(now)

    def _look_at(self, campaign: Campaign) -> None:
        known, self._lengths[campaign.id] = self._lengths.get(campaign.id, 0), len(campaign)
        self._has_grown |= known != len(campaign)
        if campaign.header().aside > known:
            self._has_ended |= any(campaign.events("session.ended", live=False, after=known))

    def _is_due(self, now: datetime) -> bool:
        if not self._has_grown or now < self._not_before or not self._hub.store.path:
            return False
        latest = backups.kept(self._hub.store.path)[:1]
        return self._has_ended or not latest or not timedelta() <= now - latest[0].at < _BETWEEN

    async def _back_up(self, now: datetime) -> None:
        hub, ends_session = self._hub, self._has_ended
        length = sum(self._lengths.values())
        job = await hub.run(
            next(iter(self._lengths)),
            lambda any_one: hub.long_reads.start(
                any_one, _make, length, now=now, ends_session=ends_session
            ),
            reads=True,
        )
        try:
            await asyncio.wrap_future(job.future)
        except (JournalError, OSError) as error:
            self.trouble, self._not_before = (
                f"The latest backup was not made. {error}",
                now + _AFTER_A_FAILURE,
            )
            logging.getLogger("journal").error("%s", printable(self.trouble))
        else:
            self.trouble, self._has_grown, self._has_ended = None, False, False


def _make(
    store: Store, campaign: Campaign, progress: Progress, now: datetime, ends_session: bool
) -> Iterable[bytes]:
    backups.make(store, now, ends_session=ends_session)
    return ()
