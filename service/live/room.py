"""One open campaign: the work that waits for it, and word of its new entries."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, NamedTuple

from journal import Campaign


class Turn(NamedTuple):
    work: Callable[[Campaign], Any]
    reads: bool
    answer: asyncio.Future[Any]

    def finish(self, result: object, error: Exception | None) -> None:
        if self.answer.cancelled():
            return
        if error:
            self.answer.set_exception(error)
            self.answer.exception()  # whoever asked may have gone
        else:
            self.answer.set_result(result)


def outcomes(campaign: Campaign, turns: list[Turn]) -> list[tuple[object, Exception | None]]:
    def outcome(turn: Turn) -> tuple[object, Exception | None]:
        try:
            with campaign.trial() if turn.reads else nullcontext():
                return turn.work(campaign), None
        except Exception as error:
            return None, error

    with campaign.trial() if len(turns) > 1 else nullcontext():
        return [outcome(turn) for turn in turns]


class Room:
    """Work takes turns in it. Readings that wait together share one thread hop and one look at the store.

    Every open screen and stream of the campaign wakes on `news` at once, so a move costs one such look.
    """

    def __init__(self) -> None:
        self.campaign: Campaign | None = None  # until the first work opens it
        self.lock = asyncio.Lock()
        self.readings: list[Turn] | None = None  # None unless a task is serving them
        self.news = asyncio.Event()  # set, and replaced, when the campaign grows
        self._announced: int | None = None

    def announce(self, length: int | None) -> None:
        """A move is announced by its own request and then by the store, and once is enough."""
        if length is None or length != self._announced:
            news, self.news, self._announced = self.news, asyncio.Event(), length
            news.set()
