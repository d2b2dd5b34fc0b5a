"""The fields of a session log that are read. Each type of event has its own shape of `data`."""

from msgspec import Raw, Struct, field
from msgspec.json import Decoder

from gatescope.api import Count

NEWEST_FORMAT = 4

# Whole families of events that hold nothing to count or judge.
QUIET = (
    "agent",
    "approval/",
    "assistant/",
    "command/",
    "compaction/",
    "deliverables/",
    "developer/",
    "feedback/",
    "goal/",
    "hook/",
    "image/",
    "job/",
    "llm/",
    "model/",
    "permission/",
    "reasoning-chunks",
    "request/",
    "sandbox/",
    "schedule/",
    "session-log-",
    "session/",
    "step/",
    "subagent/",
    "system/",
    "team/",
    "text-chunks",
    "todo/",
    "tool-call-chunks",
    "tool-workflow/",
    "turn/",
    "web/",
    "workspace/",
)


class DshRecord(Struct, rename="camel", gc=False):
    """An event, or the header."""

    type: str = ""
    seq: Count | None = None
    time: float = 0
    data: Raw = Raw(b"{}")
    version: Count = 0
    id: str = ""
    created_at: float = 0
    cwd: str = ""
    parent_session: str = ""
    origin: str = ""
    is_seeded: bool = False
    seed_length: Count = 0


class DshBlock(Struct, rename="camel", gc=False):
    """A text, a call or a result in a message."""

    type: str = ""
    text: str = ""
    name: str = ""
    tool_call_id: str = ""
    is_error: bool = False
    content: list["DshBlock"] = []


def text_of(blocks: list[DshBlock]) -> str:
    return "\n".join(block.text for block in blocks if block.type == "text")


class MessageSource(Struct, rename="camel", gc=False):
    """Who a message came from: the person, a model, a plugin or another session."""

    kind: str = ""
    model: str = ""
    plugin: str = ""
    sender_session_id: str = ""


class DshMessage(DshBlock, rename="camel", gc=False):
    id: str = ""
    source: MessageSource = field(default_factory=MessageSource)


class DshUsage(Struct, rename="camel", gc=False):
    input_tokens: Count = 0
    output_tokens: Count = 0
    cache_read_tokens: Count = 0
    cache_write_tokens: Count = 0


class Coded(Struct, gc=False):
    """An error or a reason, as far as programs tell them apart."""

    code: str | int = ""
    kind: str = ""


class JobOwner(Struct, rename="camel", gc=False):
    call_id: str = ""


class OfferedTool(Struct, gc=False):
    name: str = ""
    description: str = ""


class RequestHeader(Struct, gc=False):
    tools: list[OfferedTool] = []


class RequestData(Struct, gc=False):
    header: RequestHeader = field(default_factory=RequestHeader)


class DshEventData(Struct, rename="camel", gc=False):
    """The members of most types of event together, so that one decoder serves them."""

    turn: Count = 0
    step: Count = 0
    message: DshMessage = field(default_factory=DshMessage)
    usage: DshUsage | None = None
    model: str = ""
    compaction_id: str = ""
    context_window: Count | None = None
    title: str = ""
    cwd: str = ""
    active: bool = False
    inherited: bool = False
    interrupted: bool = False
    reason: Coded | None = None
    call_id: str = ""
    sub_call_id: str = ""
    name: str = ""
    arguments: object = None
    is_error: bool = False
    content: list[DshBlock] = []
    error: Coded | None = None
    tool_call: JobOwner | None = None
    job_id: str = ""
    status: str = ""
    detail: str = ""


class HookRun(Struct, rename="camel", gc=False):
    point: str = ""
    decision: str = ""
    exit_code: int | None = None
    stderr_summary: str = ""


class DshArguments(Struct, gc=False):
    """The arguments of all the tools that are understood."""

    command: str = ""
    workdir: str = ""
    file_path: str = ""
    path: str = ""
    offset: Count = 0
    limit: Count = 0
    view_range: list[int] = []
    pattern: str = ""
    include: str = ""
    content: str = ""
    file_text: str = ""
    old_string: str = ""
    new_string: str = ""
    old_str: str = ""
    new_str: str = ""
    prompt: str = ""
    description: str = ""
    name: str = ""
    job_id: str = ""
    text: str = ""
    submit: bool = True
    terminal: str = field(default="", name="sessionId")
    cwd: str = ""


RECORD = Decoder(DshRecord)
DATA = Decoder(DshEventData)
REQUEST = Decoder(RequestData)
MESSAGE = Decoder(DshMessage)
HOOK_RUN = Decoder(HookRun)
ARGUMENTS = Decoder(DshArguments)
