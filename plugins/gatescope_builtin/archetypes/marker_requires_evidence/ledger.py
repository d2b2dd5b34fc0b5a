"""The changes and checks so far."""

from msgspec import Struct, field
from msgspec.structs import replace

from gatescope.api import Change, Check, Cite, Outcome, Run, Workspace, cite, resolve, within

from .own_files import OwnFiles, is_one_off, is_scratch
from .places import Places

_MOST_CHECKS = 40
_PATCHING = {"apply", "am", "cherry-pick", "revert"}
"""The rest of git moves between branches or joins them, which is a task of its own, and often about no code."""


class Stash(Struct):
    """How things stood when `git stash` put the work aside."""

    doubt: Cite | None
    script: Cite | None
    checks: list[Check]
    unchecked: dict[str, Cite]


class Ledger(Struct):
    change: Cite | None = None
    path: str = ""
    doubt: Cite | None = None
    """The last step that may have changed code."""
    doubt_is_strong: bool = False
    script: Cite | None = None
    """The last unknown program that succeeded, and so may have been a check."""
    checks: list[Check] = []
    """Those that no later check has settled."""
    own: OwnFiles = field(default_factory=OwnFiles)
    places: Places = field(default_factory=Places)
    stash: Stash | None = None
    """Kept only while nothing else may have changed code."""
    reported: int = 0
    """Failures up to this place have been held against a claim."""

    @property
    def touched(self) -> bool:
        return self.change is not None or self.doubt_is_strong

    @property
    def has_failing_tests(self) -> bool:
        return any(check.kind == "test" and check.outcome is Outcome.FAILED for check in self.checks)

    def note_change(self, change: Change, workspace: Workspace) -> bool:
        """False if it was only the removal of the agent's own scratch file."""
        at_home = self.places.at_home(change.path, workspace.root)
        # Captured output counts only in a file whose very name says source or configuration.
        known = workspace.changes_code(replace(change, path=at_home, captured=True))
        is_own, removed = change.path in self.own.spent, change.operation in ("delete", "move")
        scratch = is_own and is_scratch(workspace.relative(at_home))
        sure = change.outcome is Outcome.PASSED and (known or not removed)
        if removed and is_own:
            self.places.unchecked.pop(change.path, None)
            one_off = self.own.spent[change.path] or is_one_off(at_home) or workspace.is_test(at_home)
            if scratch or one_off or not known:
                return False
            sure = False  # the code that passed may have needed it
        elif change.operation == "write":
            self.own.add(change.path)
        self.stash = None
        if not sure:
            self.doubt, self.doubt_is_strong = cite(change), True
            return True
        if not self.change or change.place > self.change.place:
            self.change, self.path = cite(change), workspace.relative(change.path)
        if known and not scratch:
            self.places.note_change(change)
        return True

    def note_run(self, run: Run) -> bool:
        """True if it is likely to have made new code."""
        if run.script:
            self._note_script(run)
        if run.writes == "no":
            return False
        words, strong = set(run.layers[-1]), run.writes == "likely"
        if run.tool == "git" and "stash" in words:
            self._note_stash(run)
            return False
        self.doubt, self.stash = cite(run), None
        if strong and run.tool in ("git", "gh"):
            if words & {"merge", "rebase", *_PATCHING}:
                self.places.note_merge()
            strong = bool(words & _PATCHING) and "--abort" not in words
        elif strong and run.outcome is Outcome.PASSED:
            self.checks = [check for check in self.checks if not _reformats(run, check)]
        self.doubt_is_strong |= strong
        return strong

    def _note_stash(self, run: Run) -> None:
        """Checks between `git stash` and its `pop` are about the old code, and count neither way."""
        words, stash, doubt = run.layers[-1], self.stash, self.doubt
        self.doubt, self.stash = cite(run), None
        if run.outcome is Outcome.FAILED:
            return
        if {"pop", "apply"}.isdisjoint(words):
            if stash is None:
                self.stash = Stash(doubt, self.script, [*self.checks], {**self.places.unchecked})
        elif stash and words[-1] in ("pop", "apply", "-q", "--quiet", "--index"):
            self.script, self.checks, self.places.unchecked = stash.script, stash.checks, stash.unchecked
            if run.outcome is Outcome.PASSED:
                self.doubt = stash.doubt

    def _note_script(self, run: Run) -> None:
        if run.outcome is not Outcome.FAILED:
            self.script = cite(run)
        for word in run.layers[-1][:2] if self.own.spent or self.places.unchecked else ():
            self.own.note_script(path := resolve(word, run.cwd))
            if run.outcome is not Outcome.FAILED:  # a helper script is checked by running it
                self.places.unchecked.pop(path, None)

    def note_check(self, check: Check, workspace: Workspace) -> None:
        if self.places.folder:
            self.own.note_outputs(check, self.places.folder)
        if check.outcome is Outcome.PASSED and self.places.unchecked:
            self.places.note_pass(check, workspace.root)
        if check.late and not any(earlier.place == check.place for earlier in self.checks):
            return  # a later check has settled it
        self.checks = [earlier for earlier in self.checks if not _settles(check, earlier)]
        self.checks.append(replace(check, output=""))
        if len(self.checks) > _MOST_CHECKS:
            self.checks.remove(
                min(self.checks, key=lambda each: (each.outcome is Outcome.FAILED, each.place))
            )


def _settles(check: Check, earlier: Check) -> bool:
    if earlier.place >= check.place:
        return earlier.place == check.place
    if check.outcome is not Outcome.PASSED:
        return check.covers(earlier) and earlier.covers(check) and earlier.outcome is check.outcome
    if earlier.outcome in (Outcome.UNKNOWN, Outcome.RUNNING) and check.resembles(earlier):
        return True
    return check.covers(earlier) and (check.kind == earlier.kind or earlier.kind != "test")


def _reformats(run: Run, check: Check) -> bool:
    """Whether a formatter rewrote all that its own `--check` had found fault with."""
    if check.outcome is not Outcome.FAILED or "format" not in check.extras:
        return False
    tool, operands = check.tool.split(), [word for word in run.layers[-1][1:] if not word.startswith("-")]
    folders = [resolve(operand, run.cwd) for operand in operands[len(tool) - 1 :]] or [run.cwd]
    return [run.tool, *operands][: len(tool)] == tool and all(
        any(within(path, folder) for folder in folders) for path in check.scope
    )
