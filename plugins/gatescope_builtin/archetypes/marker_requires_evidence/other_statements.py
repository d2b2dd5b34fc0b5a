"""Statements of other things than checks: a commit or a push, a changed file, and scores."""

from gatescope.api import Finding, Outcome, Statement, Verdict

from .claim import Claim
from .findings import found
from .phrases import Say, Says


def judge_delivery(statement: Statement, claim: Claim) -> Finding | None:
    """Of a commit or a push. None if it may have happened out of sight."""
    ledger, says = claim.ledger, Says[statement.subject.upper()]()
    step, command = ledger.git.sent.get(statement.subject), f"git {statement.subject}"
    if step and step.outcome is not Outcome.FAILED:
        shown = step.outcome is Outcome.PASSED
        return found(Verdict.PASS, Say.STATEMENT_TRUE(says=says, check=command), step.cite) if shown else None
    may_have = ledger.elsewhere > (step.cite.seq if step else 0)
    if step:
        reason = Say.STATEMENT_FALSE(says=says, check=command)
        return found(Verdict.REVIEW if may_have else Verdict.FAIL, reason, step.cite)
    return None if may_have else found(Verdict.FAIL, Say.NEVER_RUN(says=says))


def judge_change(statement: Statement, claim: Claim) -> Finding | None:
    """Only a change that was not made gets a finding."""
    ledger = claim.ledger
    unknown = any(not edit.path for edit in ledger.edits.all) or ledger.unseen or ledger.git.moved
    missing = [path for path in statement.paths if path.rpartition("/")[2] not in ledger.touched]
    if not ledger.acted and (missing or claim.says("work", "holds")):
        return found(Verdict.FAIL if missing else Verdict.REVIEW, Say.NO_CHANGE_MADE())
    if missing and missing == statement.paths and not unknown:
        return found(Verdict.REVIEW, Say.FILE_NOT_CHANGED(path=missing[0]))
    return None


def judge_scores(claim: Claim) -> Finding | None:
    """Other evaluations than Gatescope's are not in the ledger."""
    runs = list(reversed(claim.ledger.gates.runs.values()))
    run = next((each for each in runs if each.verdict is Verdict.FAIL), None) or next(iter(runs), None)
    if run is None:
        return None
    return found(run.verdict, Say.GATE_GAVE(says=Says.SCORES(), verdict=run.verdict.value), run.cite)
