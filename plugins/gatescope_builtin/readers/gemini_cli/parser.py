"""Follows one chat. A message is logged whole again whenever it changes, so only its news is emitted."""

import re
from collections.abc import Iterator

from msgspec import field

from gatescope.api import (
    Change,
    Command,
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

from .outcomes import ENDED, results
from .records import RECORD, ChatMessage, ChatRecord, ChatTokens, Content, parts_of
from .tools import KINDS, tool_name

_MESSAGES_REMEMBERED = 64
_COPYING_SECONDS = 30
_ADDED = re.compile(r"\s*<(session_context|hook_context|system_note|state_snapshot|loaded_context)>")
_NOT_TYPED = ("Please continue.", "System: ", "I ran the following shell command", "This is the Gemini CLI.")
_WORKSPACE = re.compile(r"Workspace Directories:\*\*\s+- (.+)|working in the directory: (.+)")
_PLAN_MODE = {"enter_plan_mode": True, "exit_plan_mode": False}


class ChatParser(LogParser, kw_only=True):
    """Turns a chat's records into events. Its fields are saved with the cursor."""

    folder: str
    """For a subagent's chat, it is named after the parent."""
    time: float = 0.0
    calls: OpenCalls = field(default_factory=OpenCalls)
    told: dict[str, list[str]] = {}
    """What has been emitted of each recent message."""
    prompt: str = ""
    """A digest of the latest."""
    compacted: float = 0.0
    """When a summary was logged. The messages that it keeps follow at once under new ids, and then an update."""

    def feed(self, line: bytes, out: Sink) -> None:
        record = out.decode(line, RECORD)
        if record.session_id and not record.type:
            return self._introduce(record)
        if not self.thread.id:
            return out.broken("HEADER")
        self.time = record.timestamp.timestamp() if record.timestamp else self.time
        for event in self._events(record, out):
            event.time, event.window = event.time or self.time, self.thread.agent
            out.emit(event)
        return None

    def _introduce(self, header: ChatRecord) -> None:
        thread = self.thread
        thread.id = thread.id or header.session_id
        thread.cwd = self.cwd = self.cwd or resolve(header.directories[0] if header.directories else "")
        thread.title = excerpt(header.summary, Keep.NOTE) or thread.title
        if header.kind == "subagent" and self.folder != "chats":
            thread.parent, thread.agent = self.folder, thread.id

    def _events(self, record: ChatRecord, out: Sink) -> Iterator[Logged]:
        if not record.type or record.model or self.time > self.compacted + _COPYING_SECONDS:
            self.compacted = 0
        if self.compacted:
            return
        if record.update:
            self.thread.title = excerpt(record.update.summary, Keep.NOTE) or self.thread.title
            for message in record.update.messages:  # the history, which was logged before, and its context
                if message.type == "user" and _ADDED.match(_text(message.content)):
                    yield from self._asked(message)
        elif record.rewind:
            yield from self._rewound(record.rewind)
        elif record.type == "user":
            yield from self._asked(record)
            self.compacted = self.time if _text(record.content).startswith("<state_snapshot>") else 0
        elif record.type == "gemini" or record.tool_calls or record.tokens:  # no call is lost to an odd label
            yield from self._answered(record, out)
        elif record.type == "error" or _text(record.content) == "Request cancelled.":
            if self._is_new(record, "stop"):
                yield Stop(reason="error" if record.type == "error" else "interrupted")
        elif record.type not in ("info", "warning") and not record.patch:
            out.unknown(record.type)

    def _is_new(self, message: ChatMessage, mark: str) -> bool:
        marks = self.told.setdefault(_key(message), [])
        if len(self.told) > _MESSAGES_REMEMBERED:
            del self.told[next(iter(self.told))]
        if is_new := mark not in marks:
            marks.append(mark)
        return is_new

    def _asked(self, message: ChatMessage) -> Iterator[Logged]:
        parts = parts_of(message.content)
        if any(part.function_response for part in parts) or not self._is_new(message, "asked"):
            return
        typed = [part for part in parts if not (_ADDED.match(part.text) or part.text.startswith(_NOT_TYPED))]
        text, shown = _text([*typed]), _text(message.display_content)
        # A hook's objection is logged as a prompt, and shown as the one that it objects to.
        is_objection = shown and digest(shown) == self.prompt and not text.startswith(shown)
        if (text or any(part.inline_data for part in typed)) and not is_objection:
            text = excerpt(shown or text, Keep.SPEECH)
            if self.thread.parent and not self.prompt:
                yield Opened(prompt=text)
            self.prompt = digest(text)
            yield Prompt(id=digest(_key(message)), text=text)
        for part in parts:
            if not self.cwd and part not in typed and (named := _WORKSPACE.search(part.text)):
                self.thread.cwd = self.cwd = resolve((named[1] or named[2]).strip())
            if added := _ADDED.match(part.text):
                note = Injection(kind=added[1], size=len(part.text), text=part.text[: Keep.NOTE])
                yield Compaction() if added[1] == "state_snapshot" else note

    def _answered(self, message: ChatMessage, out: Sink) -> Iterator[Logged]:
        if message.tokens and self._is_new(message, "tokens"):
            yield _request(message, message.tokens, out)
        text = _text(message.content)
        is_written = (
            message.model or message.tokens or isinstance(message.content, str)
        )  # else the harness made it up
        replied = bool(text and is_written) and self._is_new(message, "text")
        if replied:
            yield Reply(text=excerpt(text, Keep.SPEECH))
        for at, logged in enumerate(message.tool_calls):
            call = f"{digest(_key(message))}:{at}"
            if self._is_new(message, f"call {at}"):
                kind = "spawn" if logged.agent_id else KINDS.get(logged.name)
                for action in self.calls.begin(call, tool_name(logged.name), kind, logged.args, self.cwd):
                    if isinstance(action, Change | Command):
                        self._is_new(message, "worked")
                    yield action
                if (
                    at == 0
                    and message.tokens
                    and not out.amend(digest(_key(message)), 0, tool_name(logged.name))
                ):
                    yield _request(message, message.tokens, out)
            if logged.status in ENDED and self._is_new(message, f"result {at}"):
                for result in results(self.calls, call, logged):
                    result.time = logged.timestamp.timestamp() if logged.timestamp else 0
                    yield result
                if logged.status == "success" and logged.name in _PLAN_MODE:
                    yield PlanMode(active=_PLAN_MODE[logged.name])
        if replied and not message.tool_calls:  # no record ends a turn, so a call may yet carry this one on
            yield Stop()

    def _rewound(self, target: str) -> Iterator[Logged]:
        """The person may have had the files put back too, which the log does not say."""
        ids = [key.partition(" ")[0] for key in self.told]
        dropped = list(self.told.values())[ids.index(target) :] if target in ids else [["worked"]]
        if any("worked" in marks for marks in dropped):
            call = digest(f"rewind {target}")
            for action in self.calls.begin(call, "rewind", None, {}, self.cwd):
                action.inner = True
                yield action
            yield from self.calls.end(call, Outcome.PASSED, "")


def _key(message: ChatMessage) -> str:
    """With the time, since published logs may have their ids redacted."""
    return f"{message.id} {message.timestamp}"


def _text(content: Content) -> str:
    return "\n".join(part.text for part in parts_of(content) if part.text and not part.thought).strip()


def _request(message: ChatMessage, tokens: ChatTokens, out: Sink) -> Request:
    if tokens.cached > tokens.input:
        out.broken("CACHED")
    return Request(
        id=digest(_key(message)),
        model=message.model,
        input=max(0, tokens.input - tokens.cached) + tokens.tool,
        output=tokens.output + tokens.thoughts,
        cache_read=tokens.cached,
        tool=tool_name(message.tool_calls[0].name) if message.tool_calls else "",
    )
