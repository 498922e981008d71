"""Bringing read models up to date in the background, so that a page can show how far it is."""

import threading
from contextlib import suppress

from journal import Campaign, JournalError, Store
from projections.readmodel.update import is_far_behind, read_model


class _Stopped(Exception):
    pass


class ReadModels:
    def __init__(self, store: Store, stopping: threading.Event) -> None:
        self.store = store
        self._stopping = stopping
        self._percent: dict[str, int] = {}
        self._failed = set[str]()
        self._starting = threading.Lock()
        self._one_at_a_time = threading.Lock()

    def progress(self, campaign: Campaign) -> int | None:
        """In percent; None once it can be read without much of a wait."""
        with self._starting:
            if campaign.id in self._failed:  # so that reading it says what is wrong
                self._failed.remove(campaign.id)
            elif campaign.id not in self._percent and is_far_behind(self.store, campaign):
                self._percent[campaign.id] = 0
                threading.Thread(target=self._catch_up, args=[campaign.id], daemon=True).start()
            return self._percent.get(campaign.id)

    def _catch_up(self, campaign_id: str) -> None:
        def note(done: int, total: int | None) -> None:
            if self._stopping.is_set():
                raise _Stopped
            self._percent[campaign_id] = min(99, 100 * done // (total or 1))

        try:
            with (
                self._one_at_a_time,
                suppress(_Stopped),
                read_model(self.store, self.store.campaign(campaign_id), note),
            ):
                pass
        except JournalError:
            self._failed.add(campaign_id)
        finally:
            del self._percent[campaign_id]
