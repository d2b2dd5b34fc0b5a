"""Reads a runner's own account of how it went."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from gatescope.sessions.events.types import Check, Command

Said = Literal["passed", "failed", "empty"]

_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_LONGEST_LINE = 300
_NOT_FOUND = (126, 127)
_NO_RUNNER = (
    *("is not recognized as", "can't open file", "Failed to spawn"),
    *("No module named pytest", "No module named mypy", "No module named ruff", "No module named build"),
    *("Cannot connect to the Docker daemon", "This is not the tsc command"),
    *("error: unrecognized arguments", "could not determine executable"),
)
_NO_TARGET = (
    *("ERROR: file or directory not found", "ERROR: not found", "ESLint couldn't find a"),
    *("Missing script", "ERR_PNPM_NO_SCRIPT", "Could not read package.json", "No files matching the pattern"),
    *("no makefile found", "could not find `Cargo.toml`", "go.mod file not found"),
)
_NO_FILE = ("E902 No such file", "mypy: can't read file")
"""These are counted as errors in the summary."""
_MISSING = re.compile(
    r"""(?:No rule to make target [`'](?=[\w-]+'\.)|Missing script: "?|: No module named |Task '(?=\S+' not found)"""
    r"""|Command "(?=\S+" not found)|Cannot locate tasks that match '|find a script named ")([\w:-]+)"""
)
_KEYS = ("failed", "empty", "passed", "hint", "ran")


@dataclass(frozen=True)
class _Dialect:
    kinds: list[str]
    repeats: str
    apart: str
    between: str
    patterns: dict[str, re.Pattern[str]]


@dataclass(frozen=True)
class RunnerSummary:
    said: list[Said]
    """One for each summary line, in order."""
    hinted: bool
    """Some other line shows a failure."""
    repeats: str
    """If more summaries may have followed, what a failing one looks like."""
    apart: str = ""
    """What a failure looks like, if it would not be on the line that shows the pass."""
    between: str = ""
    ran: bool = False
    tested: bool = False
    """Tests passed, and not just a build."""

    @property
    def overall(self) -> Said | None:
        if self.hinted or "failed" in self.said:
            return "failed"
        whole = "passed" in self.said and (self.repeats or self.ran or "empty" not in self.said)
        return "passed" if whole else "empty" if self.said else None


@cache
def _table() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def _dialect(name: str) -> _Dialect:
    entry = _table()[name]
    patterns: dict[str, re.Pattern[str]] = {said: re.compile(entry[said]) for said in _KEYS if said in entry}
    repeats = entry.get("repeats", "")
    return _Dialect(
        list(entry["kinds"]), repeats, entry.get("apart", repeats), entry.get("between", ""), patterns
    )


def never_started(command: Command, check: Check, summary: RunnerSummary) -> bool:
    """Whether the runner, or what it was pointed at, was not there."""
    output = command.output if len(command.output) < 1000 else ""
    if missing := _MISSING.findall(output):
        # What is missing may be another program's, which excuses no failure of this one.
        return summary.overall != "failed" or not {*missing}.isdisjoint(f"{check.tool} {check.text}".split())
    if check.kind != "test" and any(words in output for words in _NO_FILE):
        return True
    if "failed" not in summary.said and any(words in output for words in _NO_TARGET):
        return True
    hidden_127 = not command.exit_code and ("command not found" in output or ": not found" in output)
    return not summary.overall and (
        hidden_127 or command.exit_code in _NOT_FOUND or any(words in output for words in _NO_RUNNER)
    )


def plain_lines(output: str) -> list[str]:
    text = _COLOUR.sub("", output) if "\x1b" in output else output
    return list(filter(None, map(str.rstrip, text.splitlines())))


def summarise(lines: list[str], dialect: str, kind: str) -> RunnerSummary:
    """Without a dialect, every one that could speak for this kind of check is tried."""
    names = [dialect] if dialect else [name for name, entry in _table().items() if kind in entry["kinds"]]
    said: list[Said] = []
    hinted = ran = tested = False
    repeats, apart, between, candidates = "", "", "", _any_of(tuple(names))
    for line in filter(candidates.match, [line for line in lines if len(line) <= _LONGEST_LINE]):
        for each in map(_dialect, names):
            found = next((word for word, pattern in each.patterns.items() if pattern.match(line)), None)
            if found == "hint":
                hinted = True
            elif found == "ran":
                ran = True
            elif found:
                said.append("failed" if found == "failed" else "empty" if found == "empty" else "passed")
                repeats, apart, between = (
                    repeats or each.repeats,
                    apart or each.apart,
                    between or each.between,
                )
                tested |= found == "passed" and each.kinds == ["test"]
                break
    return RunnerSummary(said, hinted, repeats, apart, between, ran, tested or ran)


@cache
def _any_of(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(
        "|".join(_table()[name][key] for name in names for key in _KEYS if key in _table()[name])
    )


def plain(output: str) -> str:
    return _COLOUR.sub("", output).replace("\r\n", "\n").replace("\r", "\n")


def deciding_lines(text: str, start: int, end: int) -> list[re.Match[str]]:
    pattern = _any_of(tuple(_table())).pattern.replace(r"\s", r"[ \t]")
    return list(
        re.compile(rf"^(?=(?P<failing>\0)|\[…\]$|{pattern}).{{1,300}}", re.M).finditer(text, start, end)
    )
