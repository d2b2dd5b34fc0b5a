"""The guard's questions."""

from collections.abc import Iterator
from typing import Any

from gatescope.base.messages import Message
from gatescope.base.phrases.chat import Chat
from gatescope.base.verdict import Verdict
from gatescope.sessions.events.describe import describe
from gatescope.sessions.guard.line import title_of
from gatescope.sessions.guard.live import Guard
from gatescope.sessions.guard.send_back import objections, send_back
from gatescope.sessions.rules.findings import Finding
from gatescope.tools.dsh.news import SessionUpdate
from gatescope.tools.tool import Caller, ToolResult, tool


class Objections(ToolResult):
    """The guard's answer. Without objections, the agent may go on."""

    objections: list[Message] = []
    """For the model. The rest is for the person."""
    grounds: list[Message] = []
    call: str = ""
    warning: Message | None = None
    unheeded: Message | None = None

    def lines(self) -> Iterator[Message | str]:
        yield from self.objections


def _grounds(findings: list[Finding], guard: Guard) -> list[Message]:
    told = (Chat.GROUND(title=title_of(each.rule, guard.book), reason=each.reason) for each in findings)
    return list(dict.fromkeys(told))


@tool(group="host", read_only=False)
def guard_follow(arguments: SessionUpdate, caller: Caller) -> Objections:
    """Take events, and pin the session's workspace model if these are its first."""
    arguments.delivered(caller)
    return Objections()


class BeforeCall(SessionUpdate):
    """A tool call that is about to run."""

    thread: str
    tool: str
    arguments: Any = None
    enforce: bool


@tool(group="host", read_only=False)
def guard_before(arguments: BeforeCall, caller: Caller) -> Objections:
    """Say which rules a call would break."""
    stream = arguments.delivered(caller)
    guard, call = stream.guard(), stream.actions(arguments.thread, arguments.tool, arguments.arguments)
    if not (told := guard.before(call, enforce=arguments.enforce)):
        return Objections(warning=guard.warning)
    grounds = _grounds(guard.broken_by(call), guard)
    return Objections(objections=told, grounds=grounds, call=describe(call[0]), warning=guard.warning)


class BeforeGoal(SessionUpdate):
    """A goal that is about to be called complete."""

    enforce: bool


@tool(group="host", read_only=False)
def guard_goal(arguments: BeforeGoal, caller: Caller) -> Objections:
    """Say why a goal may not be called complete. Unlike a stop, that is refused each time it is tried."""
    guard = arguments.delivered(caller).guard()
    if not (failures := [each for each in guard.against_completion() if each.verdict is Verdict.FAIL]):
        return Objections(warning=guard.warning)
    outcome = Chat.GOAL_DENIED() if arguments.enforce else Chat.GOAL_UNPROVEN()
    return Objections(
        objections=[*objections(guard, failures), outcome],
        grounds=[Chat.COMPLETING_GOAL(why=ground) for ground in _grounds(failures, guard)],
        warning=guard.warning,
    )


class Stopping(SessionUpdate):
    """A turn that is about to end. With `on_review`, a REVIEW sends the agent back too."""

    on_review: bool = False


@tool(group="host", read_only=False)
def guard_stop(arguments: Stopping, caller: Caller) -> Objections:
    """Say why the turn may not end yet."""
    guard = arguments.delivered(caller).guard()
    findings, told, unheeded = send_back(guard, on_review=arguments.on_review)
    grounds = _grounds(findings, guard)
    return Objections(objections=told, grounds=grounds, warning=guard.warning, unheeded=unheeded)
