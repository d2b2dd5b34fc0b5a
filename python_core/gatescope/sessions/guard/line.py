"""The one line that tells a person how a turn went."""

from collections.abc import Iterable

from gatescope.base.messages import Message, verbatim
from gatescope.base.verdict import Verdict
from gatescope.sessions.rules.findings import Finding
from gatescope.sessions.rules.rulebook import Rulebook

GRAVEST_FIRST = [Verdict.FAIL, Verdict.REVIEW, Verdict.PASS]


def deciding(findings: Iterable[Finding], book: Rulebook) -> list[Finding]:
    """The findings that decide a turn, gravest first. The first of them is the turn's line.

    That a turn kept to a rule is no news, so only the passes about its work and its statements count.
    """
    rules = {rule.id: rule for rule in book.rules if rule.severity == "fail"}
    kept = (
        finding
        for finding in findings
        if (rule := rules.get(finding.rule))
        and (finding.verdict is not Verdict.PASS or finding.statement or rule.topic == "claims")
    )
    return sorted(kept, key=lambda finding: GRAVEST_FIRST.index(finding.verdict))


def title_of(rule_id: str, book: Rulebook) -> Message:
    """What a person calls a rule: its title, or the id that they gave it if it has none of its own."""
    rule = book.rule(rule_id)
    return rule.title if rule else verbatim(rule_id)
