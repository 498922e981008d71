"""Reading that takes long: one at a time, in a process of its own, so that play does not wait.

A thread would share the interpreter with every move, and keep its memory afterwards.
"""

import shutil
import tempfile
import threading
import weakref
from collections.abc import Callable, Hashable, Iterable, Mapping
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from journal import Campaign, StorageError, Store, Viewer, workers
from service.live.cache import SharedCache

Progress = Callable[[int, int | None], None] | None
Read = Callable[..., Iterable[bytes]]  # takes the store, the campaign, a Progress and its arguments

LONG = 1500  # entries; a shorter campaign is read in a thread
_MOST_WAITING = 12
_TICK = 0.1  # seconds
_KEPT = 20  # results


class Busy(Exception):
    """The server has more to do than it can take on."""


class Order(NamedTuple):
    read: Read
    campaign: str
    viewer: Viewer
    arguments: Mapping[str, object]
    folder: Path  # for the result, and for how far the work has got

    def fill(self, store: Store) -> None:
        told = 0

        def progress(done: int, total: int | None) -> None:
            nonlocal told
            percent = min(99, 100 * done // (total or 1))
            if percent > told:
                (self.folder / "percent").write_text(str(told := percent))

        campaign = store.campaign(self.campaign).seen_by(self.viewer)
        with campaign.trial(), (self.folder / "result").open("wb") as file:
            file.writelines(self.read(store, campaign, progress, **self.arguments))


class Job:
    """Its private folder is deleted with it."""

    future: Future[None]

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="journal-"))
        self.result = self.folder / "result"
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)

    @property
    def percent(self) -> int:
        with suppress(OSError, ValueError):
            return int((self.folder / "percent").read_text())
        return 0

    def content(self) -> bytes:
        self.future.result()
        return self.result.read_bytes()


class LongReads:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._queue, self._threads = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._waiting = threading.BoundedSemaphore(_MOST_WAITING)
        self._kept = SharedCache[Job](_KEPT)
        self._stopped = False

    def start(self, campaign: Campaign, read: Read, length: int = 0, /, **arguments: object) -> Job:
        """`length` is how many entries it reads, where that is more than the campaign's."""
        job = Job()
        order = Order(read, campaign.id, campaign.viewer, arguments, job.folder)
        if max(length, len(campaign)) < LONG:
            job.future = self._threads.submit(order.fill, self.store)
        elif self._waiting.acquire(blocking=False):
            job.future = self._queue.submit(self._in_a_process, order)
            job.future.add_done_callback(lambda _: self._waiting.release())
        else:
            raise Busy
        return job

    def kept(self, key: Hashable, start: Callable[[], Job]) -> Job:
        """For a page that asks again and again until the job is done."""
        return self._kept.get(key) or self._kept.put(key, start())

    def has(self, key: Hashable) -> bool:
        return self._kept.get(key) is not None

    def forget(self, key: Hashable) -> None:
        self._kept.forget(key)

    def stop(self, *, wait: bool = False) -> None:
        self._stopped = True
        for pool in (self._queue, self._threads):
            pool.shutdown(wait, cancel_futures=wait)

    def _in_a_process(self, order: Order) -> None:
        with workers.pool(1, background=True) as pool:
            future = None if self._stopped else pool.submit(order.fill, self.store)
            while future and not self._stopped:
                try:
                    future.result(_TICK)
                except TimeoutError:
                    continue
                except BrokenExecutor:
                    raise StorageError("A long read was stopped before its end.") from None
                return
        raise Busy
