"""Follows one rollout, record by record."""

import re

from msgspec import field
from msgspec.structs import astuple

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
    resolve,
)

from .calls import Calls
from .outcomes import as_object
from .records import PAYLOAD, QUIET, RECORD, Counters, Payload, Tokens, text_of

_UUID7 = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-")
_MILLISECONDS = slice(13)
_INJECTED = re.compile(r"\s*(?:<([\w -]{1,60})>|# (AGENTS\.md) instructions)")


class Rollout(LogParser, kw_only=True):
    named_id: str
    """The thread id in the file's name."""
    origin: str = ""
    """The thread that the history began in. Ids are built on it, so that a fork's copies get the same."""
    role: str = ""
    cwd: str = ""
    model: str = ""
    time: float = 0.0
    turn: str = ""
    inherited: bool = False
    prompts: int = 0
    in_task: bool = False
    """A prompt has been seen in the running task, so another one only steers it."""
    opened: bool = False
    answered: bool = False
    planning: bool = False
    total: Tokens | None = None
    tool: str = ""
    unnamed_calls: int = 0
    calls: Calls = field(default_factory=Calls)

    def feed(self, line: bytes, out: Sink) -> None:
        record = out.decode(line, RECORD)
        if record.timestamp:
            self.time = record.timestamp.timestamp()
        if record.record_type:
            return None
        # Before September 2025, items were written bare, and there were no events.
        payload = record.payload or out.decode(line, PAYLOAD)
        if record.type == "session_meta" or (not record.type and payload.id):
            return self._introduce(payload)
        if not self.thread.id:
            out.broken("HEADER")
            self.thread.id = self.origin = self.named_id
        kind = payload.type if record.type in ("event_msg", "response_item") else record.type
        events = self._events(kind, payload, record.payload is None, out)
        if self.inherited and self.thread.parent:
            return None  # the parent's own log accounts for these
        for event in events:
            event.time, event.window, event.inherited = self.time, self.thread.agent, self.inherited
            out.emit(event)
        return None

    def _introduce(self, meta: Payload) -> None:
        thread = self.thread
        if thread.id:  # a fork embeds the headers of its forebears
            if not self.prompts:
                self.origin = meta.forked_from_id or meta.id or self.origin
            return
        thread.id, thread.version = meta.id or self.named_id, meta.cli_version
        thread.cwd = self.cwd = resolve(meta.cwd)
        thread.copied_from = meta.forked_from_id or ""
        self.origin = thread.copied_from or thread.id
        kind = meta.source.get("subagent") if isinstance(meta.source, dict) else None
        spawn = kind.get("thread_spawn") if isinstance(kind, dict) else None
        details = spawn if isinstance(spawn, dict) else {"agent_role": kind}
        thread.parent = str(details.get("parent_thread_id") or (kind and meta.parent_thread_id) or "")
        thread.agent = thread.id if thread.parent else ""
        self.role = role if isinstance(role := details.get("agent_role"), str) else ""

    def _events(self, kind: str, payload: Payload, bare: bool, out: Sink) -> list[Logged]:
        match kind:
            case "token_count":
                return self._request(payload.info, out) if payload.info else []
            case "message":
                return self._message(payload, bare)
            case "task_started" | "turn_started" | "turn_context":
                return self._turn(payload, started=kind != "turn_context")
            case "user_message":
                return self._prompt(payload.message)
            case "item_completed":
                item = payload.item
                return self._prompt(text_of(item.content)) if item and item.type == "UserMessage" else []
            case "task_complete" | "turn_complete" | "turn_aborted":
                self.in_task = False
                return [Stop(reason="interrupted" if kind == "turn_aborted" else "completed")]
            case "exec_command_end":
                return self.calls.process_exited(payload)
            case "compacted":
                return [Compaction()]
        if kind.endswith("_call") and not kind.startswith(QUIET):
            return self._call(payload, out)
        if kind.endswith("_output"):
            return self.calls.end(payload)
        if not kind.startswith(QUIET):
            out.unknown(kind)
        return []

    def _turn(self, payload: Payload, started: bool) -> list[Logged]:
        self.model = payload.model or self.model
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

    def _prompt(self, text: str) -> list[Logged]:
        self.prompts += 1
        text = excerpt(text.strip(), Keep.SPEECH)
        prompt = Prompt(id=self._id(f"{self.prompts}:{digest(text)}"), text=text, midturn=self.in_task)
        self.in_task = bool(self.turn)
        if self.thread.parent and not (self.opened or self.inherited):
            self.opened = True
            return [Opened(agent_type=self.role, prompt=text), prompt]
        return [prompt]

    def _message(self, payload: Payload, bare: bool) -> list[Logged]:
        if payload.role == "assistant":
            self.answered = True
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

    def _call(self, payload: Payload, out: Sink) -> list[Logged]:
        self.answered = True
        self.unnamed_calls += not payload.call_id
        call_id = self._id(payload.call_id or f"call{self.unnamed_calls}")
        actions = self.calls.begin(payload, call_id, self.cwd, out)
        self.tool = self.tool or actions[0].tool
        # A web search has no output record of its own.
        return [*actions] if payload.call_id else [*actions, Result(id=call_id, outcome=Outcome.PASSED)]

    def _request(self, counters: Counters, out: Sink) -> list[Logged]:
        total, last, before = counters.total_token_usage, counters.last_token_usage, self.total
        if total is None or total == before:
            return []
        self.total = total
        if before is None and last not in (None, total) and not self.answered:
            return []  # a total carried over from another file
        grown = [now - then for now, then in zip(astuple(total), astuple(before or Tokens()), strict=True)]
        spent = (last or total) if before is None or min(grown) < 0 else Tokens(*grown)
        fresh = spent.input_tokens - spent.cached_input_tokens - spent.cache_write_input_tokens
        if fresh < 0:
            out.broken("CACHED")
        if not (self.prompts or self.thread.parent) and spent.output_tokens:
            out.broken("PROMPT")
        request = Request(
            id=self._id(f"{total.input_tokens}+{total.output_tokens}"),
            model=self.model,
            input=max(0, fresh),
            output=spent.output_tokens,
            cache_read=spent.cached_input_tokens,
            cache_write=spent.cache_write_input_tokens,
            context_limit=counters.model_context_window,
            tool=self.tool,
        )
        self.tool = ""
        return [request] if request.context or request.output else []
