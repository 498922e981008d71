"""Playing runs on several cores. Each run has its own shuffles, so who plays it changes nothing.

The workers are plain subprocesses. `multiprocessing` would run a caller's script again in each of
them, or fork a server's threads, and leaves them running if the caller is killed.
"""

import os
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue

import msgspec

from journal import Refused
from journal.simulation import worker
from journal.simulation.trials import Outcome, Trial
from journal.simulation.worker import Batch

Progress = Callable[[int, int], None]

_BATCH = 10
_WORTH_WORKERS = 0.5  # seconds of play; a worker takes about half of that to start
_TICK = 0.1
_MOST_WORKERS = 16


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def play_all(
    trials: list[Trial],
    runs: int,
    cores: int | None = None,
    progress: Progress | None = None,
    background: bool = False,
) -> list[list[Outcome]]:
    """Each trial's outcomes, in order. To stop it, `progress` may raise.

    In the `background`, this process plays nothing, and the workers have the lowest priority.
    """
    batches = [
        (which, first, min(first + _BATCH, runs))
        for which in range(len(trials))
        for first in range(0, runs, _BATCH)
    ]
    waiting, finished = deque(batches), SimpleQueue[tuple[Batch, list[Outcome]]]()
    played: dict[Batch, list[Outcome]] = {}
    wanted = min(cores or usable_cores(), len(batches), _MOST_WORKERS) - (not background)
    workers: list[_Worker] = []
    began, done = time.monotonic(), 0
    with ExitStack() as stack:
        while len(played) < len(batches):
            left = (time.monotonic() - began) / len(played) * len(waiting) if played else 0
            while wanted and (background or left > _WORTH_WORKERS):
                wanted -= 1
                with suppress(OSError):  # the others do its share
                    workers.append(_Worker(trials, waiting, finished, background))
                    stack.callback(workers[-1].stop)
            if not background and finished.empty() and (batch := _take(waiting)):
                finished.put((batch, worker.play(trials, batch)))
            alive = any(each.thread.is_alive() for each in workers)
            try:
                batch, played[batch] = finished.get(timeout=_TICK)
                done += len(played[batch])
            except Empty:
                if background and not alive:
                    raise Refused(
                        "The forecast's processes could not start, or were stopped.",
                        hint="try again",
                    ) from None
            if progress:
                progress(done, runs * len(trials))
    outcomes: list[list[Outcome]] = [[] for _ in trials]
    for batch in batches:
        outcomes[batch[0]] += played[batch]
    return outcomes


def _take(waiting: deque[Batch]) -> Batch | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


class _Worker:
    """A process, and the thread that keeps it busy. If it dies, its batch goes back."""

    def __init__(
        self,
        trials: list[Trial],
        waiting: deque[Batch],
        finished: SimpleQueue[tuple[Batch, list[Outcome]]],
        background: bool,
    ) -> None:
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | subprocess.IDLE_PRIORITY_CLASS * background
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", worker.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            # Ctrl-C is for the caller, which then stops its workers.
            process_group=None if sys.platform == "win32" else 0,
            creationflags=flags,
        )
        if background and sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, 19)
        self.thread = threading.Thread(
            target=self._feed, args=[trials, waiting, finished], daemon=True
        )
        self.thread.start()

    def stop(self) -> None:
        self._process.kill()
        self.thread.join()
        with suppress(OSError), self._process:  # closes its pipes, and waits for it
            pass
        self._process.wait()

    def _feed(
        self,
        trials: list[Trial],
        waiting: deque[Batch],
        finished: SimpleQueue[tuple[Batch, list[Outcome]]],
    ) -> None:
        batch = None
        try:
            self._ask(trials)
            while batch := _take(waiting):
                finished.put((batch, self._ask(batch)))
        except (OSError, msgspec.DecodeError):
            if batch:
                waiting.append(batch)

    def _ask(self, message: object) -> list[Outcome]:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(msgspec.json.encode(message) + b"\n")
        self._process.stdin.flush()
        return msgspec.json.decode(self._process.stdout.readline(), type=list[Outcome])
