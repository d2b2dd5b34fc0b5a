"""The fields of Copilot CLI's events that are read."""

from datetime import datetime
from typing import Any

from msgspec import Raw, Struct, field
from msgspec.json import Decoder

from gatescope.api import Count

# The families of events whose other members hold nothing that is counted or judged.
QUIET = ("assistant.", "hook.", "permission.", "session.", "skill.", "subagent.", "system.", "tool.")


class SessionEvent(Struct, rename="camel"):
    """One line of the log. Its `data` is decoded only for the types that are read."""

    type: str = ""
    id: str = ""
    timestamp: datetime | None = None
    agent_id: str | None = None
    data: Raw = Raw(b"{}")


class SessionPlace(Struct, rename="camel"):
    """The folder, branch and repository of a session."""

    cwd: str = ""
    branch: str = ""
    repository: str = ""
    repository_host: str = "github.com"


class ModelUsage(Struct, rename="camel"):
    """`input_tokens` includes what was read from the cache, and what was written to it."""

    input_tokens: Count = 0
    output_tokens: Count = 0
    cache_read_tokens: Count = 0
    cache_write_tokens: Count = 0
    model: str = ""


class ModelMetrics(Struct):
    usage: ModelUsage = field(default_factory=ModelUsage)


class ToolRequest(Struct):
    name: str = ""


class ToolOutput(Struct):
    content: str = ""


class ToolError(Struct):
    message: str = ""
    code: str = ""


class ToolTelemetry(Struct):
    metrics: dict[str, Any] = {}


class NotificationKind(Struct, rename="camel"):
    type: str = ""
    shell_id: str = ""
    exit_code: int | None = None


class EventData(SessionPlace, rename="camel"):
    """The fields of all the events that are read. Each has only a few."""

    session_id: str = ""
    copilot_version: str = ""
    context: SessionPlace | None = None
    title: str = ""
    new_mode: str = ""
    content: str = ""
    source: str = ""
    delivery: str = ""
    is_autopilot_continuation: bool = False
    model: str = ""
    output_tokens: Count | None = None
    tool_requests: list[ToolRequest] = []
    tool_call_id: str = ""
    parent_tool_call_id: str = ""
    tool_name: str = ""
    mcp_server_name: str = ""
    mcp_tool_name: str = ""
    arguments: Any = None
    success: bool = False
    result: ToolOutput = field(default_factory=ToolOutput)
    error: ToolError | str = ""
    tool_telemetry: ToolTelemetry = field(default_factory=ToolTelemetry)
    agent_name: str = ""
    kind: NotificationKind = field(default_factory=NotificationKind)
    summary: str = ""
    hook_type: str = ""
    compaction_tokens_used: ModelUsage | None = None
    model_metrics: dict[str, ModelMetrics] = {}


EVENT = Decoder(SessionEvent)
DATA = Decoder(EventData)
