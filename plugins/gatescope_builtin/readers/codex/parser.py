"""Follows one rollout, record by record."""

import os
import re
from pathlib import Path

from msgspec import field
from msgspec.structs import replace

from gatescope.api import (
    Compaction,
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
    Result,
    Sink,
    Stop,
    digest,
    excerpt,
    lines_in,
    resolve,
)

from . import files
from .calls import CodexCalls
from .outcomes import as_object
from .records import (
    PAYLOAD,
    QUIET,
    RECORD,
    HistoryBase,
    RolloutPayload,
    RolloutRecord,
    text_of,
)
from .usage import UsageMeter

_UUID7 = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-")
_MOST_FOREBEARS = 100
_ITEMS_OF_OLD = {"exec_command_end": "CommandExecution", "patch_apply_end": "FileChange"}
_MILLISECONDS = slice(13)
_INJECTED = re.compile(r"\s*(?:<([\w -]{1,60})>|# (AGENTS\.md) instructions)")


class RolloutParser(LogParser, kw_only=True):
    """Turns a rollout's records into events. Its fields are saved with the cursor."""

    path: bytes
    origin: str = ""
    """The thread that the history began in. Ids are built on it, so that a fork's copies get the same."""
    base: HistoryBase | None = None
    """Where a fork's history lies, until it has been read."""
    role: str = ""
    time: float = 0.0
    turn: str = ""
    inherited: bool = False
    prompts: int = 0
    in_task: bool = False
    """A prompt has been seen in the running task, so another one only steers it."""
    opened: bool = False
    planning: bool = False
    meter: UsageMeter = field(default_factory=UsageMeter)
    unnamed_calls: int = 0
    calls: CodexCalls = field(default_factory=CodexCalls)

    @property
    def _file(self) -> Path:
        return Path(os.fsdecode(self.path))

    def feed(self, line: bytes, out: Sink) -> None:
        record = out.decode(line, RECORD)
        if record.record_type:
            return
        # Before September 2025, items were written bare, and there were no events.
        payload = record.payload or out.decode(line, PAYLOAD)
        if record.type == "session_meta" or (not record.type and payload.id):
            self._introduce(payload, out)
            return
        if not self.thread.id:
            out.broken("HEADER")
            self.thread.id = self.origin = files.thread_id(self._file)
        if base := self.base:
            self.base = None
            self._borrow(base, out)
            self.cwd = self.thread.cwd
        self._take(record, payload, out, borrowed=False)

    def _take(self, record: RolloutRecord, payload: RolloutPayload, out: Sink, *, borrowed: bool) -> None:
        if record.timestamp:
            self.time = record.timestamp.timestamp()
        kind = payload.type if record.type in ("event_msg", "response_item") else record.type
        events = self._events(kind, payload, record.payload is None, out)
        inherited = self.inherited or borrowed
        if inherited and self.thread.parent:
            return  # the parent's own log accounts for these
        for event in events:
            event.time, event.window, event.inherited = self.time, self.thread.agent, inherited
            out.emit(event)

    def _borrow(self, base: HistoryBase, out: Sink, depth: int = 0) -> None:
        """A fork that copies nothing still starts from what its forebears did, so that is read from them."""
        rollouts = files.rollouts_of(base.thread_id, self._file) if depth < _MOST_FOREBEARS else []
        reached = 0
        for line in (line for rollout in rollouts for line in lines_in(rollout)):
            try:
                record = out.decode(line, RECORD)
            except ValueError:
                out.broken("BASE")
                continue
            if record.payload is None or (record.ordinal or 0) >= base.end_ordinal_exclusive:
                break
            reached = (record.ordinal or 0) + 1
            if record.type != "session_meta":
                self._take(record, record.payload, out, borrowed=True)
            elif (earlier := record.payload.history_base) and earlier.thread_id != base.thread_id:
                self._borrow(earlier, out, depth + 1)
        if reached < base.end_ordinal_exclusive:
            out.broken("BASE")

    def _introduce(self, meta: RolloutPayload, out: Sink) -> None:
        thread = self.thread
        if thread.id:  # a fork may embed the headers of its forebears
            if not self.prompts:
                self.origin = meta.forked_from_id or meta.id or self.origin
            return
        thread.id, thread.version = meta.id or files.thread_id(self._file), meta.cli_version
        thread.cwd = self.cwd = resolve(meta.cwd)
        if meta.git:
            thread.branch, thread.remote = meta.git.branch or "", meta.git.repository_url or ""
        base = meta.history_base if meta.history_base and meta.history_base.thread_id != thread.id else None
        thread.copied_from = meta.forked_from_id or (base.thread_id if base else "")
        self.origin = thread.copied_from or thread.id
        self.calls.inner.itemized = meta.history_mode == "paginated"
        thread.parent, self.role = files.parent_in(meta)
        thread.agent = thread.id if thread.parent else ""
        self.base = None if thread.parent else base

    def _events(self, kind: str, payload: RolloutPayload, bare: bool, out: Sink) -> list[Logged]:
        match kind:
            case "token_count":
                requests = self.meter.counted(payload.info, out) if payload.info else []
                if not (self.prompts or self.thread.parent) and any(each.output for each in requests):
                    out.broken("PROMPT")
                return self._named(requests)
            case "token_usage_record":
                return self._named(self.meter.recorded(payload, out))
            case "thread_settings_applied" if payload.thread_settings:
                self.meter.tier = payload.thread_settings.service_tier or ""
            case "agent_message" if payload.author:
                return self._relayed(payload)
            case "message":
                return self._message(payload, bare)
            case "task_started" | "turn_started" | "turn_context":
                return self._turn(payload, started=kind != "turn_context")
            case "user_message":
                return self._prompt(payload.message)
            case "item_completed" if item := payload.item:
                if item.type == "UserMessage":
                    return self._prompt(text_of(item.content))
                return self.calls.completed(
                    item.type, item, self._id(item.id or ""), payload.started_at_ms, out
                )
            case "exec_command_end" | "patch_apply_end":
                return self.calls.completed(
                    _ITEMS_OF_OLD[kind], payload, self._id(payload.call_id or ""), None, out
                )
            case "task_complete" | "turn_complete" | "turn_aborted":
                self.in_task = False
                stop = Stop(reason="interrupted" if kind == "turn_aborted" else "completed")
                return [*self._named(self.meter.uncounted(out)), *self.calls.inner.abandoned(), stop]
            case "compacted":
                return [*self._named(self.meter.uncounted(out, "compaction")), Compaction()]
        if kind.endswith("_call") and not kind.startswith(QUIET):
            return self._call(payload, out)
        if kind.endswith("_output"):
            return self.calls.end(payload)
        if not kind.startswith(QUIET):
            out.unknown(kind)
        return []

    def _turn(self, payload: RolloutPayload, started: bool) -> list[Logged]:
        self.meter.model = payload.model or self.meter.model
        self.cwd = resolve(payload.cwd) or self.cwd
        turn, thread = payload.turn_id or "", self.thread
        if turn and turn != self.turn:
            # A copy's timestamps are those of the fork, but its turn ids still tell their age.
            comparable = thread.copied_from and _UUID7.match(turn) and _UUID7.match(thread.id)
            self.inherited = bool(comparable) and turn[_MILLISECONDS] < thread.id[_MILLISECONDS]
            self.turn, self.in_task = turn, False
        if not started:
            return []
        self.in_task = False
        was_planning, self.planning = self.planning, payload.collaboration_mode_kind == "plan"
        return [PlanMode(active=self.planning)] if self.planning != was_planning else []

    def _id(self, name: str) -> str:
        is_unique = len(self.turn) >= 32
        return f"{self.turn}:{name}" if is_unique else f"{self.origin}:{self.turn}:{name}"

    def _named(self, requests: list[Request]) -> list[Logged]:
        return [replace(request, id=self._id(request.id)) for request in requests]

    def _relayed(self, message: RolloutPayload) -> list[Logged]:
        """What one agent of a team wrote to another."""
        header, _, text = text_of(message.content).partition("Payload:\n")
        if "NEW_TASK" in header and self.thread.parent:
            return self._prompt(text)
        return self.calls.agent_ended(message.author, {"completed": text}) if "FINAL_ANSWER" in header else []

    def _prompt(self, text: str) -> list[Logged]:
        self.prompts += 1
        text = excerpt(text.strip(), Keep.SPEECH)
        prompt = Prompt(id=self._id(f"{self.prompts}:{digest(text)}"), text=text, midturn=self.in_task)
        self.in_task = bool(self.turn)
        if self.thread.parent and not (self.opened or self.inherited):
            self.opened = True
            return [Opened(agent_type=self.role, prompt=text), prompt]
        return [prompt]

    def _message(self, payload: RolloutPayload, bare: bool) -> list[Logged]:
        if payload.role == "assistant":
            self.meter.answered = True
            return [Reply(text=excerpt(text_of(payload.content), Keep.SPEECH))]
        events: list[Logged] = []
        parts = payload.content if isinstance(payload.content, list) else []
        for text in [part.text for part in parts] or [text_of(payload.content)]:
            tag = _INJECTED.match(text)
            if tag and tag[1] == "subagent_notification":
                notice = as_object(text[tag.end() :].partition("</subagent_notification>")[0])
                events += self.calls.agent_ended(
                    notice.get("agent_path") or notice.get("agent_id"), notice.get("status")
                )
            elif tag or payload.role != "user":
                kind = (tag[1] or "instructions") if tag else payload.role
                source = (tag[2] or "") if tag else ""
                events.append(Injection(kind=kind, source=source, size=len(text), text=text[: Keep.NOTE]))
            elif bare and text:
                return self._prompt(text_of(payload.content))
        return events

    def _call(self, payload: RolloutPayload, out: Sink) -> list[Logged]:
        self.meter.answered = True
        self.unnamed_calls += not payload.call_id
        call_id = self._id(payload.call_id or f"call{self.unnamed_calls}")
        actions = self.calls.begin(payload, call_id, self.cwd, out)
        self.meter.tool = self.meter.tool or actions[0].tool
        # A web search has no output record of its own.
        return [*actions] if payload.call_id else [*actions, Result(id=call_id, outcome=Outcome.PASSED)]
