"""What needs attention, and how claims, cost and compliance stand."""

from gatescope.base.messages import Message
from gatescope.base.validation import Model
from gatescope.sessions.logs.discovery import default_folders
from gatescope.sessions.queries.health import VerdictCounts
from gatescope.sessions.queries.sessions import Counts, totals
from gatescope.sessions.queries.trends import ModelRule, OutcomeCounts, Trend, outcomes, trend
from gatescope.sessions.queries.usage import Spend, total_spend, usage
from gatescope.sessions.queries.verdicts import RuleVerdict, lapses, rulebooks
from gatescope.sessions.rules.rulebook import Rulebook
from gatescope.sessions.store.database import Database
from gatescope.surfaces.viewer.pages.cache import from_store
from gatescope.surfaces.viewer.pages.common import (
    CLAIMS_ARCHETYPE,
    COST_ARCHETYPE,
    Choices,
    Findings,
    PageRequest,
    rule_titles,
)
from gatescope.surfaces.viewer.pages.open_checks import unsettled
from gatescope.tools.status import Status

_MOST_FINDINGS = 6


class Overview(Model):
    sessions: int
    totals: Counts
    claims: VerdictCounts
    """Each time that an agent called its work done."""
    claims_rule: str | None
    """The first of `claims_rules`."""
    claims_rules: list[str]
    """Those that `claims` sums, the one that found the most amiss first."""
    verdicts: VerdictCounts
    """Less those of a rule that only measures a cost."""
    waste: int
    spend: Spend
    trend: Trend
    attention: Findings
    receipts: list[Status] = []
    """Score files whose latest check under a policy is no PASS now."""
    more_receipts: int = 0
    unexamined_receipts: int = 0
    model_problems: list[Message]
    rules: dict[str, Message]
    choices: Choices
    log_folders: list[str]


def overview(ask: PageRequest) -> Overview:
    runs = unsettled()
    return _of_sessions(ask).model_copy(
        update={"receipts": runs.shown, "more_receipts": runs.more, "unexamined_receipts": runs.unexamined}
    )


@from_store
def _of_sessions(db: Database, ask: PageRequest) -> Overview:
    scope = ask.query.scope(db)
    by_model = rulebooks(db, scope)
    books, found = by_model.values(), outcomes(db, scope, set(_rules_of(by_model, COST_ARCHETYPE)))
    claiming = _claiming(by_model, found)
    claims_rules = list(dict.fromkeys(rule for _, rule in claiming))
    count, counts = totals(db, scope)
    attention = _distinct(lapses(db, scope, 10 * _MOST_FINDINGS))
    return Overview(
        sessions=count,
        totals=counts,
        claims=found.of(claiming),
        claims_rule=next(iter(claims_rules), None),
        claims_rules=claims_rules,
        verdicts=found.of(list(found.by_rule)),
        waste=found.waste.total(),
        spend=total_spend(db, scope),
        trend=trend(usage(db, scope, "day"), found.by_day),
        attention=Findings.of(db, attention),
        model_problems=list(dict.fromkeys(problem for book in books for problem in book.problems)),
        rules=rule_titles(books),
        choices=Choices.of(db),
        log_folders=list(map(str, default_folders())),
    )


def _rules_of(books: dict[int, Rulebook], archetype: str) -> list[ModelRule]:
    return [
        (model, rule.id)
        for model, book in books.items()
        for rule in book.rules
        if rule.enabled and rule.archetype_name == archetype
    ]


def _claiming(books: dict[int, Rulebook], found: OutcomeCounts) -> list[ModelRule]:
    """Two such rules of one model judge the same claims, so one speaks for both: that with the most amiss."""

    def weight(rule: ModelRule) -> tuple[int, int]:
        tally = found.of([rule])
        return tally.failed + tally.unproven, tally.opportunities

    chosen: dict[int, str] = {}
    for model, rule in sorted(_rules_of(books, CLAIMS_ARCHETYPE), key=weight, reverse=True):
        chosen.setdefault(model, rule)
    return list(chosen.items())


def _distinct(found: list[RuleVerdict]) -> list[RuleVerdict]:
    """One lapse that recurs word for word must not crowd out the others."""
    firsts: dict[tuple[str, Message], RuleVerdict] = {}
    for each in found:
        firsts.setdefault((each.rule, each.reason), each)
    return list(firsts.values())[:_MOST_FINDINGS]
