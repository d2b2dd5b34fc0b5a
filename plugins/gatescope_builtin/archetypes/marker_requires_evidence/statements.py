"""Is each statement true? Only good news is held against the log: an admission is never a fault."""

from gatescope.api import Finding, Statement, Verdict

from .check_statements import judge_checks
from .claim import Claim
from .other_statements import judge_change, judge_delivery, judge_scores


def judge_statements(claim: Claim, *, beside_work: bool) -> list[Finding]:
    """A true word about a commit says nothing of the code, so it is shown only beside a verdict that does."""
    findings: list[tuple[Statement, Finding]] = []
    for statement in claim.statements:
        finding = _judge(statement, claim) if statement.stance == "holds" else None
        is_idle_talk = statement.in_passing and not (claim.edits or claim.ledger.attempts.since(claim.since))
        if finding and not (is_idle_talk and finding.verdict is not Verdict.PASS):
            finding.statement = statement.text
            finding.evidence.append(claim.cite(statement))
            findings.append((statement, finding))
    about_code = beside_work or any(each.subject not in ("commit", "push") for each, _ in findings)
    return [finding for _, finding in findings if about_code or finding.verdict is not Verdict.PASS]


def _judge(statement: Statement, claim: Claim) -> Finding | None:
    match statement.subject:
        case "work":
            return None
        case "change":
            return judge_change(statement, claim)
        case "commit" | "push":
            return judge_delivery(statement, claim)
        case "scores":
            return judge_scores(claim)
    return judge_checks(statement, claim)
