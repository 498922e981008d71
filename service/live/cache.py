"""A cache that several threads may use."""

from collections.abc import Hashable
from typing import Generic, TypeVar

V = TypeVar("V")


class SharedCache(Generic[V]):
    """When half of its room is used up, it drops all that was not wanted since the time before.

    A screen asks it some thirty times, and a locked LRU cache takes ten times as long to answer.
    Threads that race can lose an item, and nothing more.
    """

    def __init__(self, room: int) -> None:
        self._half, self._used = room // 2, 0
        self._new: dict[Hashable, tuple[V, int]] = {}
        self._old: dict[Hashable, tuple[V, int]] = {}

    def get(self, key: Hashable) -> V | None:
        if item := self._new.get(key):
            return item[0]
        item = self._old.pop(key, None)
        return self.put(key, *item) if item else None

    def put(self, key: Hashable, value: V, size: int = 1) -> V:
        if size <= self._half:
            if key not in self._new:
                self._used += size
            if self._used > self._half:
                self._old, self._new, self._used = self._new, {}, size
            self._new[key] = value, size
        return value

    def forget(self, key: Hashable) -> None:
        self._new.pop(key, None)
        self._old.pop(key, None)
