"""What comes with each of the bridge's questions: all that has happened since the last."""

from typing import Any

import msgspec

from gatescope.base.lru import LruCache
from gatescope.base.validation import Model
from gatescope.sessions.guard.dsh.journal import Act
from gatescope.sessions.guard.dsh.stream import Stream
from gatescope.sessions.guard.live import MOST_SESSIONS
from gatescope.tools.tool import Caller

_STREAMS = LruCache[Stream](MOST_SESSIONS)


def stream_of(caller: Caller) -> Stream:
    """The caller's live session. It stays in memory between the bridge's questions."""
    session_id = caller.session_id or ""
    return _STREAMS.get(session_id, lambda: Stream(session_id, str(caller.cwd), caller.logs))


class ThreadNews(Model):
    """The records of one thread that the core has not seen yet."""

    header: dict[str, Any]
    after: int
    """The `seq` of the last event that was sent before, or -1."""
    events: list[dict[str, Any]]


class SessionUpdate(Model):
    """The bridge asks one question at a time about a session, so that events arrive in order."""

    threads: list[ThreadNews]
    acts: list[dict[str, Any]] = []

    def delivered(self, caller: Caller) -> Stream:
        """Hand the new records to the caller's live session, and return that."""
        stream = stream_of(caller)
        for thread in self.threads:
            stream.take(thread.header, thread.events, thread.after)
        for act in self.acts:
            stream.journal.add(msgspec.convert(act, Act))
        return stream
