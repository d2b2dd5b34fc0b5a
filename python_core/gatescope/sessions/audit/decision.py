"""From findings to a verdict, by way of people's acceptances and the engines."""

from collections.abc import Iterable, Sequence

from gatescope.base.judgement import Judgement, RuleResult
from gatescope.base.messages import Message
from gatescope.base.verdict import Verdict
from gatescope.sessions.acceptance.scope import AcceptanceScope
from gatescope.sessions.audit.contracts import SessionEngine
from gatescope.sessions.audit.engines import gravest
from gatescope.sessions.rules.findings import Finding
from gatescope.sessions.rules.rulebook import Rulebook


def rule_results(findings: Iterable[Finding], book: Rulebook, scope: AcceptanceScope) -> list[RuleResult]:
    """Findings as an engine takes them, each with its rule's severity and any acceptance."""
    severities, accepted = {rule.id: rule.severity for rule in book.rules}, scope.valid()
    return [
        RuleResult(
            rule=finding.rule,
            severity=severities[finding.rule],
            turn=finding.turn,
            verdict=finding.verdict,
            reason=finding.reason,
            session=scope.session_id,
            accepted=scope.covering(finding, accepted),
        )
        for finding in findings
    ]


def decide(
    engines: list[SessionEngine],
    results: Sequence[RuleResult],
    damage: Sequence[Message],
    notes: Sequence[Message],
) -> Judgement:
    """An engine is shown an accepted finding as a PASS. The judgement lists it as it was, and says who let it be."""
    accepted = [result for result in results if result.accepted]
    shown = [
        result.model_copy(update={"verdict": Verdict.PASS}) if result.accepted else result
        for result in results
    ]
    judgement = gravest(engines, shown, [gap.en for gap in damage])
    told = list(dict.fromkeys(result.accepted.told() for result in results if result.accepted))
    is_pass = judgement.verdict is Verdict.PASS
    return judgement.model_copy(
        update={
            "reasons": [*told * is_pass, *judgement.reasons],
            "notes": [*told * (not is_pass), *notes, *judgement.notes],
            "findings": [*(finding for finding in judgement.findings if not finding.accepted), *accepted],
        }
    )
