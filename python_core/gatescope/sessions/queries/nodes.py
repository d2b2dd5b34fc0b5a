"""The nodes of the harness that an event lights. A gate may name one as its evidence."""

from gatescope.sessions.events import types as e
from gatescope.sessions.workspace.model import ContextTier
from gatescope.sessions.workspace.view import Workspace

_BROWSERS = ("mcp__chrome-devtools__", "mcp__claude-in-chrome__", "mcp__playwright__")
_WEB = ("webfetch", "websearch", "web_fetch", "web_search")
_BY_ROLE = {"planning-doc": "plans", "state": "ledger", "worklog": "ledger"}
_BY_NAME = {"agents.md": "canon", "claude.md": "canon", "memory": "memory", "skill": "skills"}


def loads(event: e.Event, tier: ContextTier) -> bool:
    """Whether the event brings in one of the tier's sources."""
    if isinstance(event, e.Injection):
        text = f"{event.kind} {event.source} {event.text}"
    else:
        text = event.text if isinstance(event, e.Prompt) and event.turn == 1 else ""
    return bool(text) and any(source.lower() in text.lower() for source in tier.sources)


def is_web(action: e.Action) -> bool:
    return action.tool.lower() in _WEB


def is_off_host(action: e.Action, workspace: Workspace) -> bool:
    """Whether the call may leave this machine. The tool's role decides, if it says."""
    if (role := workspace.role(action.tool)) and role.boundary:
        return role.boundary == "off-host"
    return is_web(action) or (isinstance(action, e.McpCall) and not action.tool.startswith(_BROWSERS))


def nodes(event: e.Event, workspace: Workspace, tiers: list[ContextTier]) -> list[str]:
    """The parts of the harness that an event uses, the main one first. A refused call uses none."""
    if isinstance(event, e.Action):
        return [] if event.outcome is e.Outcome.REFUSED else _of_action(event, workspace)
    if type(event) is e.Request:
        return ["agent"]
    if type(event) is e.Hook:
        return ["hooks"]
    declared = [tier.node or tier.kind for tier in tiers if loads(event, tier)]
    if declared or type(event) is not e.Injection:
        return declared
    named = f"{event.kind} {event.source}".lower()
    return [next((node for word, node in _BY_NAME.items() if word in named), "system_inject")]


def _of_action(action: e.Action, workspace: Workspace) -> list[str]:
    if isinstance(action, (e.Read, e.Search, e.Change)):
        kinds = workspace.kinds(action.path)
        return ["file", *(_BY_ROLE[kind] for kind in kinds if kind in _BY_ROLE)] if kinds else ["file"]
    match action:
        case e.Command():
            return ["shell"]
        case e.Check() if action.outcome is e.Outcome.PASSED:
            return ["verify"]
        case e.Spawn():
            return ["subagent"]
        case e.McpCall():
            return ["browser", "verify"] if action.tool.startswith(_BROWSERS) else ["mcp"]
        case e.ToolCall() if action.skill:
            return ["skills"]
    return []
