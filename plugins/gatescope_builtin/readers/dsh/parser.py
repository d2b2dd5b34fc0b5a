"""Follows one session's events, from its log or live."""

from msgspec import field

from gatescope.api import (
    Compaction,
    Hook,
    Injection,
    Keep,
    Logged,
    LogParser,
    Opened,
    Outcome,
    PlanMode,
    Prompt,
    Reply,
    Request,
    Sink,
    Stop,
    excerpt,
    resolve,
)

from .calls import DshCalls
from .records import (
    DATA,
    HOOK_RUN,
    MESSAGE,
    NEWEST_FORMAT,
    QUIET,
    RECORD,
    REQUEST,
    DshEventData,
    DshMessage,
    DshRecord,
    DshUsage,
    HookRun,
    text_of,
)

_WITH_DATA = {
    "assistant/message",
    "compaction/summary",
    "job/settled",
    "plan/mode",
    "request/context",
    "session/end-seed",
    "session/title",
    "turn/end",
    "working-directory/change",
}


class DshParser(LogParser, kw_only=True):
    """Turns DSH's events into Gatescope's. Its fields are saved with the cursor."""

    folder: str
    time: float = 0.0
    seeded: bool = False
    """Within the copy of a parent's history, which a marker ends."""
    seed_length: int = 0
    """Format 0 has no marker, but says how many events were copied."""
    in_turn: bool = False
    opened: bool = False
    context_limit: int | None = None
    response: str = ""
    """The latest response's id. Call ids are unique only within one."""
    calls: DshCalls = field(default_factory=DshCalls)

    def feed(self, line: bytes, out: Sink) -> None:
        record = out.decode(line, RECORD)
        if record.type == "session" or (record.id and not record.type):  # a live header has no type
            return self._introduce(record, out)
        if not self.thread.id:
            out.broken("HEADER")
            self.thread.id = self.folder
        self.time = record.time / 1000 or self.time
        inherited = self.seeded or (record.seq or 0) < self.seed_length
        events = self._events(record, inherited, out)
        if inherited and self.thread.parent:
            return None  # the parent's own log accounts for these
        for event in events:
            event.time, event.window, event.inherited = self.time, self.thread.agent, inherited
            out.emit(event)
        return None

    def _introduce(self, header: DshRecord, out: Sink) -> None:
        thread = self.thread
        thread.id, thread.version = header.id or self.folder, f"format {header.version}"
        thread.cwd = self.cwd = resolve(header.cwd)
        if header.origin == "subagent" and header.parent_session:
            thread.parent, thread.agent = header.parent_session, thread.id
        else:
            thread.copied_from = header.parent_session
        self.time = header.created_at / 1000
        self.seeded, self.seed_length = header.is_seeded, header.seed_length
        if header.version > NEWEST_FORMAT:
            out.broken("FORMAT")

    def _events(self, record: DshRecord, inherited: bool, out: Sink) -> list[Logged]:
        kind = record.type
        if kind == "user/message":
            return self._heard(out.decode(record.data, MESSAGE), record, inherited)
        if kind == "hook/result":
            return [_hook(out.decode(record.data, HOOK_RUN))]
        if kind.startswith("tool/"):
            return self._tool(kind, out.decode(record.data, DATA), out)
        if kind in _WITH_DATA:
            return self._noted(kind, out.decode(record.data, DATA), record, out)
        if kind == "turn/start":
            self.in_turn = False
        elif kind == "request/header":
            self.calls.offered(out.decode(record.data, REQUEST).header.tools)
        elif not kind.startswith(QUIET):
            out.unknown(kind)
        return []

    def _noted(self, kind: str, data: DshEventData, record: DshRecord, out: Sink) -> list[Logged]:
        match kind:
            case "assistant/message":
                return self._answered(data, record, out)
            case "compaction/summary":
                request = _request(
                    data.compaction_id or self._id(record), data.model, data.usage or DshUsage()
                )
                request.purpose = "compaction"
                return [request, Compaction()] if data.usage else [Compaction()]
            case "turn/end":
                self.in_turn = False
                reason = data.reason.kind if data.reason else "completed"
                cut = reason in ("aborted", "interrupted", "forked")
                return [
                    Stop(reason="completed" if reason == "completed" else "interrupted" if cut else "error")
                ]
            case "job/settled":
                return self.calls.settled(data)
            case "plan/mode":
                return [PlanMode(active=data.active)]
            case "request/context":
                self.context_limit = data.context_window
            case "session/title":
                self.thread.title = excerpt(data.title, Keep.NOTE)
            case "session/end-seed" if data.inherited:
                self.seeded = False
            case "working-directory/change":
                self.cwd = resolve(data.cwd) or self.thread.cwd
        return []

    def _id(self, record: DshRecord) -> str:
        return f"{self.thread.id}:{record.seq}"

    def _heard(self, message: DshMessage, record: DshRecord, inherited: bool) -> list[Logged]:
        source, text = message.source, text_of(message.content)
        resumed = source.kind == "agent-message" and self.thread.parent
        if source.kind == "user" or resumed:
            prompt = Prompt(
                id=message.id or self._id(record), text=excerpt(text, Keep.SPEECH), midturn=self.in_turn
            )
            self.in_turn = True
            if not self.thread.parent or self.opened or inherited:
                return [prompt]
            self.opened = True
            return [Opened(prompt=excerpt(text_of(message.content[:1]), Keep.SPEECH)), prompt]
        if source.kind == "subagent-settled":
            return self.calls.jobs.agent_ended(source.sender_session_id, text_of(message.content[2:]))
        if "tool-jobs" in (source.kind, source.plugin):
            return self.calls.jobs.noticed(text)
        if source.kind == "compact-checkpoint" or source.plugin == "compact":
            return []
        return [Injection(kind=source.kind, source=source.plugin, size=len(text), text=text[: Keep.NOTE])]

    def _answered(self, data: DshEventData, record: DshRecord, out: Sink) -> list[Logged]:
        message, events = data.message, list[Logged]()
        self.response = message.id or self._id(record)
        if data.usage:
            request = _request(self.response, message.source.model, data.usage)
            request.context_limit = self.context_limit
            request.tool = next((block.name for block in message.content if block.type == "tool-call"), "")
            events.append(request)
        elif not data.interrupted:
            out.broken("USAGE")
        if text := text_of(message.content).strip():
            events.append(Reply(text=excerpt(text, Keep.SPEECH)))
        return events

    def _tool(self, kind: str, data: DshEventData, out: Sink) -> list[Logged]:
        code = str(data.error.code) if data.error else ""
        if kind == "tool/result":
            message = data.message
            result = message if message.tool_call_id or not message.content else message.content[0]
            return self.calls.end(result.tool_call_id, text_of(result.content), result.is_error, code)
        if kind != "tool/call" and "-dispatch" not in kind:
            out.unknown(kind)
            return []
        key, events = data.sub_call_id or data.call_id, list[Logged]()
        if kind == "tool/call" or key not in self.calls.waiting:
            for action in self.calls.begin(
                f"{self.response}:{key}", key, data.name, data.arguments, self.cwd, out
            ):
                action.inner |= kind != "tool/call"
                events.append(action)
        if kind.endswith("-dispatch"):
            events += self.calls.end(key, text_of(data.content), data.is_error, code)
        return events


def _request(request_id: str, model: str, usage: DshUsage) -> Request:
    return Request(
        id=request_id,
        model=model,
        input=usage.input_tokens,
        output=usage.output_tokens,
        cache_read=usage.cache_read_tokens,
        cache_write=usage.cache_write_tokens,
    )


def _hook(run: HookRun) -> Hook:
    blocked = run.exit_code == 2 or run.decision in ("deny", "block", "stop")
    outcome = Outcome.REFUSED if blocked else Outcome.FAILED if run.exit_code else Outcome.PASSED
    return Hook(
        name=run.point, trigger=run.point, outcome=outcome, output=excerpt(run.stderr_summary, Keep.NOTE)
    )
