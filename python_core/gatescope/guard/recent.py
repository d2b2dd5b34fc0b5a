"""A bounded memory of sessions. One that is dropped is rebuilt from its history."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")
MOST_SESSIONS = 32


class Recent(Generic[T]):
    def __init__(self) -> None:
        self._kept: dict[Hashable, T] = {}
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            value = self._kept[key] = self._kept.pop(key) if key in self._kept else make()
            if len(self._kept) > MOST_SESSIONS:
                del self._kept[next(iter(self._kept))]
            return value
