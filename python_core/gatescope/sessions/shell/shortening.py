"""Shortens commands and their output for keeping, once the whole has been looked at."""

from collections.abc import Iterator

from gatescope.sessions.events.excerpts import GAP, LINES_LEFT_OUT, Keep, excerpt, left_out
from gatescope.sessions.events.types import Command, Logged, Result

LONGEST_COMMAND = 1_000_000
MOST_DECIDING = 32_000
"""Characters of deciding lines, kept besides the output's two ends."""


def shortened(event: Logged) -> Logged:
    """The same event, with its text cut to what is kept."""
    if type(event) is Result and len(event.output) > Keep.OUTPUT:
        event.output = excerpt(event.output, Keep.OUTPUT) if event.agent else shorten_output(event.output)
    elif type(event) is Command and len(event.text) > Keep.COMMAND:
        event.text = _shorten_command(event.text)
    return event


def shorten_output(output: str) -> str:
    """A command's output as it is kept: both ends, and the lines between that decide a check's result.

    More output may be joined to what this returns, and the whole be shortened again.
    """
    if len(output) <= Keep.OUTPUT:
        return output
    # Imported late, as readers import this module and most records are short.
    from gatescope.sessions.shell.output.deciding import deciding_lines
    from gatescope.sessions.shell.output.lines import plain

    text = plain(output)
    if len(text) <= Keep.OUTPUT:
        return text
    start = text.rfind("\n", 0, Keep.OUTPUT // 2) + 1
    end = text.find("\n", len(text) - Keep.OUTPUT // 2) + 1 or len(text)
    deciding = list(deciding_lines(text, start, end))
    kept = _within_budget(deciding)
    # A first line that is too long to keep whole still says what the output is.
    head = text[:start] or text[: Keep.OUTPUT // 2] + "…\n"
    middle = "".join(_with_marks(text, start, end, kept))
    return head + middle + (GAP[1:] if len(kept) < len(deciding) else "") + text[end:]


def _within_budget(lines: list[tuple[int, str, bool]]) -> list[tuple[int, str, bool]]:
    """If not all fit, the failing summaries are kept first."""
    kept, room = [], MOST_DECIDING
    for line in sorted(lines, key=lambda line: not line[2]):
        if (room := room - len(line[1])) < 0:
            break
        kept.append(line)
    return sorted(kept)


def _with_marks(text: str, start: int, end: int, kept: list[tuple[int, str, bool]]) -> Iterator[str]:
    for at, line, _ in kept:
        yield _mark(text[start:at])
        start = text.find("\n", at) + 1 or len(text)
        yield line + ("…\n" if start > at + len(line) + 1 else "\n")
    yield _mark(text[start:end])


def _mark(dropped: str) -> str:
    """Blank lines are kept as they are, where that is shorter."""
    if len(dropped) < 10 and not dropped.strip():
        return dropped
    earlier = sum(int(count) - 1 for count in LINES_LEFT_OUT.findall(dropped)) if "[… " in dropped else 0
    return left_out(dropped.count("\n") + (not dropped.endswith("\n")) + earlier) + "\n"


def _shorten_command(text: str) -> str:
    """Only what the command writes to a file is cut. All that it runs stays."""
    from gatescope.sessions.shell.syntax import file_contents

    if len(text) > LONGEST_COMMAND:
        return excerpt(text, Keep.COMMAND)
    source, parts, at = text.encode(errors="replace"), [], 0
    for start, end in file_contents(source):
        first = source.find(b"\n", start + Keep.EDIT // 2, end) + 1
        last = source.rfind(b"\n", start, max(start, end - Keep.EDIT // 2))
        if 0 < first < last:
            parts += [source[at:first], left_out(source.count(b"\n", first, last) + 1).encode()]
            at = last
    return b"".join([*parts, source[at:]]).decode()
