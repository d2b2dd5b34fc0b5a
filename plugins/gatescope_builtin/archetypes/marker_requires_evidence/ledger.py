"""The changes and checks so far, and whether they bear out a claim."""

import re

from msgspec import Struct
from msgspec.structs import replace

from gatescope.api import (
    Change,
    Check,
    Cite,
    Finding,
    Outcome,
    Phrases,
    Run,
    Workspace,
    cite,
    failed,
    passed,
    unproven,
)

_MOST_KEPT = 40
_SCRATCH = re.compile(r"(^|[/_.-])(te?mp|scratch|debug|repro\w*|try|probe)([/_.-]|$)")


class Say(Phrases):
    TITLE = "Verify before done", "完成前先验证"
    VERIFIED = "`{check}` passed after the last code change.", "最后一次修改代码之后，`{check}` 已通过。"
    UNVERIFIED = (
        "No check has passed since {path} was changed. Run the tests, build or linter.",
        "修改 {path} 之后没有任何检查通过。请运行测试、构建或静态检查。",
    )
    TESTS_NOT_RUN = (
        "It says that tests pass, but none has passed since {path} was changed.",
        "声称测试通过，但修改 {path} 之后没有测试通过。",
    )
    CHECK_FAILING = "`{check}` failed, and has not passed since.", "`{check}` 失败后再未通过。"
    CHECK_SUSPECTED = (
        "`{check}` was part of a command that failed, and has not passed since.",
        "`{check}` 所在的命令失败了，此后它再未通过。",
    )
    PARTLY_RECHECKED = (
        "`{check}` failed, and only `{other}` was run again.",
        "`{check}` 失败后，只重新运行了 `{other}`。",
    )
    OLD_FAILURE = (
        "`{check}` failed in turn {turn}, and was not run again.",
        "`{check}` 在第 {turn} 轮失败后未再运行。",
    )
    OUTCOME_UNKNOWN = (
        "The log does not show that `{check}` checked anything and passed.",
        "日志未能表明 `{check}` 确实执行了检查并通过。",
    )
    STILL_RUNNING = "`{check}` was still running.", "`{check}` 仍在运行。"
    MAY_HAVE_CHANGED = (
        "`{step}` may have changed code, and no check has passed since.",
        "`{step}` 可能修改了代码，此后没有任何检查通过。",
    )
    ONLY_A_SCRIPT = (
        "Only `{step}` ran after the last code change, and it is no known check.",
        "最后一次修改代码之后只运行了 `{step}`，它不是已知的检查。",
    )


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
    created: list[str] = []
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
        path = workspace.relative(change.path)
        if change.operation == "delete" and path in self.created:
            if _SCRATCH.search(path) or workspace.is_test(change.path):
                return False
        elif change.operation == "write":
            self.created = [*self.created[-_MOST_KEPT:], path]
        if change.outcome is not Outcome.PASSED:
            self.doubt, self.doubt_is_strong = cite(change), True
        elif not self.change or change.place > self.change.place:
            self.change, self.path = cite(change), path
        return True

    def note_run(self, run: Run) -> None:
        if run.writes != "no":
            self.doubt = cite(run)
            self.doubt_is_strong |= run.writes == "likely" and run.tool != "git"
        if run.script and run.outcome is not Outcome.FAILED:
            self.script = cite(run)

    def note_check(self, check: Check) -> None:
        def settles(earlier: Check) -> bool:
            if earlier.place >= check.place:
                return earlier.place == check.place
            if check.outcome is Outcome.PASSED:
                unknown = earlier.outcome in (Outcome.UNKNOWN, Outcome.RUNNING) and check.resembles(earlier)
                return unknown or (
                    check.covers(earlier) and (check.kind == earlier.kind or earlier.kind != "test")
                )
            return check.covers(earlier) and earlier.covers(check) and earlier.outcome is check.outcome

        if check.late and not any(earlier.place == check.place for earlier in self.checks):
            return  # a later check has settled it
        self.checks = [earlier for earlier in self.checks if not settles(earlier)] + [
            replace(check, output="")
        ]
        if len(self.checks) > _MOST_KEPT:
            self.checks.remove(
                min(self.checks, key=lambda each: (each.outcome is Outcome.FAILED, each.place))
            )

    def judge(self, claim: Cite | None, *, needs_tests: bool) -> Finding:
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
        return passed(Say.VERIFIED(check=cite(proof).text), self.change, proof, claim)

    def _failure(self, check: Check, fresh: list[Check], claim: Cite | None) -> Finding:
        text = cite(check).text
        changes = [each.place for each in (self.change, self.doubt) if each]
        mended_maybe = any(place > check.place for place in changes)
        again = [other for other in fresh if other.place > check.place and other.resembles(check)]
        again = [other for other in again if other.outcome is not Outcome.FAILED]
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
