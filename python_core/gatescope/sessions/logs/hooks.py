"""What a plugin implements so that the live guard can run as its agent's hook."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Literal

import msgspec
from msgspec import Struct
from msgspec.json import Decoder

from gatescope.base.messages import Message
from gatescope.plugin_host.component import Match
from gatescope.sessions.logs import lenient

Json = dict[str, Any]


class PendingCall(Struct):
    """A call that an agent is about to make, in the agent's own words."""

    tool: str
    arguments: Any
    cwd: str


class HookEvent(Struct, kw_only=True):
    """What an agent's hook is being asked."""

    kind: Literal["call", "stop", "other"]
    session: str
    """The `Thread.id` of the session."""
    cwd: str = ""
    log: str = ""
    """The file that holds the session's log."""
    call: PendingCall | None = None
    call_id: str = ""
    """The id that the call's events will have, if known. An objection waits briefly for the last call's result."""
    window: str = ""
    """The subagent that makes the call, if any."""
    planning: bool | None = None
    """Whether the agent is in its own plan mode."""
    sent_back: bool | None = None
    """Whether a hook has refused this stop already. If the agent does not say, it is refused once a turn."""
    last_words: str = ""
    """The reply on which the agent stops, which may not be in the log yet."""


class _Payload(Struct):
    hook_event_name: str
    session_id: str
    cwd: str = ""
    transcript_path: str = ""
    permission_mode: str = ""
    agent_id: str = ""
    tool_use_id: str = ""
    tool_name: str = ""
    tool_input: Json = {}
    stop_hook_active: bool | None = None
    last_assistant_message: str = ""


_PAYLOAD = Decoder(_Payload)


class HookProtocol(ABC):
    """How an agent calls a hook: JSON on standard input, and JSON back.

    The defaults are the wording that Claude Code introduced and others follow. Override what differs.
    """

    settings_file: ClassVar[str]
    """Where the agent's hooks are set up."""
    advice: ClassVar[Message | None] = None
    """What else a person must do before the hook runs."""
    before_call: ClassVar[str] = "PreToolUse"
    at_stop: ClassVar[str] = "Stop"
    timeout: ClassVar[int] = 30
    """How long the agent should wait, in its own unit."""

    @abstractmethod
    def recognise(self, payload: Json) -> Match:
        """Say whether your agent sent this. The surest protocol answers."""

    def event(self, payload: Json) -> HookEvent:
        """Raises ValueError for what is no payload."""
        given, _dropped = lenient.decode(msgspec.json.encode(payload), _PAYLOAD)
        kinds: dict[str, Literal["call", "stop"]] = {self.before_call: "call", self.at_stop: "stop"}
        return HookEvent(
            kind=kinds.get(given.hook_event_name, "other"),
            session=given.session_id,
            cwd=given.cwd,
            log=given.transcript_path,
            call=PendingCall(given.tool_name, given.tool_input, given.cwd),
            call_id=given.tool_use_id,
            window=given.agent_id,
            planning=given.permission_mode == "plan" if given.permission_mode else None,
            sent_back=given.stop_hook_active,
            last_words=given.last_assistant_message,
        )

    def settings(self, command: str) -> Json:
        """What `gatescope hook --install` prints."""
        hook = {"type": "command", "command": command, "timeout": self.timeout}
        return {
            "hooks": {
                self.before_call: [{"matcher": "*", "hooks": [hook]}],
                self.at_stop: [{"hooks": [hook]}],
            }
        }

    def deny(self, reason: str) -> Json:
        """Stop the call. There is no `allow`, which would skip the person's own permission prompt."""
        return self._about_call(permissionDecision="deny", permissionDecisionReason=reason)

    def remind(self, reason: str) -> Json:
        """Let the call run, and tell the model."""
        return self._about_call(additionalContext=reason)

    def send_back(self, reason: str) -> Json:
        """Refuse the stop."""
        return {"decision": "block", "reason": reason}

    def warn(self, text: str) -> Json:
        """Tell the person. It is merged into any other answer."""
        return {"systemMessage": text}

    def _about_call(self, **answer: str) -> Json:
        return {"hookSpecificOutput": {"hookEventName": self.before_call, **answer}}
