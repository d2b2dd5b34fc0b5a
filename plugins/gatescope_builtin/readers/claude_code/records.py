"""The fields of a transcript that are read. The decoder skips the rest, which is most of the bytes."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Raw, Struct, field
from msgspec.json import Decoder

from gatescope.api import Count

Position = Annotated[int, Meta(ge=-(10**12), le=10**12)]
"""A line of a file. Models ask for negative ones, and Claude Code logs that as it is."""

# These repeat what other records say, or hold nothing that is counted or judged.
BOOKKEEPING = (
    "agent-",
    "ai-title",
    "api-request",
    "atis-latch",
    "bridge-session",
    "call-started",
    "cost-state",
    "custom-title",
    "file-history-",
    "last-prompt",
    "mode",
    "permission-mode",
    "pr-link",
    "queue-operation",
    "summary",
    "tools-used",
    "worktree-state",
)
_FREE_TEXT = ("output", "stdout", "stderr", "result", "event")


class TextPart(Struct, gc=False):
    type: str = "text"
    text: str = ""


def text_of(content: str | list[TextPart] | TextPart | None) -> str:
    if isinstance(content, list):
        return "\n".join(part.text for part in content if part.text)
    return content if isinstance(content, str) else ""


def is_object(raw: Raw) -> bool:
    """Whether undecoded JSON is an object."""
    return bytes(memoryview(raw)[:1]) == b"{"


def tagged(text: str, tag: str) -> str:
    """What stands inside `<tag>`. A command's output may itself hold tags, so the last end counts."""
    inside = text.partition(f"<{tag}>")[2]
    return (
        inside.rpartition(f"</{tag}>")[0] if tag in _FREE_TEXT else inside.partition(f"</{tag}>")[0]
    ).strip()


class ContentBlock(Struct, gc=False):
    """A text, a `tool_use` or a `tool_result` in a message."""

    type: str = ""
    text: str = ""
    id: str = ""
    name: str = ""
    input: Raw = Raw(b"{}")
    tool_use_id: str = ""
    content: str | list[TextPart] | TextPart | None = None
    is_error: bool | None = None


class CacheWrites(Struct, gc=False):
    ephemeral_1h_input_tokens: Count = 0


class Iteration(Struct, gc=False):
    """The usage of one of the model calls that made up a response."""

    type: str = ""
    model: str = ""
    input_tokens: Count = 0
    output_tokens: Count = 0
    cache_read_input_tokens: Count = 0
    cache_creation_input_tokens: Count = 0
    cache_creation: CacheWrites | None = None


class ClaudeUsage(Iteration, gc=False):
    """A response's tokens, and what else decides their price."""

    speed: str | None = None
    service_tier: str | None = None
    inference_geo: str | None = None
    iterations: list[Iteration] | None = None


class ClaudeMessage(Struct, gc=False):
    id: str = ""
    model: str = ""
    content: str | list[ContentBlock] = ""
    stop_reason: str | None = None
    usage: ClaudeUsage | None = None

    @property
    def blocks(self) -> list[ContentBlock]:
        return [ContentBlock("text", self.content)] if isinstance(self.content, str) else self.content


class PromptOrigin(Struct, gc=False):
    kind: str = ""


class HookInfo(Struct, gc=False):
    command: str = ""


class Attachment(Struct, rename="camel", gc=False):
    """Something that the harness added: a hook's run, a file, a listing or a queued prompt."""

    type: str = ""
    hook_name: str = ""
    hook_event: str = ""
    command: str = ""
    exit_code: int | None = None
    stdout: str = ""
    stderr: str = ""
    filename: str = ""
    path: str = ""
    command_mode: str = ""
    prompt: str | list[TextPart] = ""
    content: object = None


class PermissionDecision(Struct, gc=False):
    decision: str = ""


class ClaudeRecord(Struct, rename="camel", gc=False):
    """One line of a transcript. The bulky members stay undecoded until they are needed."""

    type: str = ""
    subtype: str = ""
    uuid: str = ""
    parent_uuid: str | None = None
    session_id: str = ""
    agent_id: str = ""
    prompt_id: str = ""
    request_id: str = ""
    timestamp: datetime | None = None
    cwd: str = ""
    git_branch: str = ""
    version: str = ""
    is_sidechain: bool = False
    is_meta: bool = False
    is_compact_summary: bool = False
    is_api_error_message: bool = False
    origin: PromptOrigin | None = None
    message: ClaudeMessage | None = None
    tool_use_result: Raw = Raw()
    attachment: Raw = Raw()
    content: object = None
    hook_infos: list[HookInfo] = []
    hook_errors: list[object] = []
    ai_title: str = ""
    custom_title: str = ""
    permission_mode: str = ""
    permission_decision: PermissionDecision | None = None
    data: Raw = Raw(b"{}")


class ProgressData(Struct, rename="camel", gc=False):
    """`data` of a `progress` record. Some builds wrap each of a subagent's records in one."""

    type: str = ""
    agent_id: str = ""
    message: Raw = Raw()


class Replacement(Struct, gc=False):
    """One edit of a `MultiEdit`."""

    old_string: str = ""
    new_string: str = ""


class ToolInput(Replacement, gc=False):
    """The arguments of the tools that are understood."""

    file_path: str = ""
    notebook_path: str = ""
    path: str = ""
    offset: Position | str | None = None
    limit: Count | str | None = None
    pages: object = None
    pattern: str = ""
    content: str = ""
    new_source: str = ""
    edits: list[Replacement] = []
    command: str = ""
    prompt: str = ""
    description: str = ""
    subagent_type: str = ""
    script: str = ""
    skill: str = ""
    bash_id: str = ""
    shell_id: str = ""
    task_id: str = ""


class ShownFile(Struct, rename="camel", gc=False):
    """Which lines of a file a `Read` returned."""

    start_line: Position = 0
    num_lines: Count = 0
    total_lines: Count = 0


class Hunk(Struct, gc=False):
    lines: list[str] = []


class FileDiff(Struct, rename="camel", gc=False):
    file_path: str = ""
    hunks: list[Hunk] = []


class EditDiff(Struct, rename="camel", gc=False):
    """What a command changed in the working tree. `files` holds the hunks of only the first few."""

    files: list[FileDiff] = []
    more_files: Count = 0
    changed_files: list[str] = []
    created_files: list[str] = []
    deleted_files: list[str] = []


class ToolDetail(Struct, rename="camel", gc=False):
    """`toolUseResult` of the tools that are understood."""

    type: str = ""
    file: ShownFile | None = None
    interrupted: bool = False
    background_task_id: str = ""
    task_id: str = ""
    run_id: str = ""
    persisted_output_path: str = ""
    bash_edit_diff: EditDiff | None = None
    return_code_interpretation: str = ""
    agent_id: str = ""
    is_async: bool = False
    status: str = ""
    exit_code: int | None = None
    stdout: str | None = None
    stderr: str = ""
    output: str = ""
    task: "ToolDetail | None" = None


class AgentReport(Struct, gc=False):
    """What a subagent returned."""

    content: str | list[TextPart] = field(default="")


RECORD = Decoder(ClaudeRecord)
ATTACHMENT = Decoder(Attachment)
PROGRESS = Decoder(ProgressData)
INPUT = Decoder(ToolInput)
DETAIL = Decoder(ToolDetail)
REPORT = Decoder(AgentReport)
OPTIONS = Decoder(dict[str, object])
