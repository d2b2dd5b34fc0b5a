"""Follows one transcript, record by record."""

import os
from pathlib import Path
from typing import Self

from msgspec import field

from gatescope.api import (
    MAIN,
    Compaction,
    Keep,
    Logged,
    LogParser,
    Opened,
    PlanMode,
    Prompt,
    Reply,
    Request,
    Sink,
    Stop,
    digest,
    excerpt,
    resolve,
)

from . import harness, prompts
from .calls import ClaudeCalls
from .names import SESSION_ID
from .nested import NestedSubagents
from .records import (
    ATTACHMENT,
    BOOKKEEPING,
    RECORD,
    ClaudeMessage,
    ClaudeRecord,
    ContentBlock,
    text_of,
)
from .usage import requests_in

_FINAL = ("end_turn", "stop_sequence", "refusal")
_SIDECHAIN_TIPS = 512


class TranscriptParser(LogParser, kw_only=True):
    """Turns a transcript's records into events. Its fields are saved with the cursor."""

    stem: str
    folder: bytes
    """The session's own, which holds its subagents' logs and its saved output."""
    workflow: str
    """The run of a `Workflow` that this subagent belongs to."""
    time: float = 0.0
    calls: ClaudeCalls = field(default_factory=ClaudeCalls)
    response: tuple[str, int, bool] = ("", 0, False)
    """The latest response as last emitted: its id, its output, and whether it named a tool."""
    prompt_id: str = ""
    command: Prompt | None = None
    """A slash command, which is a turn only if the model answers it."""
    opened: set[str] = set()
    sidechains: dict[str, str] = {}
    """The window of each recent inline sidechain record, by uuid."""
    printed: Prompt | None = None
    """A command that printed its own answer. It is a turn after all if it goes on to brief the model."""
    nested: NestedSubagents = field(default_factory=NestedSubagents)
    planning: bool = False
    plan_approved: bool = False
    """Later prompts may go on saying `plan`, until one names another mode."""
    named_by_user: bool = False

    @classmethod
    def of(cls, path: Path) -> Self:
        stem = path.name.partition(".")[0]
        folder = next(
            (above.parent for above in path.parents if above.name == "subagents"), path.parent / stem
        )
        workflow = path.parent.name if path.parent.parent.name == "workflows" else ""
        return cls(stem=stem, folder=os.fsencode(folder), workflow=workflow)

    def feed(self, line: bytes, out: Sink) -> None:
        record = out.decode(line, RECORD)
        kind = record.type
        if record.version:
            self.thread.version = record.version
        if record.cwd:
            self.cwd = resolve(record.cwd)
        if record.git_branch:
            self.thread.branch = record.git_branch
        if record.timestamp:
            self.time = record.timestamp.timestamp()
        events: list[Logged]
        if kind in ("assistant", "user"):
            if record.message is None:
                return out.broken("MESSAGE")
            if not self.thread.id:
                self._identify(record, out)
            window = self._window(record)
            events = self._opening(record, window) if window and window not in self.opened else []
            spoken = self._assistant if kind == "assistant" else self._user
            events += spoken(record, record.message, window, out)
        elif kind == "progress":
            window, events = self._nested(record, out)
        else:
            events = self._aside(record, out)
            window = self._window(record) if events else MAIN
        for event in events:
            event.time, event.window = event.time or self.time, window
            if type(event) is PlanMode and not window:
                self.planning = event.active
                self.plan_approved = not event.active and not record.permission_mode
            elif type(event) is Stop and not window:
                self.prompt_id = ""  # the next command may reuse it
            out.emit(event)
        return None

    def _identify(self, record: ClaudeRecord, out: Sink) -> None:
        thread = self.thread
        thread.cwd = self.cwd
        if self.stem.startswith("agent-") or (record.is_sidechain and record.agent_id):
            if not record.session_id:
                out.broken("OWNER")
            thread.parent = record.session_id or Path(os.fsdecode(self.folder)).name
            thread.agent = record.agent_id or self.stem.removeprefix("agent-")
            thread.id = f"{thread.parent}/{thread.agent}"
        else:
            thread.id = self.stem if SESSION_ID.fullmatch(self.stem) else record.session_id or self.stem
            thread.copied_from = record.session_id if record.session_id != thread.id else ""

    def _window(self, record: ClaudeRecord) -> str:
        if self.thread.agent or not record.is_sidechain:
            return self.thread.agent
        # Inline sidechains can interleave, so each record follows its parent.
        known = self.sidechains
        latest = next(reversed(known.values()), "") if record.parent_uuid else ""
        window = record.agent_id or known.get(record.parent_uuid or "", latest) or record.uuid or "sidechain"
        known[record.uuid] = window
        if len(known) > _SIDECHAIN_TIPS:
            del known[next(iter(known))]
        return window

    def _opening(self, record: ClaudeRecord, window: str) -> list[Logged]:
        self.opened.add(window)
        asked = _words(record.message.blocks) if record.message and record.type == "user" else ""
        warm_up = asked == "Warmup" or (record.type == "assistant" and not record.parent_uuid)
        helper = warm_up or window.startswith(("acompact-", "aprompt_suggestion-"))
        prompt = excerpt(asked, Keep.SPEECH)
        return [Opened(prompt=prompt, group=record.prompt_id, helper=helper, workflow=self.workflow)]

    def _nested(self, record: ClaudeRecord, out: Sink) -> tuple[str, list[Logged]]:
        agent, inner = self.nested.unwrap(record, self.folder, out)
        if inner is None or inner.message is None:
            return MAIN, []
        if inner.type == "assistant":
            return agent, self.nested.opening(agent) + self._assistant(inner, inner.message, agent, out)
        self.nested.note_words(agent, _words(inner.message.blocks))
        return agent, self._results(inner, inner.message.blocks, out)

    def _results(self, record: ClaudeRecord, blocks: list[ContentBlock], out: Sink) -> list[Logged]:
        return [
            event
            for block in blocks
            if block.type == "tool_result"
            for event in self.calls.end(block, record, self.thread.version, self.folder, out)
        ]

    def _assistant(
        self, record: ClaudeRecord, message: ClaudeMessage, window: str, out: Sink
    ) -> list[Logged]:
        if (
            record.is_api_error_message or message.model == "<synthetic>"
        ):  # Claude Code's words, not the model's
            return [Stop(reason="error")] if record.is_api_error_message else []
        events: list[Logged] = []
        tool, replied = "", False
        for block in message.blocks:
            if block.type == "tool_use":
                if not (block.id and block.name):
                    out.broken("CALL_ID")
                    block.id = block.id or record.uuid
                events += self.calls.begin(block, self.cwd, out)
                tool = tool or block.name
            elif block.text.strip():
                events.append(Reply(text=excerpt(block.text, Keep.SPEECH)))
                replied = True
        if replied and not tool and message.stop_reason in _FINAL:
            events.append(Stop())
        events[:0] = self._requests(record, message, tool, out)
        if self.command and window == self.thread.agent:
            events.insert(0, self.command)
            self.command = None
        return events

    def _requests(self, record: ClaudeRecord, message: ClaudeMessage, tool: str, out: Sink) -> list[Request]:
        """Each record of a response repeats its usage, so only what is new is emitted."""
        usage = message.usage
        if usage is None or not message.id:
            out.broken("USAGE")
        if usage is None:
            return []
        name = message.id or record.request_id or record.uuid
        requests = requests_in(usage, name, message.model, tool)
        latest, output, named_tool = self.response
        # The last record may be the first to show what else was billed.
        repeats = name == latest and len(requests) == 1 and not (requests[0].tier or requests[0].region)
        if repeats and usage.output_tokens <= output and (named_tool or not tool):
            return []
        self.response = name, usage.output_tokens, bool(tool)
        return [] if repeats and out.amend(name, usage.output_tokens, tool) else requests

    def _user(self, record: ClaudeRecord, message: ClaudeMessage, window: str, out: Sink) -> list[Logged]:
        blocks = message.blocks
        if any(block.type == "tool_result" for block in blocks):
            return self._results(record, blocks, out)
        text = _words(blocks)
        if text.startswith("[Request interrupted by user"):
            return [Stop(reason="interrupted")]
        if text.startswith("<task-notification>"):
            return self.calls.jobs.notified(text)
        if text.startswith(("<local-command-stdout>", "<local-command-stderr>")):
            self.command, self.printed = None, self.command
        if record.is_compact_summary or prompts.is_machine(text):
            return []
        if record.is_meta:
            if self.printed and record.prompt_id and record.prompt_id == self.printed.group:
                self.command, self.printed = self.printed, None
            return [harness.injection("meta", "", text)]
        if not (text or any(block.type in ("image", "document") for block in blocks)):
            return []
        if not window and record.origin and record.origin.kind not in ("", "human"):
            return []
        return self._asked(record, text, window)

    def _asked(self, record: ClaudeRecord, text: str, window: str) -> list[Logged]:
        command = prompts.slash_command(text)
        prompt = Prompt(
            id=record.uuid or digest(f"{self.thread.id} {self.time} {text}"),
            time=self.time,
            text=excerpt(command or text, Keep.SPEECH),
            group=record.prompt_id,
        )
        if window:
            return [prompt]
        if command is None:
            self.command, self.prompt_id = None, record.prompt_id
            return [prompt, *self._mode(record.permission_mode)]
        within_turn = record.prompt_id and record.prompt_id == self.prompt_id
        self.command = None if within_turn or prompts.is_local(command) else prompt
        return []

    def _mode(self, mode: str) -> list[Logged]:
        self.plan_approved &= mode in ("", "plan")
        changed = mode and (mode == "plan") != self.planning and not self.plan_approved
        return [PlanMode(active=mode == "plan")] if changed else []

    def _aside(self, record: ClaudeRecord, out: Sink) -> list[Logged]:
        if record.type == "attachment":
            return self._attachment(record, out)
        if record.type == "system":
            if record.subtype == "compact_boundary":
                return [Compaction()]
            if record.subtype == "local_command":
                self.command = None
            return [Stop()] if record.subtype == "turn_duration" else harness.hooks_noted(record)
        if self.workflow and self.stem == "journal":
            return []  # it repeats what the workflow's subagents returned
        if not record.type.startswith(BOOKKEEPING):
            out.unknown(record.type)
        elif record.custom_title or (record.ai_title and not self.named_by_user):
            self.thread.title = excerpt(record.custom_title or record.ai_title, Keep.NOTE)
            self.named_by_user = bool(record.custom_title)
        return []

    def _attachment(self, record: ClaudeRecord, out: Sink) -> list[Logged]:
        item = out.decode(record.attachment, ATTACHMENT)
        if item.type != "queued_command":
            return harness.attached(item, len(record.attachment))
        text = text_of(item.prompt)
        if text.startswith("<task-notification>"):
            return self.calls.jobs.notified(text)
        typed = item.command_mode in ("", "prompt")
        return [Prompt(id=record.uuid, text=excerpt(text, Keep.SPEECH), midturn=True)] if typed else []


def _words(blocks: list[ContentBlock]) -> str:
    return "\n".join(filter(None, (prompts.without_context(block.text) for block in blocks)))
