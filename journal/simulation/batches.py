"""Playing runs on several cores. Each run has its own shuffles, so any process may play it."""

import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import closing

from journal import workers
from journal.errors import Refused
from journal.simulation.systems import forecaster_of
from journal.simulation.trials import Outcome, Trial

Progress = Callable[[int, int], None]
_Batch = tuple[int, range]  # which trial, and which of its runs

_BATCH = 10
_WORTH_WORKERS = 0.5  # seconds of play; a worker takes about half of that to start
_TICK = 0.1
_MOST_WORKERS = 16


def play_all(
    trials: list[Trial],
    runs: int,
    cores: int | None = None,
    progress: Progress | None = None,
    background: bool = False,
) -> list[list[Outcome]]:
    """Each trial's outcomes, in order. To stop the play, `progress` may raise.

    In the `background`, this process plays nothing, and the workers have the lowest priority.
    """
    batches = [
        (which, range(first, min(first + _BATCH, runs)))
        for which in range(len(trials))
        for first in range(0, runs, _BATCH)
    ]
    size = min(cores or workers.usable_cores(), len(batches), _MOST_WORKERS)
    played: dict[_Batch, list[Outcome]] = {}
    with closing(_played(trials, deque(batches), size, background)) as finished:
        for some in finished:
            played |= some
            if progress:
                progress(min(len(played) * _BATCH, runs * len(trials)), runs * len(trials))
    outcomes: list[list[Outcome]] = [[] for _ in trials]
    for batch in batches:
        outcomes[batch[0]] += played[batch]
    return outcomes


def _play(trial: Trial, runs: range) -> list[Outcome]:
    return [forecaster_of(trial.system).play(trial, run) for run in runs]


def _played(
    trials: list[Trial], waiting: deque[_Batch], size: int, background: bool
) -> Generator[dict[_Batch, list[Outcome]], None, None]:
    """The batches as they finish. Workers start only once the play proves to be long."""

    def here() -> dict[_Batch, list[Outcome]]:
        batch = waiting.popleft()
        return {batch: _play(trials[batch[0]], batch[1])}

    while waiting and not background:
        began = time.monotonic()
        yield here()
        if size > 1 and (time.monotonic() - began) * len(waiting) > _WORTH_WORKERS:
            size -= 1
            break
    if not waiting:
        return
    away: dict[Future[list[Outcome]], _Batch] = {}
    try:
        with workers.pool(size, background=background) as pool:
            while waiting or away:
                while waiting and len(away) < 2 * size:
                    batch = waiting.popleft()
                    away[pool.submit(_play, trials[batch[0]], batch[1])] = batch
                if plays_too := bool(waiting) and not background:
                    yield here()
                done = wait(away, 0 if plays_too else _TICK, FIRST_COMPLETED).done
                yield {away.pop(future): future.result() for future in done}
    except (BrokenExecutor, OSError):
        raise Refused(
            "The forecast's processes could not start, or were stopped.", hint="try again"
        ) from None
