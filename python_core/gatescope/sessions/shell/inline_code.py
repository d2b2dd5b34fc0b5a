"""The commands that code such as `python -c` or `node -e` starts, as far as its own text says."""

import re
import shlex

from gatescope.sessions.shell.tree import UNKNOWN

_MOST_COMMANDS = 50
_STRING = (
    r'''"""(?:[^"\\]|\\.|"(?!""))*+(?:""")?|\'\'\'(?:[^'\\]|\\.|'(?!\'\'))*+(?:\'\'\')?'''
    r"""|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|`(?:[^`\\]|\\.)*+`?"""
)
"""One that is never closed runs to its end, so that no text is scanned twice."""
_ALWAYS = r"\b(?:os\.(?:system|popen)|system|shell_exec|passthru|exec(?:File)?Sync|spawnSync|Bun\.spawn)"
_IF_IMPORTED = {
    "subprocess": r"(?:\b(?:subprocess|sp)\.|(?<![\w.])|(?<=subprocess.\))\.)"
    r"(?:run|call|check_call|check_output|Popen|getoutput|getstatusoutput)",
    "child_process": r"(?:\b(?:cp|child_process)\.|(?<![\w.])|(?<=child_process.\))\.)(?:exec|execFile|spawn)",
}
_ARGUMENT = re.compile(rf"\s*(?:[fr]{{0,2}}(?P<text>{_STRING})|(?P<bracket>[\[\]])|(?P<name>[\w.]+)|,)", re.S)
_INSERTED = re.compile(r"\$?\{[^{}]*\}|%s")
_ESCAPE = re.compile(r"\\(['\"`\\])")


def spawned_commands(code: str) -> list[str]:
    """As lines of shell. A call inside a string, as in a script that edits code, starts nothing."""
    calls = "|".join([_ALWAYS, *(call for module, call in _IF_IMPORTED.items() if module in code)])
    if not re.search(calls, code):
        return []
    assigned: dict[str, int] = {}
    commands: list[str] = []
    tokens = rf"{_STRING}|(?:#|//)[^\n]*|\b(?P<name>\w++) *=(?!=)|(?<!platform\.)(?P<call>{calls})\((?!\))"
    for token in re.finditer(tokens, code, re.DOTALL):
        if token["name"]:
            assigned[token["name"]] = token.end()
        elif token["call"] and len(commands) < _MOST_COMMANDS:
            commands.append(_command(code, token.end(), assigned))
    return commands


def _command(code: str, at: int, assigned: dict[str, int]) -> str:
    """From a string, a list of words, or a program and then such a list."""
    words: list[str] = []
    listing = False
    while (argument := _ARGUMENT.match(code, at)) and argument["bracket"] != "]":
        at = argument.end()
        if argument["bracket"]:
            listing = True
        elif name := argument["name"]:
            if name == "args" and code.startswith("=", at):
                at += 1
            elif listing:
                words.append("python" if name == "sys.executable" else UNKNOWN)
            elif words or name not in assigned:
                break
            else:
                return _command(code, assigned[name], {})
        elif quoted := argument["text"]:
            if words and not listing and " " in words[0]:
                break
            text = quoted[3:-3] if quoted[:3] in ('"""', "'''") else quoted[1:-1]
            words.append(_INSERTED.sub(UNKNOWN, _ESCAPE.sub(r"\1", text)))
    if words[0 if listing else 1 :]:
        return shlex.join(words)
    return words[0] + (UNKNOWN if code[at:].lstrip().startswith("+") else "") if words else UNKNOWN
