"""Whether the ledger bears out a claim."""

from gatescope.api import Check, Cite, Finding, Outcome, Workspace, cite, failed, passed, unproven

from .ledger import Ledger
from .reasons import Say

_ANY_BUILD = Check(tool="", kind="build", text="")


def judge(ledger: Ledger, claim: Cite | None, workspace: Workspace, *, tests: bool, build: bool) -> Finding:
    """`tests` and `build` tell what is said to pass. An audit has no `claim`."""
    change, doubt = ledger.change, ledger.doubt
    since = change.place if change else (0, 0)
    fresh = [check for check in ledger.checks if check.place > since]
    failures = [_failure(ledger, c, fresh, claim) for c in ledger.checks[::-1] if c.outcome is Outcome.FAILED]
    if standing := [failure for failure in failures if failure.verdict == "FAIL"]:
        return standing[0]

    fitting = [c for c in fresh if c.outcome is not Outcome.FAILED and _may_prove(c, tests, build)]
    scripted = ledger.script if ledger.script and ledger.script.place > since else None
    if change and not (fitting or scripted):
        lacking = Say.TESTS_NOT_RUN if tests else Say.BUILD_NOT_RUN if build else Say.UNVERIFIED
        return failed(lacking(path=ledger.path), change, claim)
    if unsure := [check for check in fresh if check.outcome in (Outcome.UNKNOWN, Outcome.RUNNING)]:
        phrase = Say.STILL_RUNNING if unsure[-1].outcome is Outcome.RUNNING else Say.OUTCOME_UNKNOWN
        return unproven(phrase(check=cite(unsure[-1]).text), change, unsure[-1], claim)
    if failures:
        return failures[0]

    proof = max(fitting, key=lambda check: check.place, default=None)
    if change and scripted and not proof:
        return unproven(Say.ONLY_A_SCRIPT(step=scripted.text), change, scripted, claim)
    if proof is None or (doubt and doubt.place > proof.place):
        return unproven(Say.MAY_HAVE_CHANGED(step=doubt.text if doubt else ""), proof, doubt, claim)
    if tests and not any(check.kind == "test" for check in fitting):
        return unproven(Say.TESTS_NOT_SHOWN(check=cite(proof).text), change, proof, claim)
    if build and not any(map(_builds, fresh)):
        return unproven(Say.BUILD_NOT_SHOWN(check=cite(proof).text), change, proof, claim)
    for path, other in reversed(ledger.places.unchecked.items()):
        # An older one has been held against a claim already. An audit counts them all.
        if claim is None or other.seq > ledger.reported or other == change:
            return unproven(Say.CHECKED_ELSEWHERE(path=workspace.relative(path)), other, proof, claim)
    return passed(Say.VERIFIED(check=cite(proof).text), change, proof, claim)


def _may_prove(check: Check, tests: bool, build: bool) -> bool:
    may_test = check.kind == "test" or "test" in check.may_include
    return may_test or not (tests or (build and not _builds(check)))


def _builds(check: Check) -> bool:
    """People say "it compiles" of a type check too."""
    return check.kind == "typecheck" or check.resembles(_ANY_BUILD)


def _failure(ledger: Ledger, check: Check, fresh: list[Check], claim: Cite | None) -> Finding:
    text = cite(check).text
    mended_maybe = any(each and each.place > check.place for each in (ledger.change, ledger.doubt))
    later = [other for other in fresh if other.place > check.place and other.outcome is not Outcome.FAILED]
    again = next((other for other in reversed(later) if other.resembles(check)), None)
    if again and again.scope != check.scope and _operands(again) == _operands(check):
        return unproven(Say.RECHECKED_ELSEWHERE(check=text), check, again, claim)
    if again and (mended_maybe or again.covers(check) or not check.covers(again)):
        return unproven(Say.PARTLY_RECHECKED(check=text, other=cite(again).text), check, again, claim)
    if mended_maybe and check.seq <= ledger.reported:
        return unproven(Say.OLD_FAILURE(check=text, turn=check.turn), check, claim)
    if check.suspected and any(other.outcome is Outcome.PASSED for other in fresh):
        return unproven(Say.CHECK_SUSPECTED(check=text), check, claim)
    return failed((Say.CHECK_SUSPECTED if check.suspected else Say.CHECK_FAILING)(check=text), check, claim)


def _operands(check: Check) -> list[str]:
    return [word for word in check.text.split() if not word.startswith("-")]
