"""The server's forecasts. They play in other processes, and this one only waits for them."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cachetools import LRUCache

from journal import Conflict, JournalError, Refused
from journal.simulation.forecasting import Prepared
from journal.workers import usable_cores
from projections.forecast_report import Report, report

_AT_ONCE = 4  # over all campaigns
_KEPT = 300  # answers
_LONGEST = 180  # seconds


class Job:
    def __init__(self, prepared: Prepared, receipt: str) -> None:
        self.receipt = receipt  # of the campaign as it was
        self.done, self.total = 0, prepared.runs * len(prepared.trials)
        self.report: Report | None = None
        self.failure = ""
        self.stopping = threading.Event()
        self._deadline = time.monotonic() + _LONGEST
        self.thread = threading.Thread(target=self._play, args=[prepared], daemon=True)
        self.thread.start()

    @property
    def running(self) -> bool:
        return self.report is None and not self.failure

    def _play(self, prepared: Prepared) -> None:
        try:
            answer = prepared.play(max(1, usable_cores() - 1), self._advance, background=True)
            self.report = report(answer, prepared.trials[0].system)
        except JournalError as error:
            self.failure = error.message
        except Exception:
            logging.getLogger("journal").exception("A forecast failed.")
            self.failure = "The forecast failed. This is a bug in journal."

    def _advance(self, done: int, total: int) -> None:
        self.done = done
        if self.stopping.is_set():
            raise Refused("The forecast was stopped.")
        if time.monotonic() > self._deadline:
            raise Refused("The forecast took too long, and was stopped. Try a smaller fight.")


class Forecasts:
    """Each campaign's latest. Only the event loop's thread may use this."""

    def __init__(self) -> None:
        self._jobs = LRUCache[str, Job](_KEPT)

    def latest(self, campaign_id: str) -> Job | None:
        return self._jobs.get(campaign_id)

    def start(self, campaign_id: str, prepared: Prepared, receipt: str) -> None:
        running = [id for id, job in list(self._jobs.items()) if job.running]
        if campaign_id in running:
            raise Conflict("A forecast is being made already. Wait for it, or stop it.")
        if len(running) >= _AT_ONCE:
            raise Conflict("This server is busy with other forecasts. Try again in a minute.")
        self._jobs[campaign_id] = Job(prepared, receipt)

    @asynccontextmanager
    async def serving(self, app: object) -> AsyncIterator[None]:
        try:
            yield
        finally:
            for job in list(self._jobs.values()):
                job.stopping.set()
            for job in list(self._jobs.values()):
                await asyncio.to_thread(job.thread.join, 5)
