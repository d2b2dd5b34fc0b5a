"""How a command ended, by the marks that each of DSH's shells puts after its output."""

import re
import shlex
from itertools import groupby, takewhile

from gatescope.api import GAP, Outcome, Result, exited, resolve

BACKGROUND = re.compile(
    r"\Astarted background job (\S+)|^\[still running .* background job ([^\s\]]+)\]", re.M
)

_RESET = re.compile(r"\nThe persistent \w+ shell was reset;[^\n]*\Z")
_EXITED = re.compile(r"\[(?:exit code:|Command finished with exit code|shell exited: code) (-?\d{1,10})\]")
_CUT_SHORT = ("[timed out after", "[killed by signal", "[stopped:", "[Command timed out", "[shell killed by")
_ABOUT_THE_END = re.compile(
    r"\b(?:exit(?:ed)?|signal|killed|timed out|timeout|status|aborted)\b", re.IGNORECASE
)
_CLIPPED = re.compile(r"<response clipped><NOTE>.*?</NOTE>\n?|\(Omitted \d+ bytes\..*\)")
_SEPARATORS = (";", "&&", "\n")


def shell_result(call: str, text: str, *, states_success: bool) -> Result:
    """A failing command is no tool error. The one-shot shell marks only a failure, the persistent one any end."""
    lines = _RESET.sub("", text[-2000:]).rstrip().split("\n")
    marks = list(takewhile(lambda line: line.startswith("[") and line.endswith("]"), reversed(lines)))
    result = exited(call, 0, _CLIPPED.sub(GAP, text))
    result.size = len(text)
    if any(mark.startswith(_CUT_SHORT) for mark in marks):
        result.outcome, result.exit_code = Outcome.FAILED, None
    elif marks and (code := _EXITED.fullmatch(marks[0])):
        result.exit_code = int(code[1])
        result.outcome = Outcome.FAILED if result.exit_code else Outcome.PASSED
    elif states_success or (marks and _ABOUT_THE_END.search(marks[0])):
        result.outcome, result.exit_code = Outcome.UNKNOWN, None
    return result


def folder_after(command: str, cwd: str) -> str:
    """Where a persistent shell stands after the command, going by its plain `cd`s."""
    lexer = shlex.shlex(command[:2000], posix=True, punctuation_chars=";&|\n")
    lexer.whitespace, lexer.whitespace_split = " \t", True
    try:
        for is_separator, group in groupby(lexer, _SEPARATORS.__contains__):
            words = list(group)
            if words[0] == "cd" and len(words) == 2:
                cwd = resolve(words[1], cwd)
            elif not is_separator and any("(" in word or "<<" in word for word in words):
                break
    except ValueError:
        pass  # what follows an open quote is no command of its own
    return cwd


def was_reset(text: str) -> bool:
    """Whether the output says that the persistent shell was started anew."""
    return bool(_RESET.search(text[-300:]))
