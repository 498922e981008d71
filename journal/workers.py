"""Processes for work that takes long: a forecast's runs, and a server's long reads."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_IDLE_PRIORITY_CLASS = 0x40  # Windows


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@contextmanager
def pool(size: int, *, background: bool) -> Iterator[Any]:
    """An `Executor` whose processes end with the block. In the `background` they yield to all others."""
    from loky import ProcessPoolExecutor

    executor = ProcessPoolExecutor(size, initializer=_begin, initargs=(os.getpid(), background))
    try:
        with _ctrl_c_held_back():  # the processes start with the first job, and inherit this
            executor.submit(int)
        yield executor
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # when it starts, it lets Ctrl-C through again
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin(parent: int, background: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends the pool
    if background:
        _lower_priority()
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()


def _lower_priority() -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        windll.kernel32.SetPriorityClass(c_void_p(-1), _IDLE_PRIORITY_CLASS)  # -1 is this process
    else:
        os.nice(19)


def _end_with(parent: int) -> None:
    """A parent that is killed cannot end its pool."""
    while sys.platform == "win32" or os.getppid() == parent:
        time.sleep(0.1)
    os._exit(1)
