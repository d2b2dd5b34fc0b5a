"""Pairs tool calls with their results."""

import os
import re
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from gatescope.api import (
    Command,
    Keep,
    Logged,
    Outcome,
    PlanMode,
    Read,
    Result,
    Sink,
    excerpt,
    exited,
    is_document,
    other_call,
    shell_call,
    stated_result,
)

from . import outputs
from .actions import HARMLESS, POLLS, SHELLS, SPAWNS, STOPS, UNDERSTOOD, action_of
from .jobs import BackgroundJob, BackgroundJobs
from .records import (
    DETAIL,
    INPUT,
    OPTIONS,
    REPORT,
    ClaudeRecord,
    ContentBlock,
    ToolDetail,
    is_object,
    text_of,
)

_EDITOR = "mcp__acp__"
"""Editors that speak the Agent Client Protocol stand in for the built-in tools under this prefix."""
_MOST_EARLY = 16
_DETAILED = {"Read", *SHELLS, *SPAWNS, *POLLS}

_EXIT_CODE = re.compile(r"(?:Error: )?Exit code:? (-?\d{1,10})\b")
_NEVER_RAN = re.compile(
    r"<tool_use_error>|The user doesn't want to|User rejected|Claude requested permissions"
    r"|Permission (?:to use|for this)|This (?:Bash )?command (?:requires approval|contains multiple)"
    r"|PreToolUse:|[^\n]{0,200}(?:was blocked\. For security|blocked by hook)"
)
_BACKGROUND = re.compile(
    r"(?m)^(?:Command [^\n]{0,120}?background[^\n]{0,30}?ID:|Monitor started \(task) ([\w-]+)"
)
_AGENT_ID = re.compile(r"^agentId: (\w+)", re.MULTILINE)


class OpenToolUse(Struct, array_like=True):
    """What must be remembered of a call to understand its result."""

    tool: str
    job: str = ""
    """The background job that it asks about, or whose output it reads."""
    command: str = ""
    """The shell command by which it reads that output."""
    keeps_head: bool = True
    """The beginning of its output is kept."""
    runs_shell: bool = False
    """It is an MCP call with a command inside."""


class ClaudeCalls(Struct):
    """The calls that await a result, and the background jobs that await their end."""

    waiting: dict[str, OpenToolUse] = {}
    early: dict[str, Outcome] = {}
    """A quick edit's or read's result is sometimes logged before its call."""
    jobs: BackgroundJobs = field(default_factory=BackgroundJobs)

    def begin(self, block: ContentBlock, cwd: str, out: Sink) -> list[Logged]:
        """The events for a `tool_use` block."""
        tool = block.name.removeprefix(_EDITOR) if block.name != f"{_EDITOR}Bash" else block.name
        given = out.decode(block.input, INPUT) if tool in UNDERSTOOD and is_object(block.input) else None
        call = self.waiting[block.id] = OpenToolUse(tool)
        call.job = (given.bash_id or given.task_id or given.shell_id) if given else ""
        if given and (action := action_of(tool, block, given, cwd, out)):
            action.id, call.keeps_head = block.id, is_document(action)
            if self.jobs.known and isinstance(action, Read | Command):
                self._note_reading(call, action)
            if block.id in self.early and tool not in SHELLS:
                del self.waiting[block.id]
                return [action, Result(id=block.id, outcome=self.early.pop(block.id))]
            return [action]
        arguments = bytes(block.input).decode(errors="replace")
        other = other_call(block.name, arguments, unfamiliar=not tool.startswith(HARMLESS))
        other.id = block.id
        if command := shell_call(tool, arguments, cwd):
            command.id, call.runs_shell = f"{block.id}#shell", True
            return [other, command]
        return [other]

    def _note_reading(self, call: OpenToolUse, action: Read | Command) -> None:
        named = outputs.OUTPUT_FILE.search(action.path if isinstance(action, Read) else action.text)
        if named and (job := self.jobs.known.get(name := named[1] or named[2])) and job.is_command:
            call.job, call.command = name, action.text if isinstance(action, Command) else ""

    def end(
        self, block: ContentBlock, record: ClaudeRecord, version: str, folder: bytes, out: Sink
    ) -> list[Logged]:
        """The events for a `tool_result` block."""
        if (call := self.waiting.pop(block.tool_use_id, None)) is None:
            outcome = Outcome.FAILED if block.is_error else Outcome.PASSED
            self.early = dict([*self.early.items(), (block.tool_use_id, outcome)][-_MOST_EARLY:])
            return []
        text, tool, raw = text_of(block.content), call.tool, record.tool_use_result
        result = Result(id=block.tool_use_id, outcome=Outcome.PASSED, size=len(text))
        result.output = text[: Keep.NOTE] if call.keeps_head else ""
        detail = out.decode(raw, DETAIL) if tool in _DETAILED and is_object(raw) else ToolDetail()
        if tool in SHELLS:
            if block.is_error:
                result = _failure(result.id, text, record, version)
            else:
                result = _success(result.id, block, record, detail, out)
            return self._command_ended(call, result, text, detail, folder)
        if block.is_error:
            refused = _NEVER_RAN.match(text) and not text.startswith("<tool_use_error>")
            result.outcome = Outcome.REFUSED if refused or _was_denied(record) else Outcome.FAILED
            result.output = excerpt(text, Keep.NOTE)
        if call.runs_shell:
            return [_served(result, text), result]
        if block.is_error:
            return [result]
        if tool in SPAWNS:
            report = text_of(out.decode(raw, REPORT).content) if is_object(raw) else ""
            self._spawn_ended(result, tool, report or text, detail)
        return [result, *self._aftermath(call, result, text, detail)]

    def _aftermath(self, call: OpenToolUse, result: Result, text: str, detail: ToolDetail) -> list[Logged]:
        """What a call that succeeded tells about other things."""
        if call.tool == "Read":
            result.lines = _lines(detail)
            return (
                self.jobs.read(call.job, outputs.as_read(text, *result.lines or (2, 1))) if call.job else []
            )
        if call.tool in POLLS:
            return self.jobs.polled(call.job, text, detail, only_news=call.tool == "BashOutput")
        if call.tool in STOPS:
            return self.jobs.stopped(call.job)
        if call.tool in ("EnterPlanMode", "ExitPlanMode"):
            return [PlanMode(active=call.tool == "EnterPlanMode")]
        return []

    def _command_ended(
        self, call: OpenToolUse, result: Result, text: str, detail: ToolDetail, folder: bytes
    ) -> list[Logged]:
        started = _BACKGROUND.search(text) if detail.stdout is None and result.exit_code == 0 else None
        if job := detail.background_task_id or detail.task_id or (started[1] if started else ""):
            result.outcome, result.exit_code = Outcome.RUNNING, None
            self.jobs.add(job, BackgroundJob(result.id, call.tool))
        elif call.tool == "Monitor" and result.outcome is Outcome.PASSED:
            result.outcome, result.exit_code = Outcome.UNKNOWN, None  # it only ever starts its command
        output, unread = text, ""
        if "<persisted-output>" in text[: Keep.NOTE]:
            output, unread = outputs.restored(text, Path(os.fsdecode(folder)))
        if unread:
            result.provisional = True
            self.jobs.add(unread, BackgroundJob(result.id, call.tool, replace(result)))
        result.output, result.size = output, len(text)
        if detail.bash_edit_diff:
            result.changes = outputs.changes_in(detail.bash_edit_diff, call.tool)
        printed = outputs.as_printed(output, call.command) if call.job and result.exit_code == 0 else None
        return [result] if printed is None else [result, *self.jobs.read(call.job, printed)]

    def _spawn_ended(self, result: Result, tool: str, report: str, detail: ToolDetail) -> None:
        named = _AGENT_ID.search(report)
        result.agent = detail.agent_id or detail.run_id or (named[1] if named else "")
        if detail.is_async or detail.status == "async_launched":
            result.outcome, result.size = Outcome.RUNNING, None
            self.jobs.add(detail.task_id or result.agent, BackgroundJob(result.id, tool))
        else:
            result.size, result.output = len(report), excerpt(report, Keep.OUTPUT)


