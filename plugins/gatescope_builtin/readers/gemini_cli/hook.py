"""Gemini CLI's hooks."""

from typing import Any

from gatescope.api import HookProtocol, Match

_EVENTS = ("BeforeTool", "AfterTool", "BeforeAgent", "AfterAgent")


class GeminiHooks(HookProtocol):
    """Gemini CLI names its events otherwise than Claude Code, and counts its timeout in milliseconds."""

    settings_file = ".gemini/settings.json"
    before_call = "BeforeTool"
    at_stop = "AfterAgent"
    timeout = 30_000

    def recognise(self, payload: dict[str, Any]) -> Match:
        return Match.OWN if payload.get("hook_event_name") in _EVENTS else Match.NO

    def deny(self, reason: str) -> dict[str, Any]:
        return {"decision": "deny", "reason": reason}

    def remind(self, reason: str) -> dict[str, Any]:
        """Nothing reaches the model before a call unless it is denied, so the person is told."""
        return self.warn(reason)

    def send_back(self, reason: str) -> dict[str, Any]:
        """It is logged as a prompt. The tag tells it from one that a person typed."""
        return self.deny(f"<hook_context>{reason}</hook_context>")
