"""How a command or patch ended, by Codex's own record or else by the text that it gave the model."""

import json
import re
from typing import Any

from gatescope.api import Outcome, Result, exited, stated_result

from .records import CompletedItem

_EXITED = re.compile(r"^(?:Process exited with code|Exit code:) (-?\d{1,10})$", re.MULTILINE)
_RUNNING = re.compile(r"^Process running with session ID (\d+)$", re.MULTILINE)
_BODY = re.compile(r"^Output:$\n?", re.MULTILINE)
REFUSAL = re.compile(r"reject(?:ed| command)|denied|blocked by|not allowed", re.IGNORECASE)
_NOT_SERVED = re.compile(r"user (?:rejected|cancelled) MCP|[^\n]{0,40}blocked by \w+ hook", re.IGNORECASE)
NEVER_CALLED = ("failed to parse function arguments", "unsupported call", "unsupported custom tool call")


def as_object(text: str) -> dict[str, Any]:
    """Several outputs are JSON on success and plain text on failure."""
    try:
        value = json.loads(text) if text.lstrip().startswith("{") else {}
    except ValueError:
        return {}
    return dict(value)


def item_result(call: str, item: CompletedItem) -> Result:
    """The result that a completed item records. One that never began is REFUSED."""
    if item.changes:  # one that failed may have been applied in part
        passed = item.status == "completed"
        result = Result(id=call, outcome=Outcome.PASSED if passed else Outcome.UNKNOWN)
    else:
        # Codex gives -1 to a process that it ended itself.
        code = item.exit_code if item.exit_code != -1 else None
        result = exited(call, code, item.aggregated_output or "")
    never_began = (
        not item.changes and item.status == "failed" and item.exit_code is None and not item.process_id
    )
    if item.status == "declined" or never_began:
        result.outcome, result.exit_code = Outcome.REFUSED, None
    return result


def command_result(call: str, text: str) -> tuple[Result, str]:
    """The result, and the id of the process if it is still running."""
    body, code, process = text, None, ""
    if wrapped := as_object(text):
        body = str(wrapped.get("output", text))
        code = (wrapped.get("metadata") or wrapped).get("exit_code")
        process = str(wrapped.get("session_id") or "")
    elif start := _BODY.search(text):
        # Only the header speaks of the process. The command's own output could say anything.
        header, body = text[: start.start()], text[start.end() :]
        if codes := _EXITED.findall(header):
            code = int(codes[-1])
        process = "".join(_RUNNING.findall(header)[-1:])
    elif stated := _EXITED.match(text):
        code = int(stated[1])
    if isinstance(code, int):
        return exited(call, code, body), ""
    refused = body is text and REFUSAL.search(text[:300])
    outcome = Outcome.RUNNING if process else Outcome.REFUSED if refused else Outcome.UNKNOWN
    return Result(id=call, outcome=outcome, output=body, size=len(body)), process


def patch_result(call: str, text: str) -> Result:
    """A patch's result, from the text that the model was given."""
    result, _ = command_result(call, text)
    if result.outcome is Outcome.UNKNOWN and text.startswith("Success"):
        result.outcome = Outcome.PASSED
    elif "verification failed" in text[:200]:
        result.outcome = Outcome.FAILED
    return result


def served_result(call: str, text: str) -> Result:
    """The result of the command inside an MCP call."""
    result = stated_result(f"{call}#shell", answer := after_header(text))
    if _NOT_SERVED.search(answer[:200]) and result.exit_code is None:
        result.outcome = Outcome.REFUSED
    return result


def after_header(text: str) -> str:
    """An output without the lines that Codex puts above it."""
    return text.partition("Output:\n")[2] if text.startswith("Wall time") else text
