"""The server's way to the store: off the event loop, and with word of every new entry."""

import asyncio
import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from journal import Campaign, StorageError, Store
from service.live.long_reads import Busy, LongReads
from service.live.room import Room, Turn, outcomes
from service.live.sweeper import Sweeper

T = TypeVar("T")

_FOR_MOVES, _FOR_READINGS = 3, 2  # threads; they take turns at one core, so more would only cost
_KEPT_OPEN = 400  # campaigns whose recent entries and state stay in memory
_RETRY = 0.5
_FIRST_CAMPAIGN = 0.05


class Hub:
    """Runs work on campaigns in threads, and wakes the streams when one grows.

    All that it keeps is a cache of the store, so any number of servers can share one store.
    """

    most_waiting = 2500  # readings, and as many other pieces of work; some seconds' worth

    def __init__(self, store: Store, *, may_be_empty: bool = False) -> None:
        self.store = store
        self._empty = may_be_empty
        self._creating = threading.Lock()
        self.failure: StorageError | None = None
        self.stopping = threading.Event()
        self.long_reads = LongReads(store)
        self.sweeper = Sweeper(store, self.stopping)
        self.grown: set[str] = set()  # campaigns, since the `Keeper` last looked
        self.in_view = Counter[tuple[str, int]]()  # pages, by campaign and seat
        self._rooms = WeakValueDictionary[str, Room]()  # each lasts while anyone is in it
        self._lately = LRUCache[str, Room](_KEPT_OPEN)
        self._tasks: set[asyncio.Future[None]] = set()
        self._backlog = Counter[bool]()  # by whether it only reads
        self._for_moves = ThreadPoolExecutor(_FOR_MOVES)
        self._for_readings = ThreadPoolExecutor(_FOR_READINGS)
        self._free_to_read = asyncio.Semaphore(_FOR_READINGS)
        self._apart = ThreadPoolExecutor(_FOR_READINGS)

    async def in_thread(self, work: Callable[[], T], threads: Executor | None = None) -> T:
        """Run storage work in a thread; or fail at once while the store is known to be down."""
        if self.failure:
            raise StorageError(self.failure.message)
        return await asyncio.get_running_loop().run_in_executor(
            threads, self._alone_while_empty, work
        )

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
        await self.in_thread(lambda: ("0" in self.store, self.store.seat_of("")))

    async def run(self, campaign_id: str, work: Callable[[Campaign], T], reads: bool = False) -> T:
        """Quick work on a campaign, one piece at a time.

        What only `reads` sees one moment of it, and lets other work go first. So on a busy server a
        move is still recorded, and a screen that has waited shows all the moves since.
        """
        if self._backlog[reads] >= self.most_waiting:
            raise Busy
        room = self.room(campaign_id)
        turn = Turn(work, reads, asyncio.get_running_loop().create_future())
        self._backlog[reads] += 1
        if not reads:
            self._start(self._serve(campaign_id, room, [turn], self._for_moves))
        elif room.readings is not None:
            room.readings.append(turn)
        else:
            room.readings = [turn]
            self._start(self._serve_readings(campaign_id, room))
        result: T = await turn.answer
        return result

    def room(self, campaign_id: str) -> Room:
        room = self._rooms.get(campaign_id) or Room()
        self._rooms[campaign_id] = self._lately[campaign_id] = room
        return room

    def _start(self, serving: Coroutine[None, None, None]) -> None:
        """In a task of its own: the thread would carry on after its request was cancelled."""
        task = asyncio.ensure_future(serving)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _serve_readings(self, campaign_id: str, room: Room) -> None:
        while room.readings:
            async with self._free_to_read:
                turns, room.readings = room.readings, []
                await self._serve(campaign_id, room, turns, self._for_readings)
        room.readings = None

    async def _serve(
        self, campaign_id: str, room: Room, turns: list[Turn], threads: Executor
    ) -> None:
        def work() -> list[tuple[object, Exception | None]]:
            if room.campaign is None:
                room.campaign = self.store.campaign(campaign_id)
            return outcomes(room.campaign, turns)

        async with room.lock:
            try:
                results = await self.in_thread(work, threads)
            except Exception as error:
                results = [(None, error)] * len(turns)
        for turn, outcome in zip(turns, results, strict=True):
            self._backlog[turn.reads] -= 1
            turn.finish(*outcome)

    async def run_apart(self, campaign_id: str, work: Callable[[Campaign], T]) -> T:
        """Reading that may take long, with a copy and threads of its own, so that play goes on."""

        def read() -> T:
            campaign = self.store.campaign(campaign_id)
            with campaign.trial():
                return work(campaign)

        return await self.in_thread(read, self._apart)

    def announce(self, lengths: Mapping[str, int | None] | None = None) -> None:
        """Of the campaigns that have changed, by id. With none, every stream looks again."""
        self.grown.update(lengths or ())
        for campaign_id, length in (lengths or dict.fromkeys(self._rooms)).items():
            if room := self._rooms.get(campaign_id):
                room.announce(length)

    @asynccontextmanager
    async def watching(self, app: object) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def tell(campaign_id: str) -> None:
            if not self.stopping.is_set():
                loop.call_soon_threadsafe(self.announce, {campaign_id: None})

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
            await asyncio.to_thread(self._leave_the_store, threads)

    def _leave_the_store(self, watchers: list[threading.Thread]) -> None:
        """It is closed next, and closing an SQLite connection that a thread is using crashes."""
        self.long_reads.stop(wait=True)
        for pool in (self._for_moves, self._for_readings, self._apart):
            pool.shutdown(cancel_futures=True)
        for thread in watchers:
            thread.join(5)

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        while self._empty and not self.stopping.is_set():
            self.stopping.wait(_FIRST_CAMPAIGN)  # no one has a seat, so no one waits for news
        while not self.stopping.is_set():
            try:
                for grown in self.store.watch_lengths(self.stopping.is_set):
                    self.failure = None
                    loop.call_soon_threadsafe(self.announce, grown)
            except StorageError as error:
                self.failure = error
                self.stopping.wait(_RETRY)
            if not loop.is_closed():
                loop.call_soon_threadsafe(self.announce)  # open streams see why, and end
