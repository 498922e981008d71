"""Reading that takes long: one at a time, in a process of its own, so that play does not wait.

A thread would share the interpreter with every move, and keep its memory afterwards.
"""

import base64
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import IO, NamedTuple

from journal import Campaign, JournalError, StorageError, Store, Viewer

Progress = Callable[[int, int | None], None] | None
Read = Callable[..., Iterable[bytes]]  # takes the store, the campaign, a Progress and its arguments

LONG = 1500  # entries; a shorter campaign is read in a thread
_MOST_WAITING = 12
_KEPT = 20  # results


class Busy(Exception):
    """The server has more to do than it can take on."""


class Order(NamedTuple):
    read: Read
    campaign: str
    viewer: Viewer
    arguments: Mapping[str, object] = {}

    def fill(self, store: Store, file: IO[bytes], progress: Progress) -> None:
        campaign = store.campaign(self.campaign).seen_by(self.viewer)
        with campaign.trial():
            file.writelines(self.read(store, campaign, progress, **self.arguments))


class Job:
    future: Future[IO[bytes]]  # a file that is deleted when it is closed
    percent = 0

    def __init__(self) -> None:
        self._content: bytes | None = None
        self._reading = threading.Lock()

    def content(self) -> bytes:
        """For a small result that several may ask for."""
        with self._reading:
            if self._content is None:
                with self.future.result() as file:
                    self._content = file.read()
            return self._content

    def note(self, done: int, total: int | None) -> None:
        self.percent = min(99, 100 * done // (total or 1))


class LongReads:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._queue, self._threads = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._waiting = threading.BoundedSemaphore(_MOST_WAITING)
        self._kept: OrderedDict[Hashable, Job] = OrderedDict()
        self._lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False

    def start(self, campaign: Campaign, read: Read, **arguments: object) -> Job:
        job, order = Job(), Order(read, campaign.id, campaign.viewer, arguments)
        if len(campaign) < LONG:
            job.future = self._threads.submit(self._in_a_thread, order, job)
        elif self._waiting.acquire(blocking=False):
            job.future = self._queue.submit(self._in_a_process, order, job)
            job.future.add_done_callback(lambda _: self._waiting.release())
        else:
            raise Busy
        return job

    def kept(self, key: Hashable, start: Callable[[], Job]) -> Job:
        """For a page that asks again and again until it is done."""
        with self._lock:
            if key not in self._kept:
                self._kept[key] = start()
                if len(self._kept) > _KEPT:
                    self._kept.popitem(last=False)
            return self._kept[key]

    def has(self, key: Hashable) -> bool:
        return key in self._kept

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._kept.pop(key, None)

    def stop(self, *, wait: bool = False) -> None:
        with self._lock:
            self._stopped = True
            if self._process:
                self._process.kill()
        for pool in (self._queue, self._threads):
            pool.shutdown(wait, cancel_futures=wait)

    def _in_a_thread(self, order: Order, job: Job) -> IO[bytes]:
        file = tempfile.SpooledTemporaryFile(2**22)  # noqa: SIM115  (its reader closes it)
        order.fill(self.store, file, job.note)
        file.seek(0)
        return file

    def _in_a_process(self, order: Order, job: Job) -> IO[bytes]:
        file = tempfile.TemporaryFile()  # noqa: SIM115  (its reader closes it)
        with self._lock:
            if self._stopped:
                raise Busy
            process = self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=file,
                stderr=subprocess.PIPE,
                start_new_session=True,  # Ctrl-C is for the server, which then ends it
            )
        assert process.stdin and process.stderr
        with process:
            with suppress(OSError), process.stdin:
                process.stdin.write(pickle.dumps((self.store, order)))
            said = b""
            for line in process.stderr:
                if line.strip().isdigit():
                    job.percent = int(line)
                else:
                    said += line
        if process.returncode:
            file.close()
            raise Busy if self._stopped else _failure(process.returncode, said)
        file.seek(0)
        return file


_REFUSED = 3


def _failure(code: int, said: bytes) -> Exception:
    if code == _REFUSED:
        error: JournalError = pickle.loads(base64.b64decode(said.splitlines()[-1]))
        return error
    if code < 0:
        return StorageError("A long read was stopped before its end.")
    return RuntimeError(said.decode(errors="replace"))


def _work() -> None:
    job = Job()

    def tell(done: int, total: int | None) -> None:
        before = job.percent
        job.note(done, total)
        if job.percent != before:
            print(job.percent, file=sys.stderr, flush=True)

    try:
        store, order = pickle.load(sys.stdin.buffer)
        with store:
            order.fill(store, sys.stdout.buffer, tell)
    except JournalError as error:
        print(base64.b64encode(pickle.dumps(error)).decode(), file=sys.stderr)
        sys.exit(_REFUSED)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(19)
    _work()
