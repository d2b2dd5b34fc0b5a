"""Follows the main window's prompt cache from one request to the next."""

from msgspec import Struct

from gatescope.sessions.events.types import MAIN, Compaction, Request


class CacheUse(Struct, gc=False):
    """How much of the earlier context one request got from the cache."""

    idle: float
    """Seconds since the request before."""
    rewritten: int
    """Tokens of the earlier context that were sent and paid for anew."""
    read: int
    new_turn: bool

    @property
    def lost(self) -> bool:
        """Whether more was paid for anew than was read from the cache."""
        return self.rewritten > self.read


class CacheWatch(Struct):
    """Keep one in a state, and show it every request and compaction."""

    time: float = 0.0
    turn: int = 0
    context: int = 0
    model: str = ""
    caches: bool = False
    """The request before left most of its context in the cache."""

    def note(self, event: Request | Compaction) -> CacheUse | None:
        """How a request fared, if there was a cache that it could have used."""
        if event.window != MAIN:
            return None
        if type(event) is not Request:
            self.context = 0
            return None
        context, read, use = event.context, event.cache_read, None
        if not context or event.purpose != "chat":
            return None
        if self.caches and self.context and self.model == event.model:
            kept = context if context < self.context else self.context
            use = CacheUse(
                event.time - self.time, kept - read if kept > read else 0, read, event.turn != self.turn
            )
        self.time, self.turn, self.context, self.model = event.time, event.turn, context, event.model
        self.caches = 2 * (read + event.cache_write) > context
        return use
