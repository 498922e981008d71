"""Timing two things side by side."""

import os
import subprocess
import time
from statistics import median
from typing import NamedTuple

from tests.harness import COMMAND, environment


class Figure(NamedTuple):
    what: str
    ours: float  # seconds
    baseline: float
    most: float | None = None  # the highest ratio that meets the target
    note: str = ""

    def __str__(self):
        ratio = self.ours / self.baseline
        target = (
            ""
            if self.most is None
            else f"≤ {self.most:g}: {'met' if ratio <= self.most else 'MISSED'}"
        )
        target = "; ".join(filter(None, (target, self.note)))
        return f"| {self.what} | {_time(self.ours)} | {_time(self.baseline)} | {ratio:.2f} | {target} |"


def _time(seconds):
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def side_by_side(*works, times):
    """The median time of each, taken in turns so that the machine's moods hit all alike."""
    taken = [[] for _ in works]
    for _ in range(times):
        for work, times_of in zip(works, taken, strict=True):
            start = time.perf_counter()
            work()
            times_of.append(time.perf_counter() - start)
    return [median(times_of) for times_of in taken]


def whole_process(*words, program=COMMAND):
    """Run a command to its end, and return the most memory that it held, in MB."""
    process = subprocess.Popen(
        [program, *map(str, words)], env=environment(), stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, words
    return usage.ru_maxrss / 1024
