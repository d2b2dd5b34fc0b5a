"""The fields of a transcript that are read. The decoder skips the rest, which is most of the bytes."""

from datetime import datetime

from msgspec import Raw, Struct, field
from msgspec.json import Decoder

from gatescope.api import Count

BOOKKEEPING = frozenset(
    {
        "agent-name",
        "ai-title",
        "atis-latch",
        "custom-title",
        "file-history-snapshot",
        "last-prompt",
        "mode",
        "permission-mode",
        "pr-link",
        "progress",
        "queue-operation",
        "summary",
        "worktree-state",
    }
)


class Part(Struct, gc=False):
    text: str = ""


def text_of(content: str | list[Part] | Part | None) -> str:
    if isinstance(content, list):
        return "\n".join(part.text for part in content if part.text)
    return content if isinstance(content, str) else ""


class Block(Struct, gc=False):
    type: str = ""
    text: str = ""
    id: str = ""
    name: str = ""
    input: Raw = Raw(b"{}")
    tool_use_id: str = ""
    content: str | list[Part] | Part | None = None
    is_error: bool | None = None


class CacheWrites(Struct, gc=False):
    ephemeral_1h_input_tokens: Count = 0


class Usage(Struct, gc=False):
    input_tokens: Count = 0
    output_tokens: Count = 0
    cache_read_input_tokens: Count = 0
    cache_creation_input_tokens: Count = 0
    cache_creation: CacheWrites | None = None


class Message(Struct, gc=False):
    id: str = ""
    model: str = ""
    content: str | list[Block] = ""
    stop_reason: str | None = None
    usage: Usage | None = None

    @property
    def blocks(self) -> list[Block]:
        return [Block("text", self.content)] if isinstance(self.content, str) else self.content


class Origin(Struct, gc=False):
    kind: str = ""


class HookInfo(Struct, gc=False):
    command: str = ""


class Attachment(Struct, rename="camel", gc=False):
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
    prompt: str | list[Part] = ""
    content: object = None


class Record(Struct, rename="camel", gc=False):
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
    version: str = ""
    is_sidechain: bool = False
    is_meta: bool = False
    is_compact_summary: bool = False
    is_api_error_message: bool = False
    origin: Origin | None = None
    message: Message | None = None
    tool_use_result: Raw = Raw()
    attachment: Raw = Raw()
    content: object = None
    hook_infos: list[HookInfo] = []
    hook_errors: list[object] = []
    ai_title: str = ""
    custom_title: str = ""
    permission_mode: str = ""


class Edit(Struct, gc=False):
    old_string: str = ""
    new_string: str = ""


class Input(Edit, gc=False):
    """The arguments of the tools that are understood."""

    file_path: str = ""
    notebook_path: str = ""
    path: str = ""
    offset: Count | str | None = None
    limit: Count | str | None = None
    pages: object = None
    pattern: str = ""
    content: str = ""
    new_source: str = ""
    edits: list[Edit] = []
    command: str = ""
    prompt: str = ""
    description: str = ""
    subagent_type: str = ""
    skill: str = ""
    bash_id: str = ""
    shell_id: str = ""
    task_id: str = ""


class Lines(Struct, rename="camel", gc=False):
    start_line: Count = 0
    num_lines: Count = 0
    total_lines: Count = 0


class Detail(Struct, rename="camel", gc=False):
    """`toolUseResult` of the tools that are understood."""

    type: str = ""
    file: Lines | None = None
    interrupted: bool = False
    background_task_id: str = ""
    return_code_interpretation: str = ""
    agent_id: str = ""
    is_async: bool = False
    status: str = ""
    exit_code: int | None = None
    stdout: str = ""
    stderr: str = ""
    output: str = ""
    task: "Detail | None" = None


class Report(Struct, gc=False):
    content: str | list[Part] = field(default="")


RECORD = Decoder(Record)
ATTACHMENT = Decoder(Attachment)
INPUT = Decoder(Input)
DETAIL = Decoder(Detail)
REPORT = Decoder(Report)
OPTIONS = Decoder(dict[str, object])
