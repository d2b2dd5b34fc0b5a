"""Tool calls as actions, and their results as outcomes."""

import json
import re

from msgspec import Struct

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

from .records import ARGUMENTS, Arguments

_SHELLS = ("bash", "pwsh")
_SPAWNS = ("subagent", "subagent_fork")
_UNDERSTOOD = {"read", "read_image", "edit", "write", "glob", "grep", "str_replace_editor", "skill"}
_UNDERSTOOD |= {*_SHELLS, *_SPAWNS, "job_output"}

_EXIT_CODE = re.compile(r"exit code: (-?\d{1,10})")
_BACKGROUND = re.compile(
    r"\Astarted background job (\S+)|^\[still running .* background job ([^\s\]]+)\]", re.M
)
_CUT_SHORT = ("[timed out after", "[killed by signal", "[stopped:")
_STARTED_AGENT = re.compile(r"started subagent (\S+)")
_JOB_STATUS = re.compile(r"\[status: (\w+)(?:, ([^\]\n]*))?\]")
_JOB_NOTICE = re.compile(r"background job (\S+) .*?finished " + _JOB_STATUS.pattern, re.DOTALL)
_SHOWN_LINES = re.compile(r"Showing lines (\d+)-(\d+)")


class Call(Struct, array_like=True):
    id: str
    tool: str
    job: str
    document: bool


class Calls(Struct):
    """The calls that await a result, and the jobs and subagents that await their end."""

    waiting: dict[str, Call] = {}
    jobs: dict[str, str] = {}

    def begin(self, call_id: str, key: str, tool: str, arguments: object, cwd: str, out: Sink) -> AnyAction:
        text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
        try:
            given = out.decode(text, ARGUMENTS) if tool in _UNDERSTOOD else Arguments()
        except ValueError:  # the model wrote them; DSH then answers with an error
            given = Arguments()
        action = _action(tool, given, cwd) or other_call(tool, text)
        action.id, self.waiting[key] = call_id, Call(call_id, tool, given.job_id, is_document(action))
        return action

    def end(self, key: str, text: str, is_error: bool, has_code: bool) -> list[Logged]:
        if (call := self.waiting.pop(key, None)) is None:
            return []
        result = Result(id=call.id, outcome=Outcome.PASSED, size=len(text))
        if is_error:
            # A tool's own failure has a code. A plugin's or a person's refusal has none.
            result.outcome = Outcome.FAILED if has_code and call.tool not in _SHELLS else Outcome.REFUSED
            if call.tool in _SHELLS and "abort" in text[:200].lower():
                result.outcome = Outcome.UNKNOWN
            result.output = excerpt(text, Keep.NOTE)
        elif call.tool in _SHELLS:
            self._command_ended(result, text)
        elif call.tool in _SPAWNS and (started := _STARTED_AGENT.match(text)):
            result.outcome, result.agent, result.size = Outcome.RUNNING, started[1], None
            self.jobs[result.agent] = call.id
        elif call.tool in _SPAWNS:
            result.output = excerpt(text, Keep.OUTPUT)
        elif call.tool == "read":
            shown = _SHOWN_LINES.search(text[-300:])
            result.lines = (int(shown[1]), int(shown[2])) if shown else None
            result.output = text[: Keep.NOTE] if call.document else ""
        elif call.tool == "job_output" and (status := _JOB_STATUS.match(text.rstrip().rpartition("\n")[2])):
            return [result, *self.job_ended(call.job, status[1], status[2] or "", text)]
        elif call.tool == "exit_plan_mode":
            return [result, PlanMode(active=False)]
        return [result]

    def noticed(self, text: str) -> list[Logged]:
        notice = _JOB_NOTICE.search(text[: Keep.COMMAND])
        return self.job_ended(notice[1], notice[2], notice[3] or "") if notice else []

    def job_ended(self, job: str, status: str, detail: str, text: str = "") -> list[Logged]:
        if status in ("running", "stopping") or not (call := self.jobs.pop(job, "")):
            return []
        result = Result(id=call, outcome=Outcome.UNKNOWN, output=excerpt(text, Keep.OUTPUT))
        if code := _EXIT_CODE.search(detail):
            result.exit_code = int(code[1])
            result.outcome = Outcome.FAILED if result.exit_code else Outcome.PASSED
        return [result]

    def agent_ended(self, agent: str, report: str) -> list[Logged]:
        if not (call := self.jobs.pop(agent, "")):
            return []
        output = excerpt(report, Keep.OUTPUT)
        return [Result(id=call, outcome=Outcome.PASSED, output=output, size=len(report) or None)]

    def _command_ended(self, result: Result, text: str) -> None:
        """A failing command is no tool error. Bracketed markers at the end tell, and success has none."""
        result.output = excerpt(text, Keep.OUTPUT)
        markers = [line for line in text[-2000:].rstrip().split("\n")[-4:] if line.startswith("[")]
        codes = [_EXIT_CODE.match(marker, 1) for marker in markers]
        if job := _BACKGROUND.search(text):
            result.outcome, self.jobs[job[1] or job[2]] = Outcome.RUNNING, result.id
        elif any(marker.startswith(_CUT_SHORT) for marker in markers):
            result.outcome = Outcome.FAILED
        else:
            result.exit_code = next((int(code[1]) for code in reversed(codes) if code), 0)
            result.outcome = Outcome.FAILED if result.exit_code else Outcome.PASSED


def _action(tool: str, given: Arguments, cwd: str) -> AnyAction | None:
    path = resolve(given.file_path or given.path, cwd)
    if tool in _SHELLS:
        text, cwd = excerpt(given.command, Keep.COMMAND), resolve(given.workdir, cwd)
        return Command(tool=tool, text=text, cwd=cwd, shell="posix" if tool == "bash" else "powershell")
    if tool in _SPAWNS:
        return Spawn(tool=tool, prompt=excerpt(given.prompt, Keep.SPEECH), description=given.description)
    if tool in ("glob", "grep"):
        pattern = excerpt(given.pattern, Keep.NOTE)
        return Search(tool=tool, pattern=pattern, path=path, options=given.include, names_only=tool == "glob")
    if tool == "skill":
        return ToolCall(tool=tool, skill=given.name, arguments=given.name)
    if not (given.file_path or given.path):
        return None
    if tool in ("read", "read_image"):
        first = max(1, given.offset)
        return Read(tool=tool, path=path, first=first, last=first + given.limit - 1 if given.limit else None)
    if given.command == "view":
        first, last = given.view_range if len(given.view_range) == 2 else (1, -1)
        return Read(tool=tool, path=path, first=first, last=last if last > 0 else None)
    return Change(
        tool=tool,
        path=path,
        operation="write" if tool == "write" or given.command == "create" else "edit",
        added=excerpt(given.content or given.file_text or given.new_string or given.new_str, Keep.EDIT),
        removed=excerpt(given.old_string or given.old_str, Keep.EDIT),
    )
