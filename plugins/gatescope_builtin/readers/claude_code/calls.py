"""Tool calls as actions, and their results as outcomes."""

import re

from msgspec import Raw, Struct

from gatescope.api import (
    AnyAction,
    Change,
    Command,
    Keep,
    Logged,
    Outcome,
    PlanMode,
    Read,
    Result,
    Search,
    Sink,
    Spawn,
    ToolCall,
    excerpt,
    is_document,
    other_call,
    resolve,
)

from .records import DETAIL, INPUT, OPTIONS, REPORT, Block, Detail, Input, text_of

_SHELLS = ("Bash", "PowerShell")
_SPAWNS = ("Task", "Agent")
_POLLS = ("BashOutput", "TaskOutput", "AgentOutputTool")
_UNDERSTOOD = {"Read", "Grep", "Glob", "Edit", "MultiEdit", "Write", "NotebookEdit", "Skill"}
_UNDERSTOOD |= {*_SHELLS, *_SPAWNS, *_POLLS}

_EXIT_CODE = re.compile(r"(?:Error: )?Exit code:? (-?\d{1,10})\b")
_NEVER_RAN = re.compile(
    r"<tool_use_error>|The user doesn't want to|User rejected|Claude requested permissions"
    r"|Permission (?:to use|for this)|This (?:Bash )?command (?:requires approval|contains multiple)"
    r"|PreToolUse:|[^\n]{0,200}(?:was blocked\. For security|blocked by hook)"
)
_BACKGROUND = re.compile(r"Command (?:is )?running in background with ID: ([\w-]+)")
_AGENT_ID = re.compile(r"^agentId: (\w+)", re.MULTILINE)
_REPORTED_CODE = re.compile(r"exit code:? (-?\d{1,10})")


class Call(Struct, array_like=True):
    tool: str
    job: str = ""
    """For a poll, the background job that it asks about."""
    document: bool = False


class Calls(Struct):
    """The calls that await a result, and the background jobs that await their end."""

    waiting: dict[str, Call] = {}
    jobs: dict[str, str] = {}

    def begin(self, block: Block, cwd: str, out: Sink) -> AnyAction:
        given = (
            out.decode(block.input, INPUT) if block.name in _UNDERSTOOD and _is_object(block.input) else None
        )
        action = (given and _action(block, given, cwd, out)) or other_call(
            block.name, bytes(block.input).decode(errors="replace")
        )
        action.id = block.id
        job = (given.bash_id or given.task_id) if given else ""
        self.waiting[block.id] = Call(block.name, job, is_document(action))
        return action

    def end(self, block: Block, raw_detail: Raw, version: str, out: Sink) -> list[Logged]:
        if (call := self.waiting.pop(block.tool_use_id, None)) is None:
            return []
        text, tool = text_of(block.content), call.tool
        result = Result(id=block.tool_use_id, outcome=Outcome.PASSED, size=len(text))
        if block.is_error:
            _explain_error(result, text, tool in _SHELLS, version)
            return [result]
        wanted = tool == "Read" or tool in _SHELLS or tool in _SPAWNS or tool in _POLLS
        detail = out.decode(raw_detail, DETAIL) if wanted and _is_object(raw_detail) else Detail()
        if tool == "Read":
            result.lines = _lines(detail)
            result.output = text[: Keep.NOTE] if call.document else ""
        elif tool in _SHELLS:
            self._command_ended(result, text, detail)
        elif tool in _SPAWNS:
            report = text_of(out.decode(raw_detail, REPORT).content) if _is_object(raw_detail) else ""
            self._spawn_ended(result, report or text, detail)
        elif tool in _POLLS:
            job = detail.task or detail
            ended = self.job_ended(
                call.job, "", job.status, job.exit_code, job.output or job.stdout + job.stderr
            )
            return [result, *ended]
        elif tool in ("EnterPlanMode", "ExitPlanMode"):
            return [result, PlanMode(active=tool == "EnterPlanMode")]
        return [result]

    def notified(self, notice: str) -> list[Logged]:
        """A `<task-notification>` tells how a background command or subagent ended."""

        def tag(name: str) -> str:
            return notice.partition(f"<{name}>")[2].partition(f"</{name}>")[0].strip()

        code = _REPORTED_CODE.findall(tag("summary"))
        return self.job_ended(
            tag("task-id"), tag("tool-use-id"), tag("status"), int(code[-1]) if code else None, tag("result")
        )

    def job_ended(self, job: str, call: str, status: str, code: int | None, text: str) -> list[Logged]:
        if status in ("", "running", "pending") or not (call := self.jobs.pop(job, call)):
            return []
        if code is not None:
            outcome = Outcome.FAILED if code else Outcome.PASSED
        else:
            outcome = {"completed": Outcome.PASSED, "failed": Outcome.FAILED}.get(status, Outcome.UNKNOWN)
        output = excerpt(text, Keep.OUTPUT)
        return [Result(id=call, outcome=outcome, exit_code=code, output=output, size=len(text) or None)]

    def _command_ended(self, result: Result, text: str, detail: Detail) -> None:
        result.output = excerpt(text, Keep.OUTPUT)
        started = _BACKGROUND.match(text)
        if job := detail.background_task_id or (started[1] if started else ""):
            result.outcome, self.jobs[job] = Outcome.RUNNING, result.id
        elif detail.interrupted:
            result.outcome = Outcome.UNKNOWN
        elif detail.return_code_interpretation:
            result.exit_code = 1  # as from a grep that found nothing, which is no error
        else:
            result.exit_code = 0

    def _spawn_ended(self, result: Result, report: str, detail: Detail) -> None:
        named = _AGENT_ID.search(report)
        result.agent = detail.agent_id or (named[1] if named else "")
        if detail.is_async or detail.status == "async_launched":
            result.outcome, result.size, self.jobs[result.agent] = Outcome.RUNNING, None, result.id
        else:
            result.size, result.output = len(report), excerpt(report, Keep.OUTPUT)


