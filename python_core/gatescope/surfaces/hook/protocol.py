"""From an agent's hook payload to the JSON that it expects back. Silence means no objection."""

import json
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from gatescope.base.folders import writable_state
from gatescope.base.lru import LruCache
from gatescope.base.messages import Message, Problem, default_language
from gatescope.base.phrases.guard import Guarding
from gatescope.base.redaction import masked
from gatescope.sessions.events.excerpts import Keep, digest, excerpt
from gatescope.sessions.events.patches import patch_changes
from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import AnyAction, PlanMode
from gatescope.sessions.guard.from_log import LoggedSession
from gatescope.sessions.guard.live import MOST_SESSIONS, Guard
from gatescope.sessions.guard.records import actions_in, reader_named
from gatescope.sessions.logs import lenient
from gatescope.tools.tool import describe_fault

Reply = dict[str, Any]


class HookPayload(msgspec.Struct):
    hook_event_name: str
    session_id: str
    cwd: str = ""
    transcript_path: str = ""
    permission_mode: str = ""
    agent_id: str = ""
    """The subagent that makes the call, if any."""
    tool_use_id: str = ""
    tool_name: str = ""
    tool_input: dict[str, Any] = {}
    stop_hook_active: bool | None = None
    last_assistant_message: str = ""


_PAYLOAD = msgspec.json.Decoder(HookPayload)
_TRANSCRIPTS = LruCache[LoggedSession](MOST_SESSIONS)


def answer(request: bytes) -> bytes:
    """`request` is the mode, a newline and the payload."""
    mode, _, text = request.partition(b"\n")
    try:
        payload, _dropped = lenient.decode(text, _PAYLOAD)
    except (ValueError, RecursionError):
        return _encoded({"systemMessage": _said([Guarding.UNGUARDED(problem=Guarding.PAYLOAD_INVALID())])})
    try:
        reply, warning = _judge(payload, enforce=mode == b"enforce")
    except Exception as error:
        reply, warning = {}, Guarding.UNGUARDED(problem=describe_fault(error))
    if warning and _is_first(payload, warning.code, if_unknown=True):
        reply["systemMessage"] = _said([warning])
    return _encoded(reply)


def _judge(payload: HookPayload, *, enforce: bool) -> tuple[Reply, Message | None]:
    session_id, cwd = payload.session_id, resolve(payload.cwd)
    path = Path(payload.cwd, Path(payload.transcript_path).expanduser()) if payload.transcript_path else None
    transcript = _TRANSCRIPTS.get((session_id, path), lambda: LoggedSession(session_id, path, cwd))
    guard, reply = transcript.guard(), Reply()
    if payload.hook_event_name == "PreToolUse":
        reply = _before(guard, payload, enforce)
        if reply and transcript.awaited:  # only an objection is worth a wait
            reply = _before(transcript.settled_guard(), payload, enforce)
        transcript.awaited = "" if reply and enforce else payload.tool_use_id
    elif payload.hook_event_name == "Stop" and not payload.stop_hook_active:
        reply = _at_stop(transcript.settled_guard(), payload)
    unread = transcript.problem
    return reply, Guarding.PARTLY_GUARDED(problem=unread) if unread else guard.warning


def _before(guard: Guard, payload: HookPayload, enforce: bool) -> Reply:
    if payload.permission_mode not in ("", "plan"):
        guard.follow({"": [PlanMode(active=False)]})  # the log may not show the approval yet
    call = [replace(action, window=payload.agent_id) for action in _actions(payload)]
    if not (objections := _said(guard.before(call, enforce=enforce))):
        return {}
    # Never "allow", which would skip the person's own permission prompt.
    denial = {"permissionDecision": "deny", "permissionDecisionReason": objections}
    decision = denial if enforce else {"additionalContext": objections}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}}


def _at_stop(guard: Guard, payload: HookPayload) -> Reply:
    if not (objections := guard.at_stop(0, excerpt(payload.last_assistant_message, Keep.SPEECH))):
        return {}
    if payload.stop_hook_active is None and not _is_first(payload, f"stop {guard.turn}", if_unknown=False):
        return {}  # this agent does not say whether it was sent back already
    return {"decision": "block", "reason": _said(objections)}


def _actions(payload: HookPayload) -> list[AnyAction]:
    """Codex words its payloads as Claude Code does, but for its patches."""
    if payload.tool_name == "apply_patch":
        return [*patch_changes(str(payload.tool_input.get("command")), resolve(payload.cwd), "apply_patch")]
    call = {"type": "tool_use", "id": "foreseen", "name": payload.tool_name, "input": payload.tool_input}
    record = {"type": "assistant", "cwd": payload.cwd, "message": {"content": [call]}}
    return actions_in(reader_named("claude-code").parser(Path("hook.jsonl")), record)


def _is_first(payload: HookPayload, occasion: str, *, if_unknown: bool) -> bool:
    """Whether this is the session's first such occasion. A file remembers it, since processes come and go."""
    try:
        folder = writable_state("hooks", "told")
    except (OSError, Problem):
        return if_unknown
    try:
        (folder / digest(f"{payload.session_id} {occasion}")).touch(exist_ok=False)  # hooks run side by side
    except OSError as error:
        return if_unknown and not isinstance(error, FileExistsError)
    return True


def _said(messages: list[Message]) -> str:
    return "\n".join(message.text(default_language()) for message in messages)


def _encoded(reply: Reply) -> bytes:
    return json.dumps(masked(reply)).encode() + b"\n" if reply else b""
