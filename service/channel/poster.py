"""Following each campaign that has a channel. Servers take turns through its stored progress."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from msgspec import structs

from journal import Campaign, JournalError
from service.channel import posts, settings, webhooks
from service.channel.settings import Channel, Posted, Progress
from service.live.hub import Hub
from service.live.long_reads import Busy

_TICK = 0.5  # seconds
_CLAIM = webhooks.PATIENCE + 5  # after which another server takes over from one that crashed
_IN_VIEW = 30  # for which the other servers believe that a page is in view
_SETTLE = 3  # after a start, for open pages to come back before anyone is pinged
_LAST_WORDS = 2  # for a post that is on its way when the server stops
_LONGEST_WAIT = 120
_DELETABLE = 200  # messages


class Poster:
    def __init__(self, hub: Hub, address: Callable[[], str]) -> None:
        self._hub, self._store, self._address = hub, hub.store, address
        self._name = os.urandom(6).hex()
        self._settled = time.time() + _SETTLE
        self._idle: dict[
            str, object
        ] = {}  # by campaign: how things stood when there was nothing to post

    async def run(self) -> NoReturn:
        working: dict[str, asyncio.Task[None]] = {}
        try:
            while True:
                with suppress(JournalError):  # the store is down, which others report
                    found = await self._hub.in_thread(lambda: settings.channels(self._store))
                    for campaign_id, channel in found.items():
                        if campaign_id not in working or working[campaign_id].done():
                            working[campaign_id] = asyncio.create_task(
                                self._catch_up(campaign_id, channel)
                            )
                await asyncio.sleep(_TICK)
        finally:
            if working:
                await asyncio.wait(working.values(), timeout=_LAST_WORDS)
            for task in working.values():
                task.cancel()

    async def _catch_up(self, campaign_id: str, channel: Channel) -> None:
        try:
            await self._post_next(campaign_id, channel)
        except (JournalError, Busy):
            return
        except Exception as error:
            logging.getLogger("journal").error("A post could not be made", exc_info=error)
            await asyncio.sleep(_LONGEST_WAIT)

    async def _post_next(self, campaign_id: str, channel: Channel) -> None:
        hub, store, now = self._hub, self._store, time.time()
        here = {seat for (at, seat), pages in hub.in_view.items() if pages and at == campaign_id}
        in_view = await hub.in_thread(lambda: self._share_who_is_in_view(campaign_id, here, now))
        before, text = await hub.in_thread(lambda: settings.progress_of(store, campaign_id))
        receipt = await hub.run(campaign_id, Campaign.receipt, reads=True)
        is_settled = now > self._settled
        stands = (receipt, text, in_view, channel, is_settled, now // 30)
        if before.stopped or now < before.not_before or self._idle.get(campaign_id) == stands:
            return
        if not is_settled:
            channel = structs.replace(channel, posts=tuple(set(channel.posts) - {"turns"}))

        def next_job(campaign: Campaign) -> posts.Job:
            readers = posts.Readers(
                settings.mentions(store, campaign), in_view, self._address(), now
            )
            return posts.next_job(campaign, channel, before, readers)

        async def keep(progress: Progress, if_was: str) -> str | None:
            return await hub.in_thread(
                lambda: settings.keep_progress(store, campaign_id, progress, if_was)
            )

        job = await hub.run_apart(campaign_id, next_job)
        if not (job.message or job.deletes):
            self._idle[campaign_id] = stands
            # Not after every move, since each write makes the next move wait.
            if job.after.pings != before.pings or not 0 <= job.after.entry - before.entry < 50:
                await keep(job.after, text)
        elif claimed := await keep(
            structs.replace(before, claim=self._name, not_before=time.time() + _CLAIM), text
        ):
            sending = (
                webhooks.post(channel, job.message)
                if job.message
                else webhooks.delete(channel, job.deletes)
            )
            await keep(_following(before, job, await sending, channel), claimed)

    def _share_who_is_in_view(self, campaign_id: str, here: set[int], now: float) -> set[int]:
        """Tell the other servers, and give the seats that have a page in view on any."""
        told = {
            int(name.removeprefix("in view ")): (value.split()[0], float(value.split()[1]))
            for name, value in self._store.settings(campaign_id).items()
            if name.startswith("in view ") and value
        }
        for seat in here | told.keys():
            server, until = told.get(seat, ("", 0))
            if seat in here and until < now + _IN_VIEW / 2:
                self._store.keep_setting(
                    campaign_id, f"in view {seat}", f"{self._name} {now + _IN_VIEW}"
                )
            elif seat not in here and server == self._name:
                self._store.keep_setting(campaign_id, f"in view {seat}", "")
        return here | {
            seat for seat, (server, until) in told.items() if until > now and server != self._name
        }


def _following(
    before: Progress, job: posts.Job, answer: webhooks.Answer, channel: Channel
) -> Progress:
    """A request that may yet work is made again later. A post that is refused is passed over."""
    is_done = not (answer.again or answer.stop)
    progress, failures = job.after if is_done else before, 0 if is_done else before.failures + 1
    if answer.id and job.about:
        progress.posted = [*progress.posted, Posted(answer.id, job.about)][-_DELETABLE:]
    usual = (
        min(_LONGEST_WAIT, 2 ** min(failures - 1, 10))
        if failures
        else float(channel.service == "Slack")
    )
    return structs.replace(
        progress,
        claim="",
        not_before=time.time() + (answer.wait or usual),
        failures=failures,
        trouble=answer.trouble,
        stopped=answer.stop,
    )
