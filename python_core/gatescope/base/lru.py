"""A bounded memory for what is slow to build. It drops what was used longest ago."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")


class LruCache(Generic[T]):
    """A cache of bounded size that several threads can share."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: dict[Hashable, T] = {}
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """The value under this key. If there is none, `make` is called under the lock."""
        with self._lock:
            value = self._kept[key] = self._kept.pop(key) if key in self._kept else make()
            if len(self._kept) > self._most:
                del self._kept[next(iter(self._kept))]
            return value
