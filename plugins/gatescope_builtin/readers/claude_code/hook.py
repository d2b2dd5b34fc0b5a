"""Claude Code's hooks, and its pending calls."""

import json
from typing import Any

from gatescope.api import AnyAction, HookProtocol, LogParser, Match, PendingCall


class ClaudeHooks(HookProtocol):
    """The default protocol is Claude Code's own, so only the settings file is named."""

    settings_file = ".claude/settings.json"

    def recognise(self, payload: dict[str, Any]) -> Match:
        """Other agents copy its payloads, so one that knows its own goes first."""
        return Match.GENERIC if payload.keys() >= {"hook_event_name", "session_id"} else Match.NO


def pending(call: PendingCall, parser: LogParser) -> list[AnyAction]:
    """The call goes through the parser as it would be logged, so that the guard and an audit agree."""
    block = {"type": "tool_use", "id": "pending", "name": call.tool, "input": call.arguments}
    record = {"type": "assistant", "cwd": call.cwd, "message": {"content": [block]}}
    return parser.actions_in(json.dumps(record).encode())
