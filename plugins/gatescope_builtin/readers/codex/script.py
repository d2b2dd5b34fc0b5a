"""The `exec` tool takes JavaScript, in which the model calls its other tools."""

import json
import re
from collections.abc import Iterator

from gatescope.api import Keep, Outcome, Result, excerpt

from .outcomes import REFUSAL, command_result
from .records import Arguments

_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`"""
_TOKEN = re.compile(rf"(?P<string>{_STRING})|//[^\n]*|/\*.*?\*/|(?P<word>[\w$.]+)|(?P<mark>\S)", re.DOTALL)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_UNKNOWN_COMMAND = "$UNKNOWN"


def inner_calls(script: str) -> Iterator[tuple[str, Arguments]]:
    """The tools that a script calls, with those arguments that it spells out or keeps in a constant."""
    tokens = [token[0] for token in _TOKEN.finditer(script) if token.lastgroup]
    constants = {tokens[at - 1]: tokens[at + 1] for at in range(1, len(tokens) - 1) if tokens[at] == "="}

    def value(token: str) -> str:
        token = constants.get(token, token)
        quoted = len(token) > 1 and token[0] in "\"'`"
        return _ESCAPE.sub(_unescaped, token[1:-1]) if quoted else token if token.isdecimal() else ""

    for at, token in enumerate(tokens):
        if token.startswith("tools.") and tokens[at + 1 : at + 2] == ["("]:
            inside = _until_closed(tokens, at + 2)
            given = {
                key.strip("\"'"): value(following if mark == ":" else key)
                for key, mark, following in zip(inside, inside[1:], [*inside[2:], ""], strict=False)
            }
            yield (
                token.removeprefix("tools."),
                Arguments(
                    cmd=given.get("cmd") or given.get("command") or _UNKNOWN_COMMAND,
                    workdir=given.get("workdir"),
                    session_id=given.get("session_id", ""),
                    input=given.get("input") or (value(inside[0]) if inside else ""),
                ),
            )


def inner_results(calls: list[str], blocks: list[str]) -> list[tuple[Result, str]]:
    """A script sees each status, but the log holds only what it chose to print."""
    status, printed = (blocks[0] if blocks else ""), blocks[1:]
    if len(printed) == len(calls) and not status.startswith("Script failed"):
        found = [command_result(call, text) for call, text in zip(calls, printed, strict=True)]
        for result, _ in found:
            if result.outcome is Outcome.REFUSED:
                result.outcome = Outcome.UNKNOWN  # that was the command's output, not a refusal
        return found
    text = "\n".join(printed)
    refused = len(calls) == 1 and status.startswith("Script failed") and REFUSAL.search(text[:300])
    outcome = Outcome.REFUSED if refused else Outcome.UNKNOWN
    output = excerpt(text, Keep.OUTPUT) if len(calls) == 1 else ""
    return [(Result(id=call, outcome=outcome, output=output), "") for call in calls]


def _until_closed(tokens: list[str], start: int) -> list[str]:
    depth = 1
    for at in range(start, len(tokens)):
        depth += (tokens[at] == "(") - (tokens[at] == ")")
        if not depth or tokens[at].startswith("tools."):
            return tokens[start:at]
    return tokens[start:]


def _unescaped(escape: re.Match[str]) -> str:
    character = str(json.loads(f'"{escape[0]}"')) if escape[1] in "bfnrt" or len(escape[1]) > 1 else escape[1]
    return character.encode(errors="replace").decode()
