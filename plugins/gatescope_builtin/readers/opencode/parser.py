"""Follows one session, message by message.

Ids are made of times and contents: a fork copies messages under new ids, and published logs have theirs redacted.
"""

from collections.abc import Iterator

from msgspec import field

from gatescope.api import (
    Compaction,
    Injection,
    Keep,
    Logged,
    LogParser,
    OpenCalls,
    Opened,
    Outcome,
    PlanMode,
    Prompt,
    Reply,
    Request,
    Sink,
    Stop,
    digest,
    excerpt,
    resolve,
)

from .calls import KINDS, results, tool_name
from .records import ENTRY, QUIET_PARTS, MessageInfo, MessagePart, SessionInfo


class MessageParser(LogParser, kw_only=True):
    """Turns a session's messages into events. Its fields are saved with the cursor."""

    calls: OpenCalls = field(default_factory=OpenCalls)
    time: float = 0.0
    response: float = 0.0
    """When the latest response was created."""
    told: set[str] = set()
    """What has been emitted since then. Those messages are read again while they may change."""
    opened: bool = False
    planning: bool = False

    def feed(self, line: bytes, out: Sink) -> None:
        entry = out.decode(line, ENTRY)
        if entry.session:
            return self._introduce(entry.session, out)
        if entry.revert:
            events = self._reverted(digest(str(entry.revert)))
        elif entry.info and entry.info.role in ("user", "assistant") and entry.info.time.created:
            self.time = entry.info.time.created / 1000
            events = (self._asked if entry.info.role == "user" else self._answered)(entry.info, entry.parts)
        else:
            return out.broken("MESSAGE")
        for event in events:
            event.time, event.window = event.time or self.time, self.thread.agent
            out.emit(event)
        for kind in {part.type for part in entry.parts} - QUIET_PARTS - {"text", "tool"}:
            out.unknown(kind)
        return None

    def _introduce(self, session: SessionInfo, out: Sink) -> None:
        thread = self.thread
        thread.id, thread.version, thread.cwd = session.id, session.version, resolve(session.directory)
        thread.title, self.cwd = excerpt(session.title, Keep.NOTE), self.cwd or thread.cwd
        if session.parent:
            thread.parent, thread.agent = session.parent, session.id
        if session.newer_tables:
            out.broken("TABLES")

    def _is_new(self, mark: str) -> bool:
        is_new = mark not in self.told
        self.told.add(mark)
        return is_new

    def _asked(self, info: MessageInfo, parts: list[MessagePart]) -> Iterator[Logged]:
        texts = [part for part in parts if part.type == "text" and not part.ignored]
        words = [part.text for part in texts if not part.synthetic]
        words += [
            f"/{part.command}" if part.command else part.prompt for part in parts if part.type == "subtask"
        ]
        if (words or any(part.type == "file" for part in parts)) and self._is_new(f"{self.time} prompt"):
            text = excerpt("\n".join(words), Keep.SPEECH)
            if self.thread.parent and not self.opened:
                self.opened = True
                yield Opened(agent_type=info.agent, prompt=text)
            yield Prompt(id=digest(f"{self.time} {text}"), text=text)
            if self.planning != (info.agent == "plan"):
                self.planning = not self.planning
                yield PlanMode(active=self.planning)
        for at, part in enumerate(texts):
            if part.synthetic and self._is_new(f"{self.time} note {at}"):
                yield Injection(kind="synthetic", size=len(part.text), text=part.text[: Keep.NOTE])

    def _answered(self, info: MessageInfo, parts: list[MessagePart]) -> Iterator[Logged]:
        if self.time != self.response:
            self.response, self.told = self.time, set()
        self.cwd = resolve(info.path.cwd) or self.cwd
        tools, compacts = (
            [part.tool for part in parts if part.type == "tool"],
            "compaction" in (info.mode, info.agent),
        )
        is_over = bool(info.time.completed or info.error) and self._is_new(f"{self.time} over")
        if is_over and (request := _request(info, tool_name(tools[0]) if tools else "")):
            request.purpose = "compaction" if compacts else "chat"
            yield request
        for at, part in enumerate(parts):
            if part.type == "tool" and part.state.status != "pending":
                yield from self._call(part, at)
            is_reply = part.type == "text" and part.text.strip() and not compacts
            if is_reply and (part.time.end or is_over) and self._is_new(f"{self.time} text {at}"):
                yield Reply(text=excerpt(part.text.strip(), Keep.SPEECH))
        ended = info.time.completed / 1000
        if is_over and info.error:
            yield Stop(time=ended, reason="interrupted" if "Abort" in info.error.name else "error")
        elif is_over and compacts:
            yield Compaction(time=ended)
        elif is_over and not tools and info.finish != "tool-calls":
            yield Stop(time=ended)

    def _call(self, part: MessagePart, at: int) -> Iterator[Logged]:
        state = part.state
        call = digest(f"{self.time} {at} {part.tool} {part.call}")
        if self._is_new(call):
            yield from self.calls.begin(
                call, tool_name(part.tool), KINDS.get(part.tool), state.input, self.cwd
            )
        if state.status in ("completed", "error") and self._is_new(f"{call} ended"):
            for result in results(self.calls, call, part):
                result.time = state.time.end / 1000
                yield result

    def _reverted(self, call: str) -> Iterator[Logged]:
        """/undo put files back as they were, so what was checked before is no longer what is there."""
        if self._is_new(call):
            for action in self.calls.begin(call, "revert", None, {}, self.cwd):
                action.inner = True
                yield action
            yield from self.calls.end(call, Outcome.PASSED, "")
            yield Stop(reason="interrupted")


def _request(info: MessageInfo, tool: str) -> Request | None:
    tokens = info.tokens
    counts = tokens.input, tokens.generated, tokens.cache.read, tokens.cache.write
    if not any(counts):
        return None
    return Request(
        id=digest(f"{info.time.created} {info.time.completed} {counts}"),
        model=info.model,
        input=tokens.input,
        output=tokens.generated,
        cache_read=tokens.cache.read,
        cache_write=tokens.cache.write,
        tool=tool,
    )
