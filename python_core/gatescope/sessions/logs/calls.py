"""What all readers do alike with a tool call."""

from gatescope.sessions.events.excerpts import Keep, digest
from gatescope.sessions.events.types import Action, McpCall, Read, ToolCall


def other_call(tool: str, arguments: str) -> McpCall | ToolCall:
    if len(arguments) > Keep.NOTE:
        # The digest keeps two long calls apart that differ only in the part that is cut.
        arguments = f"{arguments[: Keep.NOTE]}… #{digest(arguments)}"
    if tool.startswith("mcp__"):
        return McpCall(tool=tool, server=tool.split("__")[1], arguments=arguments)
    return ToolCall(tool=tool, arguments=arguments)


def is_document(action: Action) -> bool:
    """Of the files an agent reads, only Markdown has its beginning kept: a plan states its status there."""
    return isinstance(action, Read) and action.path.lower().endswith(".md")
