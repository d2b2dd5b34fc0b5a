"""What a task ran, going by what its runner echoed and by the summaries in its output."""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache

from gatescope.sessions.events.types import CheckKind
from gatescope.sessions.shell.output.dialects import Mark
from gatescope.sessions.shell.output.lines import Line
from gatescope.sessions.shell.plan import Plan
from gatescope.sessions.shell.program import Program
from gatescope.sessions.shell.runners import Recognised, table
from gatescope.sessions.shell.syntax import TooIntricate
from gatescope.sessions.shell.task_names import by_name

_ECHO_BARE_COMMANDS = ("make", "just")
_MOST_COMMANDS = 60
_LOOK_UP = ("command", "which", "type", "hash")
_ALWAYS_SUCCEED = ["true"], [":"], ["exit", "0"]
_PROSE = re.compile(r"^\w+:|\b(not|is|was|has|skipp\w+|missing|passed|failed|found|version)\b|, |\w[.!]$")


@dataclass(slots=True)
class TaskEcho:
    """The commands that a task runner printed before it ran them."""

    checks: dict[CheckKind, list[Recognised]] = field(default_factory=dict)
    """The kinds that it started, in order, each with the checks whose commands were echoed."""
    programs: list[Program] = field(default_factory=list)
    """All that the echoed commands run."""
    swallowed: set[CheckKind] = field(default_factory=set)
    """The kinds whose command succeeds whatever they find, as `jest || true` does."""

    def explains(self, lines: list[Line]) -> bool:
        """Whether the echoed commands check nothing, and printed all that there is."""
        if not self.programs or not all(program.does_nothing for program in self.programs):
            return False
        said = " ".join(word for each in self.programs if each.run for word in each.run.layers[-1])
        printed = (line for line in lines if not line.has("command", "started", "noise", "broken"))
        return all(line.text in said or _is_bare_command(line) for line in printed)

    def ecosystem(self, kind: CheckKind) -> str | None:
        """None if the echoes do not tell, and empty if there may be several."""
        found = {each.check.ecosystem for each in self.checks.get(kind, ()) if each.runner.commands}
        if any(program.run and program.run.script for program in self.programs):
            found.add("")  # a script may check any language
        return found.pop() if len(found) == 1 else "" if found else None


def task_echo(lines: list[Line], runner: str) -> TaskEcho:
    """Collect the echoed commands in a task's output, and the checks among them."""
    echo, commands = TaskEcho(), set[str]()
    for line in lines if runner in _ECHO_BARE_COMMANDS else [line for line in lines if line.marks]:
        command = next((mark.name for mark in line.marks if mark.role == "command"), "")
        if runner in _ECHO_BARE_COMMANDS and _is_bare_command(line):
            command = line.text
        if command and command not in commands and len(commands) < _MOST_COMMANDS:
            commands.add(command)
            programs = _programs(command)
            echo.programs += programs
            for found in _sure_checks(programs):
                # A kind that only a task's name announced takes its place where its command runs.
                kind = found.check.kind
                if not echo.checks.get(kind):
                    echo.checks.pop(kind, None)
                echo.checks.setdefault(kind, []).append(found)
                if (last := programs[-1].run) and last.layers[-1] in _ALWAYS_SUCCEED:
                    echo.swallowed.add(kind)
        names = [mark.name for mark in line.marks if mark.role == "started"] + [line.task] * bool(command)
        for kind in filter(None, map(kind_of_task, names)):
            echo.checks.setdefault(kind, [])
    return echo


def kind_of_task(name: str) -> CheckKind | None:
    """The kind of check that a task's name plainly stands for, if any."""
    named = by_name(name)
    return named[0].kind if named and not named[0].vague else None


def checks_of_step(step: Mark) -> dict[CheckKind, str]:
    """The kinds and ecosystems of a hook's step, which is named by its command or by a title."""
    programs = _programs(step.name)
    checks = [found.check for program in programs for found in program.checks]
    if checks or any(program.run and program.run.writes == "likely" for program in programs):
        return {check.kind: check.ecosystem for check in checks}
    kind = kind_of_task(step.name)
    return {kind: ""} if kind else {}


@cache
def bare_command() -> str:
    """A pattern for the start of a command that `make` echoes, if it may be a check."""
    names = {
        *table(),
        "python3?",
        "uv",
        "poetry",
        "bundle",
        "npx",
        "npm",
        "pnpm",
        "yarn",
        "bun",
        "cd",
        "echo",
    }
    programs = "|".join(name if "?" in name else re.escape(name) for name in sorted(names - {"build"}))
    return rf"(?:[A-Z_]++=\S*+ )*+(?:[\w./-]*/)?(?:{programs})(?: |$)"


def _sure_checks(programs: list[Program]) -> list[Recognised]:
    """Without those that ran only if a test held, or if their program was installed."""
    if any(program.name == "test" for program in programs):
        return []
    asked = {word for p in programs if p.run and p.name in _LOOK_UP for word in p.run.layers[-1]}
    return [found for p in programs if p.name not in asked for found in p.checks if not found.runner.vague]


def _is_bare_command(line: Line) -> bool:
    if line.marks or not re.match(bare_command(), line.shown):
        return False
    return line.text.startswith("echo ") or not _PROSE.search(line.text)


@lru_cache(maxsize=256)
def _programs(command: str) -> list[Program]:
    try:
        return Plan(command, "/", "posix", ()).programs
    except (TooIntricate, RecursionError):
        return []
