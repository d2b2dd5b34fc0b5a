"""Tool calls as actions, and their outputs as outcomes."""

import shlex
from collections.abc import Iterator

from msgspec import Struct

from gatescope.api import (
    AnyAction,
    Command,
    Keep,
    Logged,
    Outcome,
    Read,
    Result,
    Sink,
    Spawn,
    excerpt,
    other_call,
    patch_changes,
    resolve,
)

from . import script
from .outcomes import as_object, command_result, exited, patch_result
from .records import ARGUMENTS, Arguments, Payload, text_of

_SHELLS = ("exec_command", "shell", "shell_command", "container.exec", "local_shell")
_UNDERSTOOD = (*_SHELLS, "write_stdin", "apply_patch", "view_image", "spawn_agent")


class Call(Struct, array_like=True):
    id: str
    tool: str
    process: str = ""
    """For `write_stdin`, the process that it asks about."""
    inner: list["Call"] = []


class Process(Struct, array_like=True):
    call: str
    output: str


class Calls(Struct):
    """The calls that await an output, and the processes and subagents that await their end."""

    waiting: dict[str, Call] = {}
    processes: dict[str, Process] = {}
    agents: dict[str, str] = {}

    def begin(self, payload: Payload, call_id: str, cwd: str, out: Sink) -> list[AnyAction]:
        tool = payload.name or payload.type.removesuffix("_call")
        if payload.namespace and payload.namespace.startswith("mcp__"):
            tool = f"{payload.namespace.rstrip('_')}__{tool}"
        text = str(payload.arguments or payload.input or bytes(payload.action).decode(errors="replace"))
        given = Arguments(input=payload.input)
        if tool in _UNDERSTOOD and not payload.input:
            try:
                given = out.decode(text, ARGUMENTS)
            except ValueError:  # the model wrote them; Codex then answers with an error
                given = Arguments()
        call = Call(call_id, tool, str(given.session_id))
        actions = _actions(call, given, text, cwd)
        for name, inner_given in script.inner_calls(payload.input) if tool == "exec" else ():
            inner = Call(f"{call_id}#{len(call.inner)}", name, str(inner_given.session_id))
            call.inner.append(inner)
            for action in _actions(inner, inner_given, "", cwd):
                action.inner = True
                actions.append(action)
        if payload.call_id:
            self.waiting[payload.call_id] = call
        return actions

    def end(self, payload: Payload) -> list[Logged]:
        if (call := self.waiting.pop(payload.call_id or "", None)) is None:
            return []
        text = text_of(payload.output)
        plain = Result(id=call.id, outcome=Outcome.PASSED, size=len(text))
        if call.tool in (*_SHELLS, "write_stdin"):
            return list(self._ran(call, *command_result(call.id, text)))
        if call.tool == "apply_patch":
            return [patch_result(call.id, text)]
        if call.tool == "exec":
            blocks = [part.text for part in payload.output] if isinstance(payload.output, list) else [text]
            plain.outcome = Outcome.FAILED if text.startswith("Script failed") else Outcome.PASSED
            return [*self._script_ended(call, blocks, plain.outcome), plain]
        if call.tool == "spawn_agent":
            plain.agent, plain.size = str(as_object(text).get("agent_id", "")), None
            if plain.agent:
                self.agents[plain.agent] = call.id
            plain.outcome = Outcome.RUNNING if text.startswith("{") else Outcome.FAILED
        statuses = as_object(text).get("status") if call.tool in ("wait_agent", "wait") else None
        ended = statuses.items() if isinstance(statuses, dict) else ()
        return [*(result for agent, status in ended for result in self.agent_ended(agent, status)), plain]

    def process_exited(self, payload: Payload) -> list[Logged]:
        """The exact exit code, which some versions log. It is news only if the process was left running."""
        for process_id, process in self.processes.items():
            if process.call.endswith(f":{payload.call_id}") and payload.exit_code is not None:
                del self.processes[process_id]
                return [exited(process.call, payload.exit_code, payload.aggregated_output or process.output)]
        return []

    def agent_ended(self, agent: object, status: object) -> list[Logged]:
        if not isinstance(status, dict) or not (call := self.agents.pop(str(agent), "")):
            return []
        report = status.get("completed")
        outcome = Outcome.PASSED if "completed" in status else Outcome.FAILED
        text = report if isinstance(report, str) else ""
        return [Result(id=call, outcome=outcome, output=excerpt(text, Keep.OUTPUT), size=len(text) or None)]

    def _script_ended(self, call: Call, blocks: list[str], outcome: Outcome) -> Iterator[Result]:
        commands = [inner for inner in call.inner if inner.tool in (*_SHELLS, "write_stdin")]
        results = dict(
            zip((c.id for c in commands), script.inner_results([c.id for c in commands], blocks), strict=True)
        )
        for inner in call.inner:
            if inner.id in results:
                yield from self._ran(inner, *results[inner.id])
            else:  # any other tool throws when it fails, which fails the script
                yield Result(id=inner.id, outcome=outcome if outcome is Outcome.PASSED else Outcome.UNKNOWN)

    def _ran(self, call: Call, result: Result, process_id: str) -> Iterator[Result]:
        if call.tool != "write_stdin":
            if process_id:
                self.processes[process_id] = Process(call.id, result.output)
            yield result
            return
        yield Result(id=call.id, outcome=Outcome.PASSED, size=result.size)
        if process := self.processes.get(call.process):
            process.output = excerpt(process.output + result.output, Keep.OUTPUT)
            if result.exit_code is not None:
                yield exited(self.processes.pop(call.process).call, result.exit_code, process.output)


def _actions(call: Call, given: Arguments, text: str, cwd: str) -> list[AnyAction]:
    tool, command = call.tool, given.cmd or given.command
    cwd = resolve(given.workdir or "", cwd)
    actions: list[AnyAction] = []
    if tool in _SHELLS:
        line = excerpt(command if isinstance(command, str) else shlex.join(command), Keep.COMMAND)
        windows = isinstance(command, str) and cwd[1:2] == ":" and "bash" not in (given.shell or "")
        actions = [Command(tool=tool, text=line, cwd=cwd, shell="powershell" if windows else "posix")]
    elif tool == "apply_patch":
        actions = [*patch_changes(given.input, cwd, tool)]
    elif tool == "view_image" and given.path:
        actions = [Read(tool=tool, path=resolve(given.path, cwd))]
    elif tool == "spawn_agent":
        prompt = excerpt(given.message or "", Keep.SPEECH)
        actions = [Spawn(tool=tool, prompt=prompt, agent_type=given.agent_type or "")]
    actions = actions or [other_call(tool, text)]
    for action in actions:
        action.id = call.id
    return actions
