"""Looking for damage in the campaigns that are open on someone's page.

A page reads only recent entries, so an old one that was edited would otherwise go unnoticed.
"""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

from journal import Damaged, JournalError, Store

_STRETCH = 100  # entries
_REST = 50  # times as long as it has worked
_AGAIN = 1.0  # seconds, at least, between two rounds
_OPEN_FOR = 60  # seconds after a page last asked


class Sweeper:
    def __init__(self, store: Store, stopping: threading.Event) -> None:
        self._store, self._stopping = store, stopping
        self._asked: dict[str, float] = {}
        self._damage: dict[str, int | None] = {}

    def look_through(self, campaign_id: str) -> None:
        self._asked[campaign_id] = time.monotonic()

    def damage_in(self, campaign_id: str) -> int | None:
        """The first bad entry that has been found so far."""
        self.look_through(campaign_id)
        return self._damage.get(campaign_id)

    def run(self, tell: Callable[[str], object]) -> None:
        while not self._stopping.wait(_AGAIN):
            for campaign_id, asked in list(self._asked.items()):
                if time.monotonic() - asked > _OPEN_FOR:
                    del self._asked[campaign_id]
                    continue
                with suppress(JournalError):  # the store is down, which others report
                    found = self._first_bad(campaign_id)
                    if found != self._damage.get(campaign_id):
                        self._damage[campaign_id] = found
                        tell(campaign_id)

    def _first_bad(self, campaign_id: str) -> int | None:
        try:
            started = time.thread_time()
            campaign = self._store.campaign(campaign_id)
            for first in range(1, len(campaign) + 1, _STRETCH):
                list(campaign.export(range(first, first + _STRETCH)))
                if self._stopping.wait(_REST * (time.thread_time() - started)):
                    break
                started = time.thread_time()
        except Damaged as damage:
            return damage.entry
        return None
