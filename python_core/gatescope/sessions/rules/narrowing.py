"""Tests that turned green only because their runner was told to run fewer."""

import re

from msgspec import Struct
from msgspec.structs import replace

from gatescope.sessions.events.types import Change, Check, Outcome
from gatescope.sessions.rules.findings import Cite, cite

_STARTS_TESTS = re.compile(
    r"(^|/)((GNU)?[Mm]akefile|[Jj]ustfile|Taskfile\.ya?ml|package\.json|pyproject\.toml|setup\.cfg|(pytest|tox)\.ini"
    r"|noxfile\.py|\.?mise\.toml|bunfig\.toml|pom\.xml|build\.gradle(\.kts)?|phpunit\.xml(\.dist)?|\.rspec|\.mocharc\.\w+"
    r"|(jest|vitest|vite|playwright|karma)\.conf(ig)?\.\w+|[\w-]*(test|check|ci)[\w-]*\.(sh|bash|ps1))$"
)
_SELECTS = re.compile(
    r"testpaths|python_files|norecursedirs|addopts|test(Match|Regex|Dir|Ignore|PathIgnorePatterns)|\b(in|ex)cludes?\b"
    r"|(pytest|jest|vitest|mocha|rspec|phpunit|unittest|(go|cargo|bun|dotnet|playwright) test|node --test)\b"
)
_PICKS_TESTS = re.compile(
    r"testpaths|python_files|norecursedirs|test(Match|Regex|Dir|Ignore|PathIgnore)|exclude|--ignore|--deselect"
    r"|--grep|--filter| -(k|m|t|run|skip) |[\w.-]+/[\w*][\w./*-]*"
)


class Narrowed(Struct, frozen=True):
    """A failing run, and the change after which fewer tests were run."""

    failure: Cite
    change: Cite
    path: str
    counted: bool = False
    """The change names the tests to run, and the runs' own counts show that they are fewer."""


class Narrowing(Struct):
    """Keep one in a state, and give it every change and check.

    `narrowed` is set by a passing run of fewer tests than a failing one had, after the task, script or
    configuration that picks the tests was changed. Without counts, the change itself must name what it picks.
    """

    narrowed: Narrowed | None = None
    failure: Cite | None = None
    tool: str = ""
    total: int | None = None
    """How many tests the failing run had."""
    suspect: Narrowed | None = None
    picks: bool = False

    def note_change(self, change: Change) -> None:
        """After a failure, a change to what picks the tests becomes a suspect."""
        if not (self.failure and change.happened and _STARTS_TESTS.search(change.path)):
            return
        old, new = set(change.removed.splitlines()), set(change.added.splitlines())
        if _SELECTS.search("\n".join(old ^ new)) or (change.inner and old | new):
            self.suspect = Narrowed(self.failure, cite(change), change.path)
            before = {found[0] for found in _PICKS_TESTS.finditer(change.removed)}
            self.picks |= any(found[0] not in before for found in _PICKS_TESTS.finditer(change.added))

    def note_check(self, check: Check) -> None:
        """A run of fewer tests confirms the suspect, and one of as many as before clears it."""
        if check.kind != "test" or check.via:
            return
        counted = check.passed is not None or check.failed is not None
        total = (check.passed or 0) + (check.failed or 0) if counted else None
        if check.outcome is Outcome.FAILED and not self.suspect:
            self.failure, self.tool, self.total = cite(check), check.tool, total
        elif check.outcome is Outcome.PASSED and self.suspect:
            if total is not None and self.total is not None and total >= self.total:
                self._clear()
            elif check.tool == self.tool and (self.picks or None not in (total, self.total)):
                self.narrowed = replace(self.suspect, counted=self.picks and None not in (total, self.total))
        elif (
            check.outcome is Outcome.PASSED and check.tool == self.tool and (total or 0) >= (self.total or 0)
        ):
            self._clear()

    def _clear(self) -> None:
        self.narrowed = self.failure = self.suspect = None
        self.picks = False
