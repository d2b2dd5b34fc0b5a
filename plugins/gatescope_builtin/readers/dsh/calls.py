"""Pairs tool calls with their results."""

import json
import re

from msgspec import Struct, field

from gatescope.api import (
    GAP,
    AnyAction,
    Command,
    Keep,
    Logged,
    McpCall,
    Outcome,
    PlanMode,
    Result,
    Sink,
    ToolCall,
    excerpt,
    exited,
    is_document,
    other_call,
    resolve,
    shell_call,
    stated_result,
)

from .actions import HARMLESS, SHELLS, SPAWNS, TERMINAL, UNDERSTOOD, action_of
from .jobs import DshJobs, exit_code_in
from .records import ARGUMENTS, DshArguments, DshEventData, OfferedTool
from .shells import BACKGROUND, folder_after, shell_result, was_reset
from .terminals import DshTerminals

_STARTED_AGENT = re.compile(r"started subagent (\S+)")
_SHOWN_LINES = re.compile(r"Showing lines (\d+)-(\d+)")
_BEYOND_TOOLS = re.compile(r"""(?:import|require)\b[^;\n]{0,80}["'](?:node:)?(?:fs|child_process)\b""")
_INTERRUPTED = re.compile(r"abort|time.?out|timed out", re.IGNORECASE)
_OWN_TOOL = "gate_check"
"""Gatescope's tools have a prefix that the person may choose. This one's name gives it away."""


class OpenDshCall(Struct, array_like=True):
    """What must be remembered of a call to understand its result."""

    id: str
    tool: str
    job: str
    keeps_head: bool
    """The beginning of its output is kept."""
    runs_shell: bool
    """It is an MCP call with a command inside."""
    moves_to: str
    """Where it would leave a persistent shell or a terminal."""
    settled: bool = False
    exit_code: int | None = None
    """As DSH recorded it, whatever a hook then made of the output."""
    terminal: str = ""
    typed: str = ""
    """The first line of what it enters there."""


