"""The fields of a chat's records that are read."""

from datetime import datetime
from typing import Any

from msgspec import Struct, field
from msgspec.json import Decoder

from gatescope.api import Count


class ToolResponse(Struct):
    output: Any = ""
    error: Any = ""


class FunctionResponse(Struct):
    response: ToolResponse = field(default_factory=ToolResponse)


class ChatPart(Struct, rename="camel"):
    text: str = ""
    thought: bool = False
    function_response: FunctionResponse | None = None
    inline_data: Any = None


Content = str | ChatPart | list[ChatPart | str] | None


def parts_of(content: Content) -> list[ChatPart]:
    """A message's content as a list of parts, however it was written."""
    listed = content if isinstance(content, list) else [content] if content else []
    return [ChatPart(part) if isinstance(part, str) else part for part in listed]


class ChatCall(Struct, rename="camel"):
    """A tool call, which holds its own result."""

    name: str = ""
    args: Any = None
    status: str = ""
    timestamp: datetime | None = None
    result: Content = None
    agent_id: str = ""


class ChatTokens(Struct):
    """The cached tokens are part of `input`."""

    input: Count = 0
    output: Count = 0
    cached: Count = 0
    thoughts: Count = 0
    tool: Count = 0


class ChatMessage(Struct, rename="camel"):
    id: str = ""
    type: str = ""
    timestamp: datetime | None = None
    content: Content = None
    display_content: Content = None
    model: str = ""
    tokens: ChatTokens | None = None
    tool_calls: list[ChatCall] = []


class ChatUpdate(Struct):
    """A later change to the chat's summary or to its list of messages."""

    summary: str = ""
    messages: list[ChatMessage] = []


class ChatRecord(ChatMessage, rename="camel"):
    """A message, the header, or a change to either."""

    session_id: str = ""
    kind: str = ""
    summary: str = ""
    directories: list[str] = []
    update: ChatUpdate | None = field(name="$set", default=None)
    rewind: str = field(name="$rewindTo", default="")
    patch: Any = field(name="$patch", default=None)


RECORD = Decoder(ChatRecord)
