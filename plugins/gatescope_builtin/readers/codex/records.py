"""The fields of a rollout that are read."""

from datetime import datetime

from msgspec import Raw, Struct
from msgspec.json import Decoder

from gatescope.api import Count

# These repeat, for the screen, what other records say, or hold nothing that is counted or judged.
QUIET = (
    "agent_message",
    "agent_reasoning",
    "background_event",
    "collab_",
    "context_compacted",
    "entered_review_mode",
    "error",
    "exec_command_begin",
    "exited_review_mode",
    "ghost_snapshot",
    "item_started",
    "mcp_tool_call_",
    "patch_apply_",
    "reasoning",
    "stream_error",
    "thread_",
    "token_usage_record",
    "turn_diff",
    "view_image_tool_call",
    "warning",
    "web_search_begin",
    "web_search_end",
    "world_state",
)


class Part(Struct, gc=False):
    text: str = ""


class Wrapped(Struct, gc=False):
    """The shape in which early versions logged a failed call's output."""

    content: str = ""


def text_of(content: str | list[Part] | Wrapped | None) -> str:
    if isinstance(content, list):
        return "\n".join(part.text for part in content if part.text)
    return content.content if isinstance(content, Wrapped) else content or ""


class Tokens(Struct, gc=False):
    input_tokens: Count = 0
    cached_input_tokens: Count = 0
    cache_write_input_tokens: Count = 0
    output_tokens: Count = 0


class Counters(Struct, gc=False):
    total_token_usage: Tokens | None = None
    last_token_usage: Tokens | None = None
    model_context_window: Count | None = None


class Item(Struct, gc=False):
    type: str = ""
    content: list[Part] | str | None = None


class Payload(Struct, gc=False):
    type: str = ""
    id: str | None = None
    cwd: str = ""
    cli_version: str = ""
    forked_from_id: str | None = None
    parent_thread_id: str | None = None
    source: object = None
    turn_id: str | None = None
    model: str = ""
    collaboration_mode_kind: str = ""
    message: str = ""
    item: Item | None = None
    info: Counters | None = None
    role: str = ""
    content: list[Part] | str | None = None
    name: str = ""
    namespace: str | None = None
    call_id: str | None = None
    arguments: object = None
    input: str = ""
    action: Raw = Raw(b"{}")
    output: str | list[Part] | Wrapped | None = None
    exit_code: int | None = None
    aggregated_output: str = ""


class Record(Struct, gc=False):
    type: str = ""
    timestamp: datetime | None = None
    payload: Payload | None = None
    record_type: str = ""


class Arguments(Struct, gc=False):
    cmd: str | list[str] = ""
    command: str | list[str] = ""
    workdir: str | None = None
    shell: str | None = None
    session_id: int | str = ""
    input: str = ""
    path: str = ""
    message: str | None = None
    agent_type: str | None = None


RECORD = Decoder(Record)
PAYLOAD = Decoder(Payload)
ARGUMENTS = Decoder(Arguments)
