"""A cache of what was used lately, for any number of threads."""

from collections.abc import Hashable
from typing import Generic, TypeVar

V = TypeVar("V")


class Recent(Generic[V]):
    """It holds between `size` and twice as much. A race between threads costs only a miss."""

    def __init__(self, size: int) -> None:
        self._size, self._used = size, 0
        self._newer: dict[Hashable, tuple[V, int]] = {}
        self._older: dict[Hashable, tuple[V, int]] = {}

    def get(self, key: Hashable) -> V | None:
        found = self._newer.get(key)
        if found is None and (found := self._older.pop(key, None)):
            self.put(key, *found)
        return found[0] if found else None

    def put(self, key: Hashable, value: V, size: int = 1) -> None:
        self._used += size * (key not in self._newer)
        self._newer[key] = (value, size)
        if self._used > self._size:
            self._older, self._newer, self._used = self._newer, {}, 0
