"""Follows the main window's prompt cache from one request to the next."""

from typing import NamedTuple

from msgspec import Struct

from gatescope.sessions.events import MAIN, Compaction, Request


class CacheUse(NamedTuple):
    idle: float
    """Seconds since the request before."""
    rewritten: int
    """Tokens of the earlier context that were sent and paid for anew."""
    read: int
    new_turn: bool

    @property
    def lost(self) -> bool:
        return self.rewritten > self.read


class CacheWatch(Struct):
    """Keep one in a state, and show it every request and compaction."""

    time: float = 0.0
    turn: int = 0
    context: int = 0
    model: str = ""
    caches: bool = False

    def note(self, event: Request | Compaction) -> CacheUse | None:
        """How a request fared, if there was a cache that it could have used."""
        if event.window != MAIN:
            return None
        if isinstance(event, Compaction):
            self.context = 0
            return None
        if not event.context or event.purpose != "chat":
            return None
        rewritten = max(0, min(self.context, event.context) - event.cache_read)
        use = CacheUse(event.time - self.time, rewritten, event.cache_read, event.turn != self.turn)
        comparable = self.caches and self.context and self.model == event.model
        self.time, self.turn, self.context, self.model = event.time, event.turn, event.context, event.model
        self.caches |= bool(event.cache_read or event.cache_write)
        return use if comparable else None
