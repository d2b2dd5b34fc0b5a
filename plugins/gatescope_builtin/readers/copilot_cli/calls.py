"""Tool calls and their results. A command that fails has `success` too: only its last line tells."""

import re

from msgspec import Struct, field

from gatescope.api import AnyAction, OpenCalls, Outcome, Result, ToolKind, shorten_output

from .records import EventData, NotificationKind, ToolError

_KINDS: dict[str, ToolKind] = {
    "bash": "shell",
    "powershell": "powershell",
    "view": "read",
    "grep": "search",
    "rg": "search",
    "glob": "find",
    "edit": "edit",
    "create": "write",
    "str_replace_editor": "editor",
    "apply_patch": "patch",
    "task": "spawn",
    "skill": "skill",
}
_HARMLESS = """
    ask_user exit_plan_mode fetch_copilot_cli_documentation list_agents list_bash list_powershell read_agent
    read_bash read_powershell report_intent session_store_sql show_file sql stop_bash stop_powershell store_memory
    task_complete think update_todo web_fetch web_search write_agent
"""
_KINDS |= dict.fromkeys(_HARMLESS.split(), "harmless")

_POLLS = ("read_bash", "read_powershell", "write_bash", "write_powershell")
_STOPS = ("stop_bash", "stop_powershell")
_EXITED = re.compile(r"<(?:shellId: \S+ completed|exited) with exit code (-?\d{1,10})>")
_GOING_ON = re.compile(r"<command (?:with|started in [\w ]+ with) (?:shellId|sessionId|id): ([^\s>]+)")


class StartedCall(Struct, array_like=True):
    """What must be remembered of a call to understand its result."""

    id: str
    tool: str
    shell: str
    """The shell that a poll asks about."""
    in_background: bool


class ShellJob(Struct, array_like=True):
    """A command that still runs, with its output so far."""

    call: str
    output: str


class CopilotCalls(Struct):
    """The calls, commands and subagents that await their end."""

    open: OpenCalls = field(default_factory=OpenCalls)
    started: dict[str, StartedCall] = {}
    """By Copilot's id for the call."""
    jobs: dict[str, ShellJob] = {}
    """The commands that are still running, by shell."""
    agents: dict[str, str] = {}
    """The call of each subagent that works in the background."""

    def begin(self, call: str, data: EventData, cwd: str) -> list[AnyAction]:
        given = data.arguments if isinstance(data.arguments, dict) else {}
        shell = str(given.get("shellId") or given.get("sessionId") or "")
        self.started[data.tool_call_id] = StartedCall(
            call, data.tool_name, shell, given.get("mode") == "background"
        )
        if data.mcp_server_name:
            tool = f"mcp__{data.mcp_server_name}__{data.mcp_tool_name or data.tool_name}"
            return self.open.begin(call, tool, None, data.arguments, cwd)
        return self.open.begin(call, data.tool_name, _KINDS.get(data.tool_name), data.arguments, cwd)

    def end(self, data: EventData) -> list[Result]:
        if (call := self.started.pop(data.tool_call_id, None)) is None:
            return []
        text, kind = data.result.content, _KINDS.get(call.tool)
        if not data.success:
            error = data.error if isinstance(data.error, ToolError) else ToolError(data.error)
            outcome = Outcome.REFUSED if error.code in ("denied", "rejected") else Outcome.FAILED
            return self.open.end(call.id, outcome, error.message or text)
        if kind in ("shell", "powershell"):
            code = data.tool_telemetry.metrics.get("exit_code")
            return self._printed(ShellJob(call.id, ""), text, code if type(code) is int else None)
        if kind == "spawn" and call.in_background:
            self.agents[data.tool_call_id] = call.id
            return self.open.end(call.id, Outcome.RUNNING, "", agent=data.tool_call_id)
        results = self.open.end(
            call.id, Outcome.PASSED, text, agent=data.tool_call_id if kind == "spawn" else ""
        )
        if call.tool in (*_POLLS, *_STOPS) and (job := self.jobs.pop(call.shell, None)):
            results += self._printed(job, text if call.tool in _POLLS else "", None)
        return results

    def notified(self, notice: NotificationKind) -> list[Result]:
        """The notice has a command's exit code. A poll may yet bring the rest of its output."""
        if notice.exit_code is None or (job := self.jobs.get(notice.shell_id)) is None:
            return []
        outcome = Outcome.FAILED if notice.exit_code else Outcome.PASSED
        return [
            Result(
                id=job.call, outcome=outcome, exit_code=notice.exit_code, output=job.output, provisional=True
            )
        ]

    def agent_ended(self, agent: str, outcome: Outcome) -> list[Result]:
        return self.open.end(self.agents.pop(agent, ""), outcome, "", agent=agent)

    def _printed(self, job: ShellJob, text: str, measured: int | None) -> list[Result]:
        before, _, last = text.rstrip().rpartition("\n")
        if exited := _EXITED.fullmatch(last):
            return self.open.exited(job.call, measured or int(exited[1]), job.output + before)
        if going_on := _GOING_ON.match(last):
            self.jobs[going_on[1]] = ShellJob(job.call, shorten_output(f"{job.output}{before}\n"))
            return self.open.end(job.call, Outcome.RUNNING, job.output + before)
        return self.open.exited(job.call, measured, job.output + text)
