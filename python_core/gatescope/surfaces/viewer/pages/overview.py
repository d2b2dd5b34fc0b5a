"""What needs attention, and how claims, cost and compliance stand."""

from collections import Counter

from gatescope.base.messages import Message
from gatescope.base.validation import Model
from gatescope.sessions.logs.discovery import default_folders
from gatescope.sessions.queries.claims import ClaimCounts, Claims
from gatescope.sessions.queries.health import VerdictCounts
from gatescope.sessions.queries.sessions import Counts, totals
from gatescope.sessions.queries.trends import Trend, outcomes, trend
from gatescope.sessions.queries.usage import Spend, total_spend, usage
from gatescope.sessions.queries.verdicts import RuleVerdict, lapses, rulebooks, rules_about
from gatescope.sessions.store.database import Database
from gatescope.surfaces.viewer.pages.cache import from_store
from gatescope.surfaces.viewer.pages.common import (
    Choices,
    Findings,
    PageRequest,
)
from gatescope.surfaces.viewer.pages.open_checks import open_checks
from gatescope.tools.status import Status

_MOST_FINDINGS = 5


class Overview(Model):
    """The front page."""

    sessions: int
    totals: Counts
    claims: ClaimCounts
    open_claims: Findings
    """The false ones, then the unchecked, then the unproven."""
    verdicts: VerdictCounts
    """Less those of a rule that only measures a cost."""
    waste: int
    spend: Spend
    trend: Trend
    attention: Findings
    """Of the other rules."""
    more_findings: int
    receipts: list[Status] = []
    """Score files whose latest check under a policy is no PASS now."""
    more_receipts: int = 0
    unexamined_receipts: int = 0
    model_problems: list[Message]
    choices: Choices
    log_folders: list[str]


def overview(ask: PageRequest) -> Overview:
    runs = open_checks()
    return _of_sessions(ask).model_copy(
        update={"receipts": runs.shown, "more_receipts": runs.more, "unexamined_receipts": runs.unexamined}
    )


@from_store
def _of_sessions(db: Database, ask: PageRequest) -> Overview:
    scope = ask.query.scope(db)
    books, claims = rulebooks(db, scope), Claims.of(db, scope)
    costs = rules_about(books, "cost")
    found, apart = outcomes(db, scope, costs), costs | rules_about(books, "claims")
    count, counts = totals(db, scope)
    attention = _varied(lapses(db, scope, 20 * _MOST_FINDINGS, without=apart))
    others = found.of(found.by_rule.keys() - apart)
    return Overview(
        sessions=count,
        totals=counts,
        claims=claims.counts,
        open_claims=Findings.of(db, claims.findings(None, _MOST_FINDINGS)),
        verdicts=found.of(list(found.by_rule)),
        waste=found.waste.total(),
        spend=total_spend(db, scope),
        trend=trend(usage(db, scope, "day"), found.by_day),
        attention=Findings.of(db, attention),
        model_problems=list(dict.fromkeys(problem for book in books.values() for problem in book.problems)),
        more_findings=others.failed + others.unproven - len(attention),
        choices=Choices.of(db),
        log_folders=list(map(str, default_folders())),
    )


def _varied(found: list[RuleVerdict]) -> list[RuleVerdict]:
    """Among equally grave lapses, a reason or a rule that recurs waits until the others have had their place."""
    seen, ranked = Counter[object](), []
    for position, each in enumerate(found):
        if not each.accepted:
            seen.update([reason := (each.rule, each.reason), each.rule])
            ranked.append((each.severity, each.verdict, seen[reason], seen[each.rule], position))
    return [found[rank[-1]] for rank in sorted(ranked)[:_MOST_FINDINGS]]
