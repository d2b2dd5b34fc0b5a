"""Pairs tool calls with their outputs and with Codex's completed items."""

from msgspec import Struct, field

from gatescope.api import (
    GAP,
    AnyAction,
    Command,
    Keep,
    Logged,
    Outcome,
    Result,
    Sink,
    excerpt,
    shorten_output,
)

from .actions import SHELLS, UNDERSTOOD, asked, is_shell, patched
from .inner_calls import InnerCalls
from .outcomes import (
    NEVER_CALLED,
    after_header,
    as_object,
    command_result,
    item_result,
    patch_result,
    served_result,
)
from .records import ARGUMENTS, MCP_ANSWER, CodexArguments, CompletedItem, RolloutPayload, text_of


class OpenFunctionCall(Struct, array_like=True):
    """What must be remembered of a call to understand its output."""

    id: str
    tool: str
    subject: str = ""
    """Its command, or the process or script that it waits for."""
    runs_shell: bool = False
    """It holds a command: that of an MCP tool, or one typed into a running shell."""
    failed: bool = False
    recorded: Result | None = None
    """What a completed item said of it."""


class CodexCalls(Struct):
    """The calls that await an output, and the subagents that await their end."""

    waiting: dict[str, OpenFunctionCall] = {}
    inner: InnerCalls = field(default_factory=InnerCalls)
    agents: dict[str, str] = {}

    def begin(self, payload: RolloutPayload, call_id: str, cwd: str, out: Sink) -> list[AnyAction]:
        """The actions that a call asks for."""
        tool = payload.name or payload.type.removesuffix("_call")
        if payload.namespace and payload.namespace.startswith("mcp__"):
            tool = f"{payload.namespace.rstrip('_')}__{tool}"
        text = str(payload.arguments or payload.input or bytes(payload.action).decode(errors="replace"))
        given = CodexArguments(input=payload.input)
        if tool in UNDERSTOOD and not payload.input:
            try:
                given = out.decode(text, ARGUMENTS)
            except ValueError:  # the model wrote them; Codex then answers with an error
                given = CodexArguments()
        call = OpenFunctionCall(call_id, tool, str(given.session_id or given.cell_id))
        process = self.inner.processes.named(call.subject) if tool == "write_stdin" else None
        if process and is_shell(process.command) and (typed := (given.chars or "").strip("\x03\x04 \r\n")):
            actions = asked(call_id, tool, CodexArguments(), text, cwd)
            actions.append(Command(id=f"{call_id}#shell", tool=tool, text=typed, cwd=cwd, inner=True))
        else:
            actions = asked(call_id, tool, given, text, cwd)
        call.runs_shell = actions[-1].id != call_id
        if isinstance(actions[0], Command):
            call.subject = actions[0].text[: Keep.COMMAND]
        if payload.call_id:
            self.waiting[payload.call_id] = call
        if tool == "exec":
            actions += self.inner.started(call_id, payload.input, cwd)
        return actions

    def end(self, payload: RolloutPayload) -> list[Logged]:
        """The events for a call's output."""
        if (call := self.waiting.pop(payload.call_id or "", None)) is None:
            return []
        text = text_of(payload.output)
        # What a script or a poll printed is kept with the commands that it came from.
        head = "" if call.tool in ("exec", *UNDERSTOOD) else after_header(text)[: Keep.NOTE]
        plain = Result(id=call.id, outcome=Outcome.PASSED, output=head, size=len(text))
        if call.failed:
            plain.outcome = Outcome.FAILED
        if text.startswith(NEVER_CALLED):
            self.inner.scripts.pop(call.id, None)
            ids = [call.id, f"{call.id}#shell"][: 1 + call.runs_shell]
            return [Result(id=each, outcome=Outcome.REFUSED, output=text[: Keep.NOTE]) for each in ids]
        if call.tool in SHELLS:
            return [self._command_ended(call, text)]
        if call.tool == "apply_patch":
            return [patch_result(call.id, text)]
        if call.tool == "write_stdin":
            poll, _ = command_result(f"{call.id}#shell", text)
            typed = Result(id=poll.id, outcome=Outcome.UNKNOWN, output=poll.output + GAP)
            return [plain, *[typed] * call.runs_shell, *self.inner.processes.polled(call.subject, poll)]
        if call.runs_shell:
            return [served_result(call.id, text), plain]
        if call.tool in ("exec", "wait") and text.startswith("Script "):
            blocks = [part.text for part in payload.output] if isinstance(payload.output, list) else [text]
            plain.outcome = Outcome.FAILED if text.startswith("Script failed") else Outcome.PASSED
            return [*self.inner.answered(call.id, call.subject, blocks), plain]
        if call.tool == "spawn_agent":
            self._spawned(call, plain, text)
        statuses = as_object(text).get("status") if call.tool in ("wait_agent", "wait") else None
        ended = statuses.items() if isinstance(statuses, dict) else ()
        return [*(result for agent, status in ended for result in self.agent_ended(agent, status)), plain]

    def agent_ended(self, agent: object, status: object) -> list[Logged]:
        """The result of the call that spawned this subagent, once it has a final status."""
        if not isinstance(status, dict) or not (call := self.agents.pop(str(agent), "")):
            return []
        report = status.get("completed")
        outcome = Outcome.PASSED if "completed" in status else Outcome.FAILED
        text = report if isinstance(report, str) else ""
        return [Result(id=call, outcome=outcome, output=excerpt(text, Keep.OUTPUT), size=len(text) or None)]

    def completed(
        self, kind: str, item: CompletedItem, item_id: str, began: float | None, out: Sink
    ) -> list[Logged]:
        """An open call's item waits for the call's output, which says how much the model was shown."""
        call = self.waiting.get(item.id or item.call_id or "")
        if kind == "SubAgentActivity" and call and item.kind == "started":
            call.recorded = Result(id=call.id, outcome=Outcome.RUNNING, agent=item.agent_thread_id)
        elif kind == "McpToolCall":
            answer = out.decode(item.result, MCP_ANSWER)
            text = text_of(answer.content) if answer else ""
            if not call:
                return self.inner.mcp_completed(item, item_id, text)
            call.failed = item.status != "completed"
        elif kind == "FileChange":
            self.inner.last_patch = began or self.inner.last_patch
            if not call:
                return self.inner.told("apply_patch", patched(item), item_result(item_id, item))
            call.recorded = item_result(call.id, item)
        elif kind == "CommandExecution" and item.source not in ("user_shell", "unified_exec_interaction"):
            if not call:
                return self.inner.command_completed(item, item_id, began)
            call.recorded = item_result(call.id, item)
            call.recorded.output = shorten_output(call.recorded.output)
        return []

    def _command_ended(self, call: OpenFunctionCall, text: str) -> Result:
        shown, process_id = command_result(call.id, text)
        if recorded := call.recorded:
            recorded.size, recorded.output = shown.size, recorded.output or shown.output
            if recorded.outcome is not Outcome.UNKNOWN or shown.outcome is Outcome.RUNNING:
                return recorded
        if process_id:
            self.inner.processes.add(shown, process_id, call.subject)
        return shown

    def _spawned(self, call: OpenFunctionCall, result: Result, text: str) -> None:
        answer = as_object(text)
        result.agent = str(answer.get("agent_id", call.recorded.agent if call.recorded else ""))
        result.outcome, result.size = Outcome.RUNNING if text.startswith("{") else Outcome.FAILED, None
        if name := answer.get("task_name") or result.agent:
            self.agents[str(name)] = call.id
