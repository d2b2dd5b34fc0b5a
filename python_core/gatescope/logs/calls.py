"""What every reader does with a tool that it has no special knowledge of."""

from gatescope.sessions.events import McpCall, ToolCall
from gatescope.sessions.excerpts import Keep, digest


def other_call(tool: str, arguments: str) -> McpCall | ToolCall:
    if len(arguments) > Keep.NOTE:
        # The digest keeps two long calls apart that differ only in the part that is cut.
        arguments = f"{arguments[: Keep.NOTE]}… #{digest(arguments)}"
    if tool.startswith("mcp__"):
        return McpCall(tool=tool, server=tool.split("__")[1], arguments=arguments)
    return ToolCall(tool=tool, arguments=arguments)
