"""The guard's questions. Each brings what has happened since the last; the bridge asks one at a time."""

from collections.abc import Iterator
from typing import Any

from gatescope.base.lru import LruCache
from gatescope.base.messages import Message
from gatescope.base.validation import Model
from gatescope.sessions.guard.from_dsh import Stream
from gatescope.sessions.guard.live import MOST_RETURNS, MOST_SESSIONS
from gatescope.tools.tool import Caller, ToolResult, tool

_STREAMS = LruCache[Stream](MOST_SESSIONS)


class ThreadNews(Model):
    header: dict[str, Any]
    after: int
    """The `seq` of the last event that was sent before, or -1."""
    events: list[dict[str, Any]]


class NewEvents(Model):
    threads: list[ThreadNews]

    def delivered(self, caller: Caller) -> Stream:
        session_id = caller.session_id or ""
        stream = _STREAMS.get(session_id, lambda: Stream(session_id, str(caller.cwd), caller.logs))
        for thread in self.threads:
            stream.take(thread.header, thread.events, thread.after)
        return stream


class Objections(ToolResult):
    objections: list[Message] = []
    warning: Message | None = None
    """For the person, once a session."""
    unheeded: Message | None = None
    """For the person, at this turn's end."""

    def lines(self) -> Iterator[Message | str]:
        yield from self.objections


@tool(group="host", read_only=False)
def guard_follow(arguments: NewEvents, caller: Caller) -> Objections:
    """Take events, and pin the session's workspace model if these are its first."""
    arguments.delivered(caller)
    return Objections()


class PendingCall(NewEvents):
    thread: str
    tool: str
    arguments: Any = None
    enforce: bool


@tool(group="host", read_only=False)
def guard_before(arguments: PendingCall, caller: Caller) -> Objections:
    """Say which rules a call would break."""
    stream = arguments.delivered(caller)
    guard, call = stream.guard(), stream.actions(arguments.thread, arguments.tool, arguments.arguments)
    return Objections(objections=guard.before(call, enforce=arguments.enforce), warning=guard.warning)


class Stopping(NewEvents):
    returns: int


@tool(group="host", read_only=False)
def guard_stop(arguments: Stopping, caller: Caller) -> Objections:
    """Say why the turn may not end yet."""
    guard = arguments.delivered(caller).guard()
    unheeded = guard.unheeded() if arguments.returns >= MOST_RETURNS else None
    return Objections(objections=guard.at_stop(arguments.returns), warning=guard.warning, unheeded=unheeded)
