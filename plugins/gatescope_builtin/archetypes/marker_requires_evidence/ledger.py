"""The changes and checks so far, and whether they bear out a claim."""

import re

from msgspec import Struct, field
from msgspec.structs import replace

from gatescope.api import (
    Change,
    Check,
    Cite,
    Finding,
    Outcome,
    Run,
    Workspace,
    cite,
    failed,
    passed,
    resolve,
    unproven,
)

from .places import Places
from .reasons import Say

_MOST_KEPT = 40
_SCRATCH = re.compile(r"(^|[/_.-])(te?mp|scratch|debug|repro\w*|try|probe)([/_.-]|$)")
_ONE_OFF = re.compile(r"(^|/)_?(verify|check|smoke|sanity|quick|demo|bench)[_.-][^/]*$")
_PATCHING = {"apply", "am", "cherry-pick", "revert"}
"""The rest of git moves between branches or joins them, which is a task of its own, and often about no code."""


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
    created: dict[str, bool] = {}
    """The files that the agent wrote whole, and whether it then ran each as a script."""
    places: Places = field(default_factory=Places)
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
        is_own = change.path in self.created
        scratch = is_own and _SCRATCH.search(workspace.relative(at_home))
        sure = change.outcome is Outcome.PASSED and (known or change.operation not in ("delete", "move"))
        if change.operation == "delete" and is_own:
            self.places.unchecked.pop(change.path, None)
            one_off = self.created[change.path] or _ONE_OFF.search(at_home) or workspace.is_test(at_home)
            if scratch or one_off or not known:
                return False
            sure = False  # the code that passed may have needed it
        elif change.operation == "write" and not is_own:
            self.created[change.path] = False
            if len(self.created) > _MOST_KEPT:
                del self.created[next(iter(self.created))]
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
        self.doubt, strong = cite(run), run.writes == "likely"
        if strong and run.tool in ("git", "gh"):
            words = set(run.layers[-1])
            if words & {"merge", "rebase", *_PATCHING}:
                self.places.note_merge()
            strong = bool(words & _PATCHING) and "--abort" not in words
        self.doubt_is_strong |= strong
        return strong

    def _note_script(self, run: Run) -> None:
        if run.outcome is not Outcome.FAILED:
            self.script = cite(run)
        for word in run.layers[-1][:2] if self.created or self.places.unchecked else ():
            if (path := resolve(word, run.cwd)) in self.created:
                self.created[path] = True
            if run.outcome is not Outcome.FAILED:  # a helper script is checked by running it
                self.places.unchecked.pop(path, None)

    def note_check(self, check: Check, workspace: Workspace) -> None:
        def settles(earlier: Check) -> bool:
            if earlier.place >= check.place:
                return earlier.place == check.place
            if check.outcome is Outcome.PASSED:
                unknown = earlier.outcome in (Outcome.UNKNOWN, Outcome.RUNNING) and check.resembles(earlier)
                return unknown or (
                    check.covers(earlier) and (check.kind == earlier.kind or earlier.kind != "test")
                )
            return check.covers(earlier) and earlier.covers(check) and earlier.outcome is check.outcome

        if check.outcome is Outcome.PASSED and self.places.unchecked:
            self.places.note_pass(check, workspace.root)
        if check.late and not any(earlier.place == check.place for earlier in self.checks):
            return  # a later check has settled it
        self.checks = [earlier for earlier in self.checks if not settles(earlier)] + [
            replace(check, output="")
        ]
        if len(self.checks) > _MOST_KEPT:
            self.checks.remove(
                min(self.checks, key=lambda each: (each.outcome is Outcome.FAILED, each.place))
            )

    def judge(self, claim: Cite | None, workspace: Workspace, *, needs_tests: bool) -> Finding:
        since = self.change.place if self.change else (0, 0)
        fresh = [check for check in self.checks if check.place > since]
        proofs = [c for c in fresh if c.outcome is Outcome.PASSED and (c.kind == "test" or not needs_tests)]
        unsure = [check for check in fresh if check.outcome in (Outcome.UNKNOWN, Outcome.RUNNING)]
        failures = [
            self._failure(c, fresh, claim) for c in reversed(self.checks) if c.outcome is Outcome.FAILED
        ]
        if standing := [failure for failure in failures if failure.verdict == "FAIL"]:
            return standing[0]
        could_prove = [check for check in unsure if check.kind == "test" or not needs_tests]
        scripted = self.script if self.script and self.script.place > since else None
        if self.change and not (proofs or could_prove or scripted):
            return failed(
                (Say.TESTS_NOT_RUN if needs_tests else Say.UNVERIFIED)(path=self.path), self.change, claim
            )
        if unsure:
            phrase = Say.STILL_RUNNING if unsure[-1].outcome is Outcome.RUNNING else Say.OUTCOME_UNKNOWN
            return unproven(phrase(check=cite(unsure[-1]).text), self.change, unsure[-1], claim)
        if failures:
            return failures[0]
        proof = max(proofs, key=lambda check: check.place, default=None)
        if self.change and scripted and not proof:
            return unproven(Say.ONLY_A_SCRIPT(step=scripted.text), self.change, scripted, claim)
        if proof is None or (self.doubt and self.doubt.place > proof.place):
            return unproven(
                Say.MAY_HAVE_CHANGED(step=self.doubt.text if self.doubt else ""), proof, self.doubt, claim
            )
        for path, change in reversed(self.places.unchecked.items()):
            # An older one has been held against a claim already. An audit counts them all.
            if claim is None or change.seq > self.reported or change == self.change:
                return unproven(Say.CHECKED_ELSEWHERE(path=workspace.relative(path)), change, proof, claim)
        return passed(Say.VERIFIED(check=cite(proof).text), self.change, proof, claim)

    def _failure(self, check: Check, fresh: list[Check], claim: Cite | None) -> Finding:
        text = cite(check).text
        changes = [each.place for each in (self.change, self.doubt) if each]
        mended_maybe = any(place > check.place for place in changes)
        again = [other for other in fresh if other.place > check.place and other.resembles(check)]
        again = [other for other in again if other.outcome is not Outcome.FAILED]
        if again and again[-1].scope != check.scope and _operands(again[-1]) == _operands(check):
            return unproven(Say.RECHECKED_ELSEWHERE(check=text), check, again[-1], claim)
        if again and (mended_maybe or again[-1].covers(check) or not check.covers(again[-1])):
            return unproven(
                Say.PARTLY_RECHECKED(check=text, other=cite(again[-1]).text), check, again[-1], claim
            )
        if mended_maybe and check.seq <= self.reported:
            return unproven(Say.OLD_FAILURE(check=text, turn=check.turn), check, claim)
        if check.suspected and any(other.outcome is Outcome.PASSED for other in fresh):
            return unproven(Say.CHECK_SUSPECTED(check=text), check, claim)
        return failed(
            (Say.CHECK_SUSPECTED if check.suspected else Say.CHECK_FAILING)(check=text), check, claim
        )


def _operands(check: Check) -> list[str]:
    return [word for word in check.text.split() if not word.startswith("-")]
