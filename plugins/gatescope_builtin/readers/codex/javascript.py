"""The calls that an `exec` script spells out. What it computes as it runs cannot be known from here."""

import json
import re
from collections.abc import Iterator

_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:String\.raw)?`(?:[^`\\]|\\.)*`"""
_TOKEN = re.compile(rf"(?P<string>{_STRING})|//[^\n]*|/\*.*?\*/|(?P<word>[\w$.]+)|(?P<mark>\S)", re.DOTALL)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)


def calls_in(script: str) -> Iterator[tuple[str, dict[str, str], bool]]:
    """Each tool, the arguments that are literals or constants, and whether it prints before the next call."""
    tokens = [token[0] for token in _TOKEN.finditer(script) if token.lastgroup]
    constants = {
        tokens[at - 1]: "" if tokens[at + 2 : at + 3] == ["+"] else tokens[at + 1]
        for at in range(1, len(tokens) - 1)
        if tokens[at] == "="
    }
    starts = [
        at for at, token in enumerate(tokens[:-1]) if token.startswith("tools.") and tokens[at + 1] == "("
    ]
    for at, end in zip(starts, [*starts[1:], len(tokens)], strict=False):
        given = _arguments(_until_closed(tokens[at + 2 : end]), constants)
        printed = tokens[max(0, at - 3) : at] == ["text", "(", "await"] or "text" in tokens[at:end]
        yield tokens[at].removeprefix("tools."), given, printed


def _arguments(tokens: list[str], constants: dict[str, str]) -> dict[str, str]:
    """An object's fields, or a lone argument as `input`. A value that is joined from parts is not known."""
    if tokens[:1] != ["{"]:
        tokens = ["{", "input", ":", *tokens, "}"]
    given = {}
    for at, key in enumerate(tokens[1:-1], 1):
        if tokens[at - 1] in ("{", ","):
            place = at + 2 if tokens[at + 1] == ":" else at
            if tokens[place + 1 : place + 2] in ([","], ["}"]) and (
                value := _value(tokens[place], constants)
            ):
                given[key.strip("\"'")] = value
    return given


def _value(token: str, constants: dict[str, str]) -> str:
    token = constants.get(token, token)
    if token.startswith("String.raw`"):
        return token[len("String.raw`") : -1]
    quoted = len(token) > 1 and token[0] in "\"'`"
    return _ESCAPE.sub(_unescaped, token[1:-1]) if quoted else token if token.isdecimal() else ""


def _until_closed(tokens: list[str]) -> list[str]:
    depth = 1
    for at, token in enumerate(tokens):
        depth += (token == "(") - (token == ")")
        if not depth:
            return tokens[:at]
    return tokens


def _unescaped(escape: re.Match[str]) -> str:
    character = str(json.loads(f'"{escape[0]}"')) if escape[1] in "bfnrt" or len(escape[1]) > 1 else escape[1]
    return character.encode(errors="replace").decode()
