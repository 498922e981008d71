"""A cache that several threads may use."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Generic, TypeVar

from cachetools import LRUCache

V = TypeVar("V")


class SharedCache(Generic[V]):
    def __init__(self, size: int, size_of: Callable[[V], int] | None = None) -> None:
        self._items = LRUCache[Hashable, V](size, size_of)
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> V | None:
        with self._lock:
            return self._items.get(key)

    def put(self, key: Hashable, value: V) -> V:
        with self._lock, suppress(ValueError):  # the value is larger than the whole cache
            self._items[key] = value
        return value

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._items.pop(key, None)
