"""A process that plays a forecast's runs: a line of JSON in, a line out, until its input ends.

So it ends by itself even if the process that started it is killed.
"""

import os
import sys
from contextlib import suppress

import msgspec

from journal.simulation.systems import forecaster_of
from journal.simulation.trials import Outcome, Trial

Batch = tuple[int, int, int]  # which trial, its first run, and the run after its last


def play(trials: list[Trial], batch: Batch) -> list[Outcome]:
    trial = trials[batch[0]]
    return [forecaster_of(trial.system).play(trial, run) for run in range(*batch[1:])]


def _serve() -> None:
    def answer(outcomes: list[Outcome]) -> None:
        sys.stdout.buffer.write(msgspec.json.encode(outcomes) + b"\n")
        sys.stdout.buffer.flush()

    trials = msgspec.json.decode(sys.stdin.buffer.readline(), type=list[Trial])
    forecaster_of(trials[0].system)  # loaded before it says that it is ready
    answer([])
    for line in sys.stdin.buffer:
        answer(play(trials, msgspec.json.decode(line, type=tuple[int, int, int])))


if __name__ == "__main__":
    with suppress(BrokenPipeError, msgspec.DecodeError):  # nobody is listening any more
        _serve()
    os._exit(0)