def _was_denied(record: ClaudeRecord) -> bool:
    return record.permission_decision is not None and record.permission_decision.decision == "reject"


def _success(call: str, block: ContentBlock, record: ClaudeRecord, detail: ToolDetail, out: Sink) -> Result:
    """Success states no exit code, so it is believed only in the shape in which Claude Code reports it."""
    content, raw = block.content, record.tool_use_result
    strange_content = isinstance(content, list) and any(
        part.type not in ("text", "image") for part in content
    )
    strange_detail = detail.stdout is None and is_object(raw) and out.decode(raw, OPTIONS)
    if detail.exit_code is not None:
        return exited(call, detail.exit_code, "")
    if detail.interrupted or content is None or strange_content or strange_detail:
        return exited(call, None, "")
    # Claude Code explains some codes away, such as that of a grep that found nothing.
    return Result(id=call, outcome=Outcome.PASSED, exit_code=1 if detail.return_code_interpretation else 0)


def _failure(call: str, text: str, record: ClaudeRecord, version: str) -> Result:
    if code := _EXIT_CODE.match(text):
        return Result(id=call, outcome=Outcome.FAILED, exit_code=int(code[1]))
    if _NEVER_RAN.match(text) or _was_denied(record):
        return Result(id=call, outcome=Outcome.REFUSED)
    if "[Request interrupted" in text:
        return Result(id=call, outcome=Outcome.UNKNOWN)
    if version < "2.1" or "timed out" in text[:200]:
        return Result(id=call, outcome=Outcome.FAILED)
    # From 2.1 on, a command that ran and failed states its exit code. Any other error is a hook's reason
    # for refusing it, unless the log shows that it was let through.
    return Result(id=call, outcome=Outcome.UNKNOWN if record.permission_decision else Outcome.REFUSED)


def _served(call: Result, text: str) -> Result:
    """The result of the command inside an MCP call."""
    result = stated_result(f"{call.id}#shell", text)
    if call.outcome is Outcome.REFUSED or text.startswith("<tool_use_error>"):
        result.outcome = Outcome.REFUSED
    elif call.outcome is Outcome.FAILED and not result.exit_code:
        result.outcome, result.exit_code = Outcome.FAILED, None
    return result


def _lines(detail: ToolDetail) -> tuple[int, int | None] | None:
    if not (file := detail.file) or file.start_line < 1:
        return None
    last = file.start_line + file.num_lines - 1
    return file.start_line, None if last >= file.total_lines else last
