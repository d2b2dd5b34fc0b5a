"""Finds, in a long output, the lines that must be kept for it to be judged as the whole would be."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from gatescope.sessions.events.excerpts import cut_by_host
from gatescope.sessions.shell.output.dialects import ROLES, any_line
from gatescope.sessions.shell.output.lines import CAUSE, FAILING_WORDS, LONGEST_LINE, PREFIX
from gatescope.sessions.shell.output.task_echo import bare_command

_MOST = {"errors": 100, "failing words": 100, "causes": 10}
"""More lines of these sorts add nothing to a result."""
_HEADING = r"(?:===|---|###?|\*\*\*) ?[^\n]{0,80}(?:===|---|#|\*\*\*)$|---$|\[…\]$|[\w ]{1,30}[:=] ?\d{1,3}$"
_FAILURE = re.compile(r"(?i)(?<!\b0 )(?:fail|error)")
_FAILING_WORDS = re.compile(FAILING_WORDS)
_MAY_MATTER = re.compile(
    r"ail|AIL|rror|RROR|xception|atal|panic|fault|Traceback|refused|ECONN|truncated|omitted"
    r"|broken| pass|succeeded|[✗✘❌]|失败|未通过"
)


def deciding_lines(text: str, start: int, end: int) -> Iterator[tuple[int, str, bool]]:
    """Each line's position, its beginning, and whether it may be a summary of failure."""
    room = dict(_MOST)
    for whole in text[start:end].split("\n"):
        line = whole[:LONGEST_LINE].rstrip()
        sort = _sort_of(line)
        if sort == "summary":
            yield start, whole[:LONGEST_LINE], bool(_FAILURE.search(line))
        elif room.get(sort):
            room[sort] -= 1
            yield start, whole[:LONGEST_LINE], False
        start += len(whole) + 1


@lru_cache(maxsize=8192)
def _sort_of(line: str) -> str:
    """Empty if it decides nothing. A check that is run again prints mostly the same lines."""
    if match := _marked().match(line):
        return "errors" if match["errors"] is not None else "summary"
    if not _MAY_MATTER.search(line):
        return ""
    if cut_by_host(line):
        return "summary"
    return "failing words" if _FAILING_WORDS.search(line) else "causes" if CAUSE.search(line) else ""


@cache
def _marked() -> re.Pattern[str]:
    roles = (
        role for role in ROLES if role not in ("errors", "warning", "noise", "test_passed", "test_skipped")
    )
    marks = f"{any_line(*roles)}|(?P<errors>{any_line('errors')})"
    return re.compile(rf"{_HEADING}|{bare_command()}|\s*+(?:{PREFIX}\s*+)??(?:{marks})")
