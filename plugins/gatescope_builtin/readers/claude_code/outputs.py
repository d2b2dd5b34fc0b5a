"""A command's whole output and the files it changed, from wherever Claude Code put them."""

import re
import shlex
from itertools import groupby
from pathlib import Path

from gatescope.api import GAP, MIB, Change, Keep, diff_sides, resolve

from .records import EditDiff

MOST_SAVED_BYTES = 16 * MIB

OUTPUT_FILE = re.compile(r"(?:tasks[/\\]([\w-]+)\.output|tool-results[/\\]([\w-]+)\.txt)\b")
_PREVIEW = re.compile(r"<persisted-output>\n[^\n]*tool-results[/\\]([\w-]+)\.txt\n+(?:Preview[^\n]*\n)?")
_LINE_NUMBER = re.compile(r"^ *\d+[\t→]", re.MULTILINE)
_LONGEST_LOOK = 2_000
_ERROR_REDIRECT = re.compile(r"2>(?:&1|/dev/null)")
_LINE_COUNT = re.compile(r"-?n?(\d{0,9})")
_SEPARATORS = (";", "&&", "||", "|")


def restored(text: str, folder: Path) -> tuple[str, str]:
    """The output that a preview stands for. If its file is gone, also the file's name, in case it is read."""
    if not (preview := _PREVIEW.search(text, 0, 2 * Keep.NOTE)):
        return text, ""
    # The log's own path is never followed: it could name any file on this machine.
    saved = folder.resolve() / "tool-results" / f"{preview[1]}.txt"
    try:
        if saved.resolve() == saved and saved.is_file():
            return _read(saved), ""
    except OSError:
        pass
    return text[preview.end() :].removesuffix("\n...\n</persisted-output>") + GAP, preview[1]


def _read(path: Path) -> str:
    with path.open("rb") as file:
        if path.stat().st_size <= MOST_SAVED_BYTES:
            return file.read().decode(errors="replace")
        head = file.read(MOST_SAVED_BYTES // 2)
        file.seek(-MOST_SAVED_BYTES // 2, 2)
        return (head + GAP.encode() + file.read(MOST_SAVED_BYTES // 2)).decode(errors="replace")


def as_read(text: str, first: int, last: int | None) -> str:
    """A file's text from what the Read tool showed of it."""
    text = _LINE_NUMBER.sub("", text.partition("\n<system-reminder>")[0])
    return (GAP if first > 1 else "") + text + (GAP if last else "")


def as_printed(text: str, command: str) -> str | None:
    """A file's text from what a command printed, if all that it does is `cat` or `tail` the one file."""
    programs = _programs(_ERROR_REDIRECT.sub("", command)) if len(command) < _LONGEST_LOOK else []
    showing = [words for words in programs if words[0] not in ("echo", "sleep", "cd")]
    files = [word for words in showing for word in words[1:] if not _LINE_COUNT.fullmatch(word)]
    if len(files) != 1 or any(words[0] not in ("cat", "tail") for words in showing):
        return None
    echoed = {" ".join(words[1:]) for words in programs if words[0] == "echo"}
    lines = [line for line in text.split("\n") if not line or line not in echoed]
    tails = [_lines_asked(words) for words in showing if words[0] == "tail"]
    # Claude Code trims blank lines, so a tail that is nearly as long as was asked for may be full.
    return (GAP if tails and len(lines) + 2 >= min(tails) else "") + "\n".join(lines)


def _programs(command: str) -> list[list[str]]:
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        return [list(words) for is_mark, words in groupby(lexer, _SEPARATORS.__contains__) if not is_mark]
    except ValueError:
        return []


def _lines_asked(tail: list[str]) -> int:
    return next((int(count[1]) for word in tail if (count := _LINE_COUNT.fullmatch(word)) and count[1]), 10)


def changes_in(diff: EditDiff, tool: str) -> list[Change] | None:
    """None if the list is cut, or empty as when Claude Code gave up on it."""
    lines = {file.file_path: [line for hunk in file.hunks for line in hunk.lines] for file in diff.files}
    changes = []
    for path in dict.fromkeys([*diff.changed_files, *lines]):
        change = Change(tool=tool, path=resolve(path), captured=True)
        if path in diff.created_files or path in diff.deleted_files:
            change.operation = "delete" if path in diff.deleted_files else "write"
        change.added, change.removed = diff_sides(lines.get(path, []))
        changes.append(change)
    return changes if changes and len(changes) >= len(diff.files) + diff.more_files else None
