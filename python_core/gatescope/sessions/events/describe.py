"""An event in one line, in the log's own words."""

from gatescope.base.redaction.cutting import beginning, on_one_line
from gatescope.sessions.events import types as e

_LONGEST = 200


def describe(event: e.Event) -> str:
    """The short line by which a finding cites an event."""
    return on_one_line(beginning(_words(event), _LONGEST)).strip()


def _words(event: e.Event) -> str:
    match event:
        case e.Read():
            whole = event.first is None or (event.first, event.last) == (1, None)
            return f"{event.tool} {event.path}" + ("" if whole else f":{event.first}-{event.last or ''}")
        case e.Change():
            return f"{event.tool} {event.path}"
        case e.Search():
            return f"{event.tool} {event.pattern} {event.path}"
        case e.Command() | e.Check() | e.Run() | e.Prompt() | e.Reply():
            return event.text
        case e.Commit():
            return f"git commit {event.sha} {event.subject}"
        case e.Spawn():
            return f"{event.tool} {event.agent_type} {event.description or event.prompt}"
        case e.McpCall() | e.ToolCall():
            return f"{event.tool} {event.arguments}"
        case e.Request():
            return f"{event.model} input={event.input} cache_read={event.cache_read} cache_write={event.cache_write}"
        case e.Hook():
            return f"{event.name} {event.command} {event.output}"
        case e.Injection():
            return f"{event.kind} {event.source}"
    return type(event).__name__
