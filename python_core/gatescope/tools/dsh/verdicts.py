"""The answer to DSH's `/gatescope`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from gatescope.base.judgement import RuleResult
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.answers import Answer
from gatescope.base.phrases.guard import Guarding
from gatescope.base.phrases.reports import Reports
from gatescope.base.phrases.rules import Models
from gatescope.base.verdict import Verdict
from gatescope.receipts import store
from gatescope.receipts.freshness import FreshnessChecker
from gatescope.receipts.receipt import Receipt
from gatescope.sessions.rules.findings import Finding
from gatescope.tools.dsh.guard import NewEvents
from gatescope.tools.status import Status, status_of
from gatescope.tools.tool import Caller, ToolResult, tool

_MOST_FINDINGS = 20
_MOST_RUNS = 10
_GRAVEST_FIRST = [Verdict.FAIL, Verdict.REVIEW, Verdict.PASS]


class VerdictsArguments(NewEvents):
    everything: bool = False


class Verdicts(ToolResult):
    tally: dict[Verdict, int]
    findings: list[RuleResult]
    unlisted: int
    model: Message
    runs: list[tuple[str, Status]]

    def lines(self) -> Iterator[Message | str]:
        tally = Counter(self.tally)
        yield Guarding.TALLY(
            failed=tally[Verdict.FAIL], unproven=tally[Verdict.REVIEW], passed=tally[Verdict.PASS]
        )
        for each in self.findings:
            yield Reports.FINDING(verdict=each.verdict, rule=each.rule, turn=each.turn, reason=each.reason)
        if self.unlisted:
            yield Answer.MORE(count=self.unlisted)
        yield self.model
        if self.runs:
            yield Guarding.OWN_RUNS()
        for subject, run in self.runs:
            time = str(run.created_at)[:19]
            yield Answer.RUN_ROW(run=str(run.run_id)[:8], time=time, verdict=run.headline(), subject=subject)


@tool(group="host", read_only=False)
def session_verdicts(arguments: VerdictsArguments, caller: Caller) -> Verdicts:
    """The running session's findings, gravest and newest first, and its receipts."""
    guard, inspector = arguments.delivered(caller).guard(after_a_gap=True), FreshnessChecker()
    severities = {rule.id: rule.severity for rule in guard.book.rules}
    findings = [
        RuleResult(rule=f.rule, severity=severities[f.rule], turn=f.turn, verdict=f.verdict, reason=f.reason)
        for f in sorted(
            _passes_merged(guard.findings()), key=lambda f: (_GRAVEST_FIRST.index(f.verdict), -f.turn)
        )
    ]
    told = [
        f for f in findings if arguments.everything or f.verdict is not Verdict.PASS or f.severity == "fail"
    ]
    shown = told if arguments.everything else told[:_MOST_FINDINGS]
    receipts = sorted(_receipts_of(caller.session_id), key=lambda receipt: receipt.created_at, reverse=True)
    return Verdicts(
        tally=Counter(finding.verdict for finding in findings),
        findings=shown,
        unlisted=len(told) - len(shown),
        model=Models.APPLIED(model=guard.book.source.name),
        runs=[(receipt.subject, status_of(receipt, inspector)) for receipt in receipts[:_MOST_RUNS]],
    )


def _passes_merged(findings: list[Finding]) -> list[Finding]:
    """As in a report, a rule's passes count once a turn."""
    merged: dict[object, Finding] = {}
    for position, finding in enumerate(findings):
        merged.setdefault(
            (finding.rule, finding.turn) if finding.verdict is Verdict.PASS else position, finding
        )
    return list(merged.values())


def _receipts_of(session_id: str | None) -> Iterator[Receipt]:
    for run_id in store.run_ids():
        with suppress(Problem):  # whose a damaged receipt is cannot be told
            if (receipt := store.load(run_id)).session_id == session_id:
                yield receipt
