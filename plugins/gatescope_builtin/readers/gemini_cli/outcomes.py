"""How a call ended. A command that fails has the status `success` too: only its text tells."""

import re

from gatescope.api import OpenCalls, Outcome, Result

from .records import ChatCall, parts_of
from .tools import KINDS

ENDED = ("success", "error", "cancelled")

_WRAPPING = re.compile(r"\A<untrusted_context[^>\n]*>\n|\n</untrusted_context>")
_FOOTER = re.compile(
    r"^(?:Exit Code: (?P<code>.*)\n)?(?:Signal: (?P<signal>.*)\n)?(?:Background PIDs: .*\n)?Process Group PGID: .*",
    re.MULTILINE,
)
_STATED = re.compile(r"^(?:Exit Code: (?P<code>.*)|Signal: (?P<signal>.*))", re.MULTILINE)
_CODE = re.compile(r"-?\d{1,10}")
_NEVER_RAN = re.compile(
    r"Tool execution (?:blocked|denied|for .{0,100} (?:denied|requires))|Tool \"|Command rejected|params "
    r"|\[Operation Cancelled\] Reason: User (?:denied|did not allow)"
)


def results(calls: OpenCalls, call: str, logged: ChatCall) -> list[Result]:
    """The results of a logged call, from its status and its text."""
    parts = parts_of(logged.result)
    response = next((part.function_response.response for part in parts if part.function_response), None)
    text = str(response.error or response.output or "") if response else "".join(part.text for part in parts)
    text = _WRAPPING.sub("", text)
    if logged.status != "success" or (response and response.error):
        cut_short = Outcome.UNKNOWN if logged.status == "cancelled" else Outcome.FAILED
        return calls.end(
            call, Outcome.REFUSED if _NEVER_RAN.match(text) else cut_short, text, agent=logged.agent_id
        )
    if KINDS.get(logged.name) != "shell":
        return calls.end(call, Outcome.PASSED, text, agent=logged.agent_id)
    if text.startswith(("Command moved to background", "Command is running in background")):
        return calls.end(call, Outcome.RUNNING, "")
    if text.startswith("Command was automatically cancelled"):
        return calls.end(call, Outcome.FAILED, text)
    return _command_ended(calls, call, text)


def _command_ended(calls: OpenCalls, call: str, text: str) -> list[Result]:
    """Exit code 0 goes unsaid, so it is only inferred where the text is the tool's own and whole."""
    footer = [*_FOOTER.finditer(text)][-1:]
    stated = footer or [*_STATED.finditer(text)]
    output = (text[: footer[0].start()] if footer else text).removeprefix("Output: ")
    if any(found["signal"] not in (None, "(none)") for found in stated):
        return calls.end(call, Outcome.FAILED, output)
    if codes := [found["code"].strip() for found in stated if found["code"]]:
        return calls.exited(call, int(codes[-1]) if _CODE.fullmatch(codes[-1]) else None, output)
    is_whole = footer or (text.startswith("Output: ") and "truncated" not in text[-200:].lower())
    return calls.exited(call, 0 if is_whole else None, output)