def _is_object(raw: Raw) -> bool:
    return bytes(memoryview(raw)[:1]) == b"{"


def _explain_error(result: Result, text: str, is_shell: bool, version: str) -> None:
    result.output = excerpt(text, Keep.OUTPUT if is_shell else Keep.NOTE)
    if is_shell and (code := _EXIT_CODE.match(text)):
        result.outcome, result.exit_code = Outcome.FAILED, int(code[1])
    elif _NEVER_RAN.match(text) and (is_shell or not text.startswith("<tool_use_error>")):
        result.outcome = Outcome.REFUSED
    elif is_shell and "[Request interrupted" in text:
        result.outcome = Outcome.UNKNOWN
    elif is_shell and version >= "2.1" and "timed out" not in text[:200]:
        result.outcome = Outcome.REFUSED  # from 2.1 on, a command that ran and failed states its exit code
    else:
        result.outcome = Outcome.FAILED


def _lines(detail: Detail) -> tuple[int, int | None] | None:
    if not (file := detail.file) or not file.start_line:
        return None
    last = file.start_line + file.num_lines - 1
    return file.start_line, None if last >= file.total_lines else last


def _action(block: Block, given: Input, cwd: str, out: Sink) -> AnyAction | None:
    tool, file = block.name, given.file_path or given.notebook_path
    if tool == "Read" and file:
        first, count = max(1, _number(given.offset)), _number(given.limit)
        last = first + count - 1 if count else None
        return Read(tool=tool, path=resolve(file, cwd), first=None if given.pages else first, last=last)
    if tool in _SHELLS:
        text = excerpt(given.command, Keep.COMMAND)
        return Command(tool=tool, text=text, cwd=cwd, shell="posix" if tool == "Bash" else "powershell")
    if tool in ("Grep", "Glob"):
        options = out.decode(block.input, OPTIONS)
        return Search(
            tool=tool,
            pattern=excerpt(given.pattern, Keep.NOTE),
            path=resolve(given.path, cwd),
            options=" ".join(f"{k}={options[k]}" for k in sorted(options.keys() - {"pattern", "path"})),
            names_only=tool == "Glob",
        )
    if tool in _SPAWNS:
        prompt = excerpt(given.prompt, Keep.SPEECH)
        return Spawn(tool=tool, prompt=prompt, agent_type=given.subagent_type, description=given.description)
    if tool == "Skill":
        arguments = excerpt(bytes(block.input).decode(errors="replace"), Keep.NOTE)
        return ToolCall(tool=tool, skill=given.skill or given.command, arguments=arguments)
    if not file:
        return None
    edits = given.edits or [given]
    added = given.content or given.new_source or "\n".join(edit.new_string for edit in edits)
    return Change(
        tool=tool,
        path=resolve(file, cwd),
        operation="write" if tool == "Write" else "edit",
        added=excerpt(added, Keep.EDIT),
        removed=excerpt("\n".join(edit.old_string for edit in edits), Keep.EDIT),
    )


def _number(value: int | str | None) -> int:
    """Models sometimes quote a number, and Claude Code accepts that."""
    return value if isinstance(value, int) else int(value) if value and value.isdecimal() else 0
