"""The server's way to the store: off the event loop, and with word of every new entry."""

import asyncio
import threading
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from journal import Campaign, StorageError, Store
from service.long_reads import LongReads
from service.sweeper import Sweeper

T = TypeVar("T")

_KEPT_OPEN = 300  # campaigns whose recent entries and state stay in memory
_RETRY = 0.5
_FIRST_CAMPAIGN = 0.05


class Hub:
    """Runs work on campaigns in threads, and wakes the streams when one grows.

    All that it keeps is a cache of the store, so any number of servers can share one store.
    """

    def __init__(self, store: Store, *, may_be_empty: bool = False) -> None:
        self.store = store
        self._empty = may_be_empty
        self._creating = threading.Lock()
        self.failure: StorageError | None = None
        self.stopping = threading.Event()
        self.long_reads = LongReads(store)
        self.sweeper = Sweeper(store, self.stopping)
        self._open: OrderedDict[str, Campaign] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._news: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    async def aside(self, work: Callable[[], T]) -> T:
        """Run storage work in a thread; or fail at once while the store is known to be down."""
        if self.failure:
            raise StorageError(self.failure.message)
        return await asyncio.to_thread(self._alone_while_empty, work)

    def _alone_while_empty(self, work: Callable[[], T]) -> T:
        """A store opens its file when it first finds one, and two threads must not both do that."""
        if self._empty:
            with self._creating:
                if self._empty:
                    try:
                        return work()
                    finally:
                        self._empty = self._holds_nothing()
        return work()

    def _holds_nothing(self) -> bool:
        try:
            return not self.store.campaigns()
        except StorageError:
            return False  # the watcher will say what is wrong

    async def check(self) -> None:
        """Raise unless the entries and the tokens can be read at this moment."""
        await self.aside(lambda: ("0" in self.store, self.store.seat_of("")))

    async def run(self, campaign_id: str, work: Callable[[Campaign], T]) -> T:
        """Quick work on a campaign, one piece at a time."""
        # Shielded: the thread would carry on after a cancelled request had let go of the lock.
        task = asyncio.ensure_future(self._in_turn(campaign_id, work))
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(task)

    async def _in_turn(self, campaign_id: str, work: Callable[[Campaign], T]) -> T:
        async with self._locks.setdefault(campaign_id, asyncio.Lock()):
            campaign = self._open.pop(campaign_id, None)
            if campaign is None:
                campaign = await self.aside(lambda: self.store.campaign(campaign_id))
            self._open[campaign_id] = campaign
            if len(self._open) > _KEPT_OPEN:
                self._open.popitem(last=False)
            return await self.aside(lambda: work(campaign))

    async def run_apart(self, campaign_id: str, work: Callable[[Campaign], T]) -> T:
        """Reading that may take long, on a copy of its own, so that play does not wait for it."""
        return await self.aside(lambda: work(self.store.campaign(campaign_id)))

    def news(self, campaign_id: str) -> asyncio.Event:
        """An event that is set when the campaign next grows."""
        return self._news.setdefault(campaign_id, asyncio.Event())

    def announce(self, campaign_ids: list[str] | None = None) -> None:
        for campaign_id in list(self._news) if campaign_ids is None else campaign_ids:
            if event := self._news.pop(campaign_id, None):
                event.set()

    @asynccontextmanager
    async def watching(self, app: object) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def tell(campaign_id: str) -> None:
            if not self.stopping.is_set():
                loop.call_soon_threadsafe(self.announce, [campaign_id])

        threads = [
            threading.Thread(target=self._watch, args=[loop], daemon=True),
            threading.Thread(target=self.sweeper.run, args=[tell], daemon=True),
        ]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self.stopping.set()
            self.long_reads.stop()
            for thread in threads:
                await asyncio.to_thread(thread.join, 5)

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        while self._empty and not self.stopping.is_set():
            self.stopping.wait(_FIRST_CAMPAIGN)  # no one has a seat, so no one waits for news
        while not self.stopping.is_set():
            try:
                for grown in self.store.watch(self.stopping.is_set):
                    self.failure = None
                    loop.call_soon_threadsafe(self.announce, grown)
            except StorageError as error:
                self.failure = error
                self.stopping.wait(_RETRY)
            if not loop.is_closed():
                loop.call_soon_threadsafe(self.announce)  # open streams see why, and end
