"""Follows one session's events, its subagents' among them."""

from collections.abc import Iterator

from msgspec import field

from gatescope.api import (
    Compaction,
    Hook,
    Keep,
    Logged,
    LogParser,
    Opened,
    Outcome,
    PlanMode,
    Prompt,
    Reply,
    Sink,
    Stop,
    digest,
    excerpt,
    resolve,
)

from .calls import CopilotCalls
from .records import DATA, EVENT, QUIET, EventData, SessionPlace
from .usage import CountedTokens, request_of

_READ = {
    *("abort", "assistant.message", "hook.end", "system.notification", "user.message"),
    *("session.compaction_complete", "session.context_changed", "session.error", "session.mode_changed"),
    *(
        "session.resume",
        "session.shutdown",
        "session.start",
        "session.task_complete",
        "session.title_changed",
    ),
    *("subagent.completed", "subagent.failed", "subagent.started"),
    *("tool.execution_complete", "tool.execution_start"),
}


class EventParser(LogParser, kw_only=True):
    """Turns Copilot's events into Gatescope's. Its fields are saved with the cursor."""

    named_id: str
    """The session's id according to the file's path."""
    time: float = 0.0
    calls: CopilotCalls = field(default_factory=CopilotCalls)
    tokens: CountedTokens = field(default_factory=CountedTokens)

    def feed(self, line: bytes, out: Sink) -> None:
        record = out.decode(line, EVENT)
        if record.type not in _READ:
            return None if record.type.startswith(QUIET) else out.unknown(record.type)
        data = out.decode(record.data, DATA)
        if not self.thread.id:
            self.thread.id = data.session_id or self.named_id
            if record.type != "session.start":
                out.broken("HEADER")
        self.time = record.timestamp.timestamp() if record.timestamp else self.time
        is_about_agent = record.type.startswith("subagent.")
        window = data.tool_call_id if is_about_agent else data.parent_tool_call_id or record.agent_id or ""
        key = digest(
            f"{record.id} {self.time} {data.tool_call_id}"
        )  # published logs may have their ids redacted
        read = self._of_session if record.type.startswith("session.") else self._of_agent
        for event in read(record.type, data, key, window, out):
            event.time, event.window = self.time, window
            out.emit(event)
        return None

    def _of_agent(self, kind: str, data: EventData, key: str, window: str, out: Sink) -> Iterator[Logged]:
        match kind:
            case "user.message" if window or not (
                data.is_autopilot_continuation or data.source not in ("", "user")
            ):
                yield Prompt(
                    id=key, text=excerpt(data.content, Keep.SPEECH), midturn=data.delivery == "steering"
                )
            case "assistant.message":
                if data.output_tokens is not None:
                    tool = data.tool_requests[0].name if data.tool_requests else ""
                    yield self.tokens.response(key, data.model, data.output_tokens, tool)
                if data.content.strip():
                    yield Reply(text=excerpt(data.content.strip(), Keep.SPEECH))
                if not data.tool_requests:
                    yield Stop()
            case "tool.execution_start":
                yield from self.calls.begin(key, data, self.cwd)
            case "tool.execution_complete":
                yield from self.calls.end(data)
            case "system.notification":
                yield from self.calls.notified(data.kind)
            case "subagent.started":
                yield Opened(agent_type=data.agent_name)
            case "subagent.completed" | "subagent.failed":
                yield from self.calls.agent_ended(window, Outcome.FAILED if data.error else Outcome.PASSED)
            case "hook.end":
                outcome = Outcome.PASSED if data.success else Outcome.FAILED
                yield Hook(name=data.hook_type, trigger=data.hook_type, outcome=outcome)
            case "abort":
                yield Stop(reason="interrupted")

    def _of_session(self, kind: str, data: EventData, key: str, window: str, out: Sink) -> Iterator[Logged]:
        match kind.removeprefix("session."):
            case "start" | "resume" | "context_changed":
                self.thread.version = data.copilot_version or self.thread.version
                self._move_to(data.context or data)
            case "title_changed":
                self.thread.title = excerpt(data.title, Keep.NOTE)
            case "mode_changed":
                yield PlanMode(active=data.new_mode == "plan")
            case "compaction_complete" if data.success:
                if data.compaction_tokens_used:
                    request = request_of(key, data.compaction_tokens_used)
                    request.purpose = "compaction"
                    yield request
                yield Compaction()
            case "task_complete":
                yield Reply(text=excerpt(data.summary, Keep.SPEECH))
                yield Stop()
            case "error":
                yield Stop(reason="error")
            case "shutdown":
                yield from self.tokens.shutdown(key, data.model_metrics, out)

    def _move_to(self, place: SessionPlace) -> None:
        thread, self.cwd = self.thread, resolve(place.cwd) or self.cwd
        thread.cwd, thread.branch = thread.cwd or self.cwd, place.branch or thread.branch
        if place.repository:
            thread.remote = f"https://{place.repository_host}/{place.repository}"
