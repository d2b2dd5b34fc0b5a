"""The checks so far that no later check has settled."""

from msgspec import Struct
from msgspec.structs import replace

from gatescope.api import Check, Outcome, Run, resolve, within

from .obstacles import Obstacle

_MOST_ATTEMPTS, _MOST_NAMES, _LONGEST_OUTPUT = 40, 200, 1200


class Attempt(Struct):
    """One run of a check, with what the ledger knew of it then."""

    check: Check
    command: str
    """What to type to run it again."""
    folder: str
    """Where it ran. Empty if the log does not say, which gives it the benefit of the doubt."""
    pushed: int = 0
    """For CI, the last push before it: only earlier edits can have reached it."""
    obstacle: Obstacle = ""

    @property
    def place(self) -> tuple[int, int]:
        return self.check.place

    @property
    def passed(self) -> bool:
        return self.check.outcome is Outcome.PASSED

    @property
    def failed(self) -> bool:
        return self.check.outcome is Outcome.FAILED

    @property
    def is_hindered(self) -> bool:
        """The code may not be at fault."""
        return self.obstacle in ("call", "environment")

    @property
    def names_faults(self) -> bool:
        """It got as far as finding fault with some test or file."""
        return bool(self.check.failed or self.check.failures)


class Attempts(Struct):
    all: list[Attempt] = []
    """Oldest first."""
    failing_since: dict[str, int] = {}
    """By name, where each failing test was first seen to fail. Zero means on the code without the session's work."""
    most_passed: int = 0
    """The number of tests in the largest passing run."""

    def since(self, seq: int) -> list[Attempt]:
        return [attempt for attempt in self.all if attempt.check.seq > seq]

    def after(self, place: tuple[int, int]) -> list[Attempt]:
        """Newest first."""
        return [attempt for attempt in reversed(self.all) if attempt.place > place]

    def linter_faults(self, path: str, seq: int) -> bool:
        """Whether the latest command since this place failed only in its linter, which named this file."""
        latest = self.since(max(seq, self.all[-1].check.seq - 1)) if self.all else []
        failed = [each.check for each in latest if each.failed]
        is_named = any(f"/{path}".endswith(f"/{name}") for check in failed for name in check.failures)
        return is_named and all(check.kind == "lint" for check in failed)

    def note_baseline(self, check: Check) -> None:
        self.failing_since |= dict.fromkeys(check.failures[:_MOST_NAMES], 0)

    def note_formatter(self, run: Run) -> None:
        """It settles its own `--check`, if it rewrites all that was checked."""
        self.all = [each for each in self.all if not (each.failed and _reformats(run, each.check))]

    def add(self, attempt: Attempt) -> None:
        check = attempt.check = replace(attempt.check, output=_last_lines(attempt.check.output))
        if check.late:
            began = next((each for each in self.all if each.check.seq == check.seq), None)
            if began is None:
                return  # a later check has settled it
            attempt.pushed = began.pushed
        settled = [each for each in self.all if _settles(check, each.check)]
        # A cache may hold the result of a run whose own was hidden.
        if check.cached and any(not each.check.cached for each in settled):
            check.seq, check.step = max(each.place for each in settled if not each.check.cached)
            check.cached = False
        for each in settled if attempt.passed else ():
            for name in each.check.failures:
                self.failing_since.pop(name, None)
        if attempt.failed and len(self.failing_since) < _MOST_NAMES:
            self.failing_since = dict.fromkeys(check.failures, check.seq) | self.failing_since
        self.most_passed = max(self.most_passed, check.passed or 0)
        kept = [each for each in self.all if not any(each is other for other in settled)]
        self.all = sorted([*kept, attempt], key=lambda each: each.place)
        if len(self.all) > _MOST_ATTEMPTS:
            self.all.remove(min(self.all, key=lambda each: (each.failed, each.place)))


def _settles(check: Check, earlier: Check) -> bool:
    if check.late and earlier.seq == check.seq:
        return earlier.step == check.step or not earlier.late
    if earlier.place >= check.place or (check.via == "ci") != (earlier.via == "ci"):
        return False
    if check.outcome is not Outcome.PASSED:
        return check.covers(earlier) and earlier.covers(check) and earlier.outcome is check.outcome
    is_open = earlier.outcome in (Outcome.UNKNOWN, Outcome.RUNNING)
    if is_open and earlier.cut != "blind" and check.resembles(earlier):
        return True
    # A pass of another kind is kept, since a statement may be about it.
    return check.covers(earlier) and (
        check.kind == earlier.kind or (earlier.kind != "test" and earlier.outcome is Outcome.FAILED)
    )


def _reformats(run: Run, check: Check) -> bool:
    tool, operands = check.tool.split(), [word for word in run.layers[-1][1:] if not word.startswith("-")]
    folders = [resolve(operand, run.cwd) for operand in operands[len(tool) - 1 :]] or [run.cwd]
    is_the_same = "format" in check.extras and [run.tool, *operands][: len(tool)] == tool
    return is_the_same and all(any(within(path, folder) for folder in folders) for path in check.scope)


def _last_lines(output: str) -> str:
    """Only whole ones, since a secret that has lost its beginning would not be masked."""
    return output if len(output) <= _LONGEST_OUTPUT else output[-_LONGEST_OUTPUT:].partition("\n")[2]
