"""What OpenCode's tools do, and how a call ended."""

import re

from gatescope.api import OpenCalls, Outcome, Result, ToolKind

from .records import MessagePart

KINDS: dict[str, ToolKind] = {
    "bash": "shell",
    "shell": "shell",
    "read": "read",
    "grep": "search",
    "glob": "find",
    "list": "find",
    "edit": "edit",
    "multiedit": "edit",
    "write": "write",
    "apply_patch": "patch",
    "patch": "patch",
    "task": "spawn",
    "skill": "skill",
}
_HARMLESS = "batch codesearch invalid lsp plan_enter plan_exit question todoread todowrite webfetch websearch"
KINDS |= dict.fromkeys(_HARMLESS.split(), "harmless")

_VERB = re.compile(r"(?:apply|create|delete|edit|fix|format|move|remove|replace|run|update|write)_")
_REFUSAL = re.compile(r"(?:Error: )?The user (?:has specified a rule|rejected|dismissed)")
_TIMED_OUT = "terminated command after exceeding timeout"


def tool_name(tool: str) -> str:
    """An MCP tool is logged as `<server>_<tool>`. A name that begins with a verb is a plugin's own."""
    server, _, rest = tool.partition("_")
    return f"mcp__{server}__{rest}" if rest and tool not in KINDS and not _VERB.match(tool) else tool


def results(calls: OpenCalls, call: str, part: MessagePart) -> list[Result]:
    """A command that fails is `completed` too. Only its exit code tells."""
    state, kind = part.state, KINDS.get(part.tool)
    agent = state.metadata.session if kind == "spawn" and isinstance(state.metadata.session, str) else ""
    if state.status == "error":
        cut_short = Outcome.UNKNOWN if "aborted" in state.error[:100] else Outcome.FAILED
        return calls.end(
            call, Outcome.REFUSED if _REFUSAL.match(state.error) else cut_short, state.error, agent=agent
        )
    if kind == "shell":
        code = state.metadata.exit
        if code is None and _TIMED_OUT in state.output[-500:]:
            return calls.end(call, Outcome.FAILED, state.output)
        return calls.exited(call, code, state.output)
    if kind == "spawn" and state.metadata.background:
        return calls.end(call, Outcome.RUNNING, "", agent=agent)
    return calls.end(
        call, Outcome.REFUSED if part.tool == "invalid" else Outcome.PASSED, state.output, agent=agent
    )
