"""From an agent's hook payload to the JSON that it expects back. Silence means no objection, and nothing to judge."""

import json
from pathlib import Path
from typing import NamedTuple

from msgspec.json import Decoder

from gatescope.base.lru import LruCache
from gatescope.base.messages import Message, Problem, default_language
from gatescope.base.phrases.chat import Chat
from gatescope.base.phrases.guard import Guarding
from gatescope.base.redaction import masked
from gatescope.plugin_host.component import Match
from gatescope.plugin_host.registry import blaming
from gatescope.sessions.events.excerpts import Keep, excerpt
from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import PlanMode
from gatescope.sessions.guard.from_log import LoggedSession
from gatescope.sessions.guard.line import deciding
from gatescope.sessions.guard.live import MOST_SESSIONS, Guard
from gatescope.sessions.guard.records import actions_of
from gatescope.sessions.guard.send_back import send_back, times_sent_back
from gatescope.sessions.guard.told import is_first
from gatescope.sessions.logs import lenient
from gatescope.sessions.logs.contracts import LogReader
from gatescope.sessions.logs.hooks import HookEvent, HookProtocol, Json
from gatescope.sessions.logs.recognition import surest
from gatescope.tools.tool import describe_fault

_OBJECT = Decoder(Json)
_SESSIONS = LruCache[LoggedSession](MOST_SESSIONS)


class HookOptions(NamedTuple):
    """The flags of `gatescope hook`."""

    mode: str = "enforce"
    """`off`, `remind` or `enforce`."""
    on_review: bool = False
    line: bool = True


def answer(payload: bytes, options: HookOptions) -> bytes:
    """The hook's standard output. A fault lets the agent go on, and tells the person so."""
    try:
        reader, protocol, event = _understand(payload)
    except (ValueError, RecursionError) as error:
        problem = error.message if isinstance(error, Problem) else Guarding.PAYLOAD_INVALID()
        return _encoded({"systemMessage": _said([Guarding.UNGUARDED(problem=problem)])})
    try:
        objections, line, warning = _judge(reader, event, options)
    except Exception as error:
        objections, line, warning = [], None, Guarding.UNGUARDED(problem=describe_fault(error))
    enforce = options.mode == "enforce"
    say = protocol.send_back if event.kind == "stop" else protocol.deny if enforce else protocol.remind
    try:
        with blaming(reader):
            reply = say(_said(objections)) if objections else {}
            if told := [*filter(None, [line]), *([warning] if warning and _is_news(event, warning) else [])]:
                reply |= protocol.warn(_said(told))
            return _encoded(reply)
    except Problem as problem:
        return _encoded({"systemMessage": _said([Guarding.UNGUARDED(problem=problem.message)])})


def _understand(text: bytes) -> tuple[LogReader, HookProtocol, HookEvent]:
    payload, _dropped = lenient.decode(text, _OBJECT)
    readers = surest(lambda reader: reader.hooks.recognise(payload) if reader.hooks else Match.NO)
    if len(readers) > 1:
        raise Problem(Guarding.PAYLOAD_AMBIGUOUS(names=", ".join(reader.name for reader in readers)))
    if not (readers and (protocol := readers[0].hooks)):
        raise Problem(Guarding.PAYLOAD_INVALID())
    with blaming(readers[0]):
        return readers[0], protocol, protocol.event(payload)


def _judge(
    reader: LogReader, event: HookEvent, options: HookOptions
) -> tuple[list[Message], Message | None, Message | None]:
    """What to tell the model; and for the person, the turn's verdict and any warning."""
    path = Path(event.cwd, Path(event.log).expanduser()) if event.log else None
    session = _SESSIONS.get(
        (event.session, path), lambda: LoggedSession(event.session, path, resolve(event.cwd))
    )
    guard, objections, line = session.guard(), list[Message](), None
    is_guarded, enforce = options.mode != "off", options.mode == "enforce"
    if event.kind == "call":
        objections = _before(guard, reader, event, enforce) if is_guarded else []
        if objections and session.awaited:  # only an objection is worth a wait
            objections = _before(session.settled_guard(), reader, event, enforce)
        session.awaited = "" if objections and enforce else event.call_id
    elif event.kind == "stop":
        guard = session.settled_guard()
        objections = _at_stop(guard, event, options.on_review) if is_guarded else []
        line = _line(guard, event) if options.line else None
    unread = session.problem
    return objections, line, Guarding.PARTLY_GUARDED(problem=unread) if unread else guard.warning


def _line(guard: Guard, event: HookEvent) -> Message | None:
    """A fault of the model has no evidence. It is told once, and not at every stop."""
    findings = deciding(guard.ending(excerpt(event.last_words, Keep.SPEECH)), guard.book)
    findings = [each for each in findings if each.evidence] or deciding(guard.open_work(), guard.book)
    return Chat.LINE(verdict=findings[0].verdict, reason=findings[0].reason) if findings else None


def _before(guard: Guard, reader: LogReader, event: HookEvent, enforce: bool) -> list[Message]:
    if event.planning is False:
        guard.follow({"": [PlanMode(active=False)]})  # the log may not show the approval yet
    return guard.before(actions_of(reader, event.call, event.window) if event.call else [], enforce=enforce)


def _at_stop(guard: Guard, event: HookEvent, on_review: bool) -> list[Message]:
    if event.sent_back and not times_sent_back(guard):
        return []  # another hook is holding the turn, or our own count is lost: either way, no loop
    return send_back(guard, excerpt(event.last_words, Keep.SPEECH), on_review=on_review).messages


def _is_news(event: HookEvent, warning: Message) -> bool:
    try:
        return is_first(event.session, warning.code)
    except (OSError, Problem):
        return True  # the warning may be about that very folder


def _said(messages: list[Message]) -> str:
    return "\n".join(message.text(default_language()) for message in messages)


def _encoded(reply: Json) -> bytes:
    return json.dumps(masked(reply)).encode() + b"\n" if reply else b""
