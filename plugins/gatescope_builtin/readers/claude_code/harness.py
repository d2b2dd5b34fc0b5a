"""Attachments and system records: hooks, injected context and plan mode."""

import re

from gatescope.api import Hook, Injection, Keep, Logged, Outcome, PlanMode, excerpt

from .records import Attachment, ClaudeRecord

_HOOK_OUTCOMES = {
    "hook_success": Outcome.PASSED,
    "hook_blocking_error": Outcome.REFUSED,
    "hook_stopped_continuation": Outcome.REFUSED,
    "hook_non_blocking_error": Outcome.FAILED,
    "hook_error_during_execution": Outcome.FAILED,
    "hook_cancelled": Outcome.UNKNOWN,
}
_BLOCKING_EXIT_CODE = 2
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_HOOK_NOTICE = re.compile(r"([A-Z]\w+)(:\S+)? \[(.*)\] (completed successfully|failed with non-blocking)")


def attached(item: Attachment, raw_size: int) -> list[Logged]:
    """The events for an `attachment` record."""
    if outcome := _HOOK_OUTCOMES.get(item.type):
        if item.exit_code:
            outcome = Outcome.REFUSED if item.exit_code == _BLOCKING_EXIT_CODE else Outcome.FAILED
        hook = Hook(
            name=item.hook_name,
            trigger=item.hook_event,
            command=excerpt(item.command, Keep.NOTE),
            outcome=outcome,
            output=excerpt(item.stderr, Keep.NOTE),
        )
        # Only for these events does what a hook prints reach the model.
        heard = item.hook_event in ("SessionStart", "UserPromptSubmit") and outcome is Outcome.PASSED
        text = _text(item.content) or item.stdout
        return [hook, injection("hook", item.hook_name, text)] if heard and text else [hook]
    found = injection(item.type, item.filename or item.path or item.hook_name, _text(item.content))
    found.size = found.size or raw_size
    if item.type in ("plan_mode", "plan_mode_exit"):
        return [found, PlanMode(active=item.type == "plan_mode")]
    return [found]


def hooks_noted(record: ClaudeRecord) -> list[Logged]:
    """The runs of hooks that a `system` record reports."""
    if record.subtype == "stop_hook_summary":
        # The errors listed here are a Stop hook's reasons for blocking. A crash has an attachment of its own.
        outcome = Outcome.REFUSED if record.hook_errors else Outcome.PASSED
        return [
            Hook(name="Stop", trigger="Stop", command=excerpt(hook.command, Keep.NOTE), outcome=outcome)
            for hook in record.hook_infos
        ]
    if notice := _HOOK_NOTICE.match(_COLOUR.sub("", _text(record.content)[: Keep.OUTPUT])):
        outcome = Outcome.PASSED if notice[4].startswith("completed") else Outcome.FAILED
        return [
            Hook(name=notice[1] + (notice[2] or ""), trigger=notice[1], command=notice[3], outcome=outcome)
        ]
    return []


def injection(kind: str, source: str, text: str) -> Injection:
    return Injection(kind=kind, source=source, size=len(text), text=text[: Keep.NOTE])


def _text(content: object) -> str:
    if isinstance(content, list):
        return "\n".join(part for part in content if isinstance(part, str))
    return content if isinstance(content, str) else ""
