"""Finding moves among those that a status offers."""

from collections.abc import Iterable
from typing import TypeVar

from journal.rules.shared.status import Move

M = TypeVar("M", bound=Move)


def offered(moves: Iterable[M], type: str, name: str | None = None) -> list[M]:
    """The moves of one type; with `name`, that character's or group's."""
    return [move for move in moves if move.type == type and name in (None, move.name)]


def offer(moves: Iterable[M], type: str, name: str | None = None) -> M | None:
    return next((m for m in moves if m.type == type and name in (None, m.name)), None)