class DshCalls(Struct):
    """The calls that await a result, and the jobs and subagents that await their end."""

    waiting: dict[str, OpenDshCall] = {}
    jobs: DshJobs = field(default_factory=DshJobs)
    terminals: DshTerminals = field(default_factory=DshTerminals)
    persistent: set[str] = set()
    """The shells that keep their folder from one call to the next."""
    folder: str = ""
    own_prefix: str = "gatescope_"

    def offered(self, tools: list[OfferedTool]) -> None:
        """Learn from a request's tools which shells persist, and what Gatescope's own are called."""
        self.persistent = {each.name for each in tools if "in a persistent" in each.description[:40]}
        own = (each.name.removesuffix(_OWN_TOOL) for each in tools if each.name.endswith(_OWN_TOOL))
        self.own_prefix = next(own, "") or self.own_prefix

    def begin(
        self, call_id: str, key: str, tool: str, arguments: object, cwd: str, out: Sink
    ) -> list[AnyAction]:
        """The actions that a call asks for."""
        text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
        try:
            given = out.decode(text, ARGUMENTS) if tool in UNDERSTOOD else DshArguments()
        except ValueError:  # the model wrote them; DSH then answers with an error
            given = DshArguments()
        keeps_folder = tool == TERMINAL or (tool in self.persistent and tool in SHELLS)
        if keeps_folder:
            cwd = (self.terminals.named(given.terminal).folder if tool == TERMINAL else self.folder) or cwd
        harmless = tool.startswith((*HARMLESS, self.own_prefix)) or (tool == TERMINAL and len(given.text) < 2)
        unfamiliar = not harmless or (
            tool == "run_code" and bool(_BEYOND_TOOLS.search(text.replace("\\", "")))
        )
        action = action_of(tool, given, cwd) or other_call(tool, text, unfamiliar=unfamiliar)
        action.id, inside = call_id, shell_call(tool, text, cwd)
        keeps_head = is_document(action) or isinstance(action, McpCall | ToolCall)
        call = self.waiting[key] = OpenDshCall(call_id, tool, given.job_id, keeps_head, bool(inside), "")
        call.terminal = given.terminal
        if tool == "terminal_open":
            call.moves_to = resolve(given.cwd, cwd)
        elif keeps_folder and isinstance(action, Command):
            call.moves_to, call.typed = folder_after(action.text, cwd), action.text.partition("\n")[0]
        if inside:
            inside.id = f"{call_id}#shell"
        return [action, inside] if inside else [action]

    def settled(self, job: DshEventData) -> list[Logged]:
        """A command in the foreground is a job too, and settles before its call's result."""
        if call := self.waiting.get(job.tool_call.call_id if job.tool_call else ""):
            call.settled, call.exit_code = True, exit_code_in(job.detail)
        return self.jobs.settled(job.job_id, job.status, job.detail)

    def end(self, key: str, text: str, is_error: bool, code: str) -> list[Logged]:
        """The events for a call's result."""
        if (call := self.waiting.pop(key, None)) is None:
            return []
        head = text[: Keep.NOTE] if call.keeps_head else ""
        result = Result(id=call.id, outcome=Outcome.PASSED, output=head, size=len(text))
        if is_error:
            result = _error(call, text, code)
        if call.runs_shell:
            inside = stated_result(f"{call.id}#shell", text)
            inside.outcome = result.outcome if is_error and not inside.exit_code else inside.outcome
            return [inside, result]
        if is_error:
            return [result]
        if call.tool in SHELLS:
            return [self._command_ended(call, text)]
        if call.tool.startswith("terminal_"):
            return self._terminal_answered(call, text, result)
        if call.tool in SPAWNS and (started := _STARTED_AGENT.match(text)):
            result.outcome, result.agent, result.size = Outcome.RUNNING, started[1], None
            self.jobs.add(result.agent, call.id)
        elif call.tool in SPAWNS:
            result.output = excerpt(text, Keep.OUTPUT)
        elif call.tool == "read":
            shown = _SHOWN_LINES.search(text[-300:])
            result.lines = (int(shown[1]), int(shown[2])) if shown else None
        elif call.tool == "job_output":
            return [result, *self.jobs.read(call.job, text), *self.terminals.job_read(call.job, text)]
        elif call.tool == "exit_plan_mode":
            return [result, PlanMode(active=False)]
        return [result]

    def _terminal_answered(self, call: OpenDshCall, text: str, result: Result) -> list[Logged]:
        if call.tool == "terminal_open":
            self.terminals.opened(text, call.moves_to)
        if not call.terminal:
            return [result]
        terminal = self.terminals.named(call.terminal)
        if not call.moves_to:  # it entered no command, and may show more of the last one
            return [result, *(terminal.shown(text) if call.tool == TERMINAL else terminal.scrolled(text))]
        terminal.enter(call.id, call.typed, call.moves_to)
        if job := BACKGROUND.match(text):
            terminal.job = job[1]
            return [Result(id=call.id, outcome=Outcome.RUNNING, output=text, size=len(text))]
        return terminal.shown(text)

    def _command_ended(self, call: OpenDshCall, text: str) -> Result:
        if job := BACKGROUND.search(text):
            self.jobs.add(job[1] or job[2], call.id, text[: job.start()])
            if not call.settled:
                return Result(id=call.id, outcome=Outcome.RUNNING, output=text, size=len(text))
            result = exited(call.id, call.exit_code, "")
            result.size, result.provisional = None, True
            return result
        result = shell_result(call.id, text, states_success=call.tool == "bash" and "bash" in self.persistent)
        if call.exit_code is not None and call.exit_code != result.exit_code:
            result = exited(call.id, call.exit_code, result.output)
        if call.moves_to and "No such file or directory" not in text[:300]:
            self.folder = "" if was_reset(text) else call.moves_to
        return result


def _error(call: OpenDshCall, text: str, code: str) -> Result:
    """DSH begins its own errors, and a refusal before the call, with `Error:`.

    Any other text is a hook's, which took the place of the result once the tool had done its work.
    """
    runs = call.tool in (*SHELLS, TERMINAL)
    result = Result(id=call.id, outcome=Outcome.REFUSED, output=excerpt(text, Keep.NOTE), size=len(text))
    if call.settled:
        result = exited(call.id, call.exit_code, result.output + GAP)
    elif runs and _INTERRUPTED.search(code or text[:200].partition(".")[0]) and "BEFORE" not in code:
        result.outcome = Outcome.UNKNOWN
    elif code:
        result.outcome = Outcome.REFUSED if runs else Outcome.FAILED
    elif not text.startswith("Error:"):
        result.outcome, result.output = Outcome.UNKNOWN, result.output + GAP
    return result
