"""The fields of a rollout that are read."""

from datetime import datetime

from msgspec import Raw, Struct
from msgspec.json import Decoder

from gatescope.api import Count

# These repeat, for the screen, what other records say, or hold nothing that is counted or judged.
QUIET = (
    "additional_tools",
    "agent_message",
    "agent_reasoning",
    "background_event",
    "collab_",
    "compaction",
    "context_compacted",
    "context_compaction",
    "deprecation_notice",
    "dynamic_tool",
    "entered_review_mode",
    "error",
    "exec_command_begin",
    "exited_review_mode",
    "ghost_snapshot",
    "guardian_",
    "hook_",
    "image_generation_begin",
    "image_generation_end",
    "inter_agent_communication",
    "item_started",
    "mcp_tool_call_",
    "patch_apply_",
    "plan_update",
    "realtime_",
    "reasoning",
    "security_risk_score",
    "shutdown_complete",
    "stream_error",
    "sub_agent_activity",
    "thread_",
    "turn_diff",
    "view_image_tool_call",
    "warning",
    "web_search_begin",
    "web_search_end",
    "world_state",
)


class RolloutPart(Struct, gc=False):
    text: str = ""


class WrappedOutput(Struct, gc=False):
    """The shape in which early versions logged a failed call's output."""

    content: str = ""


def text_of(content: str | list[RolloutPart] | WrappedOutput | None) -> str:
    if isinstance(content, list):
        return "\n".join(part.text for part in content if part.text)
    return content.content if isinstance(content, WrappedOutput) else content or ""


class CodexTokens(Struct, gc=False):
    """The cached tokens are part of `input_tokens`."""

    input_tokens: Count = 0
    cached_input_tokens: Count = 0
    cache_write_input_tokens: Count = 0
    output_tokens: Count = 0


class TokenCounters(Struct, gc=False):
    """A thread's running total, and the last response's share of it."""

    total_token_usage: CodexTokens | None = None
    last_token_usage: CodexTokens | None = None
    model_context_window: Count | None = None


class ChangedFile(Struct, gc=False):
    type: str = ""
    content: str = ""
    unified_diff: str = ""
    move_path: str | None = None


class CompletedItem(Struct, gc=False):
    """Codex's own record of something that happened. Older builds log the same fields as an `_end` event."""

    type: str = ""
    id: str | None = None
    call_id: str | None = None
    content: list[RolloutPart] | str | None = None
    status: object = None
    source: object = None
    command: list[str] | str = ""
    cwd: str = ""
    process_id: str | int | None = None
    exit_code: int | None = None
    aggregated_output: str | None = None
    changes: dict[str, ChangedFile] = {}
    server: str = ""
    tool: str = ""
    arguments: object = None
    result: Raw = Raw(b"null")
    kind: str = ""
    agent_thread_id: str = ""
    agent_path: str | None = None


class McpAnswer(Struct, gc=False):
    content: list[RolloutPart] = []


class GitState(Struct, gc=False):
    branch: str | None = None
    repository_url: str | None = None


class HistoryBase(Struct, gc=False):
    """The thread that a fork began with, and how much of it."""

    thread_id: str = ""
    end_ordinal_exclusive: Count = 0


class ThreadSettings(Struct, gc=False):
    service_tier: str | None = None


class RolloutPayload(CompletedItem, gc=False):
    """The members of all types of payload together, so that one decoder serves them."""

    cli_version: str = ""
    git: GitState | None = None
    history_mode: str = ""
    history_base: HistoryBase | None = None
    forked_from_id: str | None = None
    parent_thread_id: str | None = None
    turn_id: str | None = None
    model: str = ""
    thread_settings: ThreadSettings | None = None
    collaboration_mode_kind: str = ""
    message: str = ""
    author: str = ""
    item: CompletedItem | None = None
    started_at_ms: float | None = None
    info: TokenCounters | None = None
    response_id: str | None = None
    usage: CodexTokens | None = None
    role: str = ""
    name: str = ""
    namespace: str | None = None
    input: str = ""
    action: Raw = Raw(b"{}")
    output: str | list[RolloutPart] | WrappedOutput | None = None


class RolloutRecord(Struct, gc=False):
    """One line of a rollout."""

    type: str = ""
    timestamp: datetime | None = None
    ordinal: Count | None = None
    payload: RolloutPayload | None = None
    record_type: str = ""


class CodexArguments(Struct, gc=False):
    """The arguments of all the tools that are understood."""

    cmd: str | list[str] = ""
    command: str | list[str] = ""
    workdir: str | None = None
    shell: str | None = None
    session_id: int | str = ""
    chars: str | None = None
    cell_id: int | str = ""
    input: str = ""
    path: str = ""
    message: str | None = None
    agent_type: str | None = None


RECORD = Decoder(RolloutRecord)
PAYLOAD = Decoder(RolloutPayload)
ARGUMENTS = Decoder(CodexArguments)
MCP_ANSWER = Decoder(McpAnswer | None)
