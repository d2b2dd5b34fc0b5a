"""The fields of OpenCode's records that are read."""

from typing import Any

from msgspec import Struct, field
from msgspec.json import Decoder

from gatescope.api import Count

QUIET_PARTS = {
    "agent",
    "compaction",
    "file",
    "patch",
    "reasoning",
    "retry",
    "snapshot",
    "step-finish",
    "step-start",
    "subtask",
}


class SessionInfo(Struct):
    id: str = ""
    parent: str | None = field(name="parentID", default=None)
    directory: str = ""
    title: str = ""
    version: str = ""
    newer_tables: bool = False
    """Added by the source: its messages are in a table that is not read."""


class Times(Struct):
    """Milliseconds since 1970."""

    created: float = 0
    completed: float = 0
    end: float = 0


class CacheTokens(Struct):
    read: Count = 0
    write: Count = 0


class MessageTokens(Struct):
    total: Count = 0
    input: Count = 0
    output: Count = 0
    reasoning: Count = 0
    cache: CacheTokens = field(default_factory=CacheTokens)

    @property
    def generated(self) -> int:
        """Older releases count reasoning inside `output`, and newer ones beside it. The total shows which."""
        parts = self.input + self.output + self.reasoning + self.cache.read + self.cache.write
        return self.output + (self.reasoning if self.total >= parts else 0)


class MessageError(Struct):
    name: str = ""


class Folders(Struct):
    cwd: str = ""


class MessageInfo(Struct):
    """A message without its parts."""

    role: str = ""
    time: Times = field(default_factory=Times)
    model: str = field(name="modelID", default="")
    path: Folders = field(default_factory=Folders)
    tokens: MessageTokens = field(default_factory=MessageTokens)
    finish: str = ""
    mode: str = ""
    agent: str = ""
    error: MessageError | None = None


class ToolFacts(Struct):
    """What a tool records beside its output, such as a command's exit code."""

    exit: int | None = None
    session: Any = field(name="sessionId", default="")
    background: Any = False


class ToolState(Struct):
    """How far a call has come, with its input and its output."""

    status: str = "pending"
    input: Any = None
    output: str = ""
    error: str = ""
    metadata: ToolFacts = field(default_factory=ToolFacts)
    time: Times = field(default_factory=Times)


class MessagePart(Struct):
    """A text, a tool call or any other piece of a message."""

    type: str = ""
    text: str = ""
    synthetic: bool = False
    ignored: bool = False
    time: Times = field(default_factory=Times)
    prompt: str = ""
    command: str = ""
    tool: str = ""
    call: str = field(name="callID", default="")
    state: ToolState = field(default_factory=ToolState)


class SourceEntry(Struct):
    """What the sources give the parser: the session, then each message with its parts, then any revert."""

    session: SessionInfo | None = None
    info: MessageInfo | None = None
    parts: list[MessagePart] = []
    revert: Any = None


ENTRY = Decoder(SourceEntry)
