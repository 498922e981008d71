"""Doing something once writing has paused."""

import threading
import time
from collections.abc import Callable

PAUSE = 0.25  # seconds

# A program that closes its store right after writing turns this off, and so starts no thread.
watched = True


class AfterPause:
    """Calls `work` after each pause until it returns True. Its thread lives only that long."""

    def __init__(self, work: Callable[[], bool]) -> None:
        self._work = work
        self._lock = threading.Lock()
        self._cancelled = threading.Event()
        self._due = 0.0
        self._waiting = False

    def wrote(self) -> None:
        with self._lock:
            self._due = time.monotonic() + PAUSE
            if watched and not self._waiting:
                try:
                    threading.Thread(target=self._wait, name="checkpoint", daemon=True).start()
                except RuntimeError:  # no thread is to be had; the write is safe all the same
                    return
                self._waiting = True

    def cancel(self) -> None:
        self._cancelled.set()

    def _wait(self) -> None:
        while not self._cancelled.wait(max(0, self._due - time.monotonic())):
            if (due := self._due) > time.monotonic():
                continue
            done = self._work()
            with self._lock:
                if self._due == due:
                    if done:
                        self._waiting = False
                        return
                    self._due = time.monotonic() + PAUSE
