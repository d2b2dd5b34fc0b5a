"""Finds, in a long output, the lines that must be kept for it to be judged as the whole would be."""

import re
from collections.abc import Iterator
from functools import cache

from gatescope.sessions.events.excerpts import cut_by_host
from gatescope.sessions.shell.output.dialects import ROLES, any_line
from gatescope.sessions.shell.output.lines import FAILING_WORDS, LONGEST_LINE, PREFIX
from gatescope.sessions.shell.output.task_echo import bare_command

_MOST_OF_A_SORT = 100
"""Errors and failing words beyond these add nothing to a result."""
_HEADING = r"(?:===|---|###?|\*\*\*) ?[^\n]{0,80}(?:===|---|#|\*\*\*)$|---$|\[…\]$|[\w ]{1,30}[:=] ?\d{1,3}$"
_FAILURE = re.compile(r"(?i)(?<!\b0 )(?:fail|error)")
_FAILING_WORDS = re.compile(FAILING_WORDS)
_MAY_FAIL = re.compile(r"ail|AIL|rror|fault|Traceback|truncated|omitted")


def deciding_lines(text: str, start: int, end: int) -> Iterator[tuple[int, str, bool]]:
    """Each line's position, its beginning, and whether it may be a summary of failure."""
    summary, error, errors, wordy = _summaries().match, _errors().match, 0, 0
    for whole in text[start:end].split("\n"):
        line = whole[:LONGEST_LINE].rstrip()
        if summary(line):
            yield start, whole[:LONGEST_LINE], bool(_FAILURE.search(line))
        elif errors < _MOST_OF_A_SORT and error(line):
            errors += 1
            yield start, whole[:LONGEST_LINE], False
        elif _MAY_FAIL.search(line):
            worded = wordy < _MOST_OF_A_SORT and bool(_FAILING_WORDS.search(line))
            wordy += worded
            if worded or cut_by_host(line):
                yield start, whole[:LONGEST_LINE], False
        start += len(whole) + 1


@cache
def _summaries() -> re.Pattern[str]:
    roles = (role for role in ROLES if role not in ("errors", "noise", "test_passed", "test_skipped"))
    return re.compile(rf"{_HEADING}|{bare_command()}|\s*+(?:{PREFIX}\s*+)??(?:{any_line(*roles)})")


@cache
def _errors() -> re.Pattern[str]:
    return re.compile(rf"\s*+(?:{PREFIX}\s*+)??(?:{any_line('errors')})")
