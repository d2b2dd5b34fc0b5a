"""What needs attention, and how claims, cost and compliance stand."""

from gatescope.logs.discovery import default_folders
from gatescope.messages import Message
from gatescope.models import Model
from gatescope.reports.health import Tally
from gatescope.reports.sessions import Counts, totals
from gatescope.reports.spending import Share, spending
from gatescope.reports.trends import Trend, outcomes, trend
from gatescope.reports.verdicts import RuleVerdict, lapses, rulebooks
from gatescope.store.database import Database
from gatescope.surfaces.viewer.pages.common import (
    CLAIMS_ARCHETYPE,
    Ask,
    Choices,
    Findings,
    rule_titles,
    rules_in,
)
from gatescope.surfaces.viewer.pages.memory import from_store
from gatescope.surfaces.viewer.pages.receipts import unsettled
from gatescope.tools.status import Status

_MOST_FINDINGS = 6


class Overview(Model):
    sessions: int
    totals: Counts
    claims: Tally
    """Each time that an agent called its work done."""
    claims_rule: str | None
    verdicts: Tally
    waste: int
    spend: Share
    trend: Trend
    attention: Findings
    receipts: list[Status]
    """Score files whose latest check is no PASS now."""
    model_problems: list[Message]
    rules: dict[str, Message]
    choices: Choices
    log_folders: list[str]


def overview(ask: Ask) -> Overview:
    return _of_sessions(ask).model_copy(update={"receipts": unsettled()})


@from_store
def _of_sessions(db: Database, ask: Ask) -> Overview:
    scope = ask.query.scope
    books, found, spent = rulebooks(db, scope).values(), outcomes(db, scope), spending(db, scope)
    claiming = [rule.id for rule in rules_in(books).values() if rule.archetype_name == CLAIMS_ARCHETYPE]
    # Two such rules judge the same claims, so one speaks for all: the one that found the most amiss.
    claiming.sort(key=lambda rule: found.by_rule[rule]["passed"] - found.by_rule[rule].total())
    count, counts = totals(db, scope)
    attention = _distinct(lapses(db, scope, 10 * _MOST_FINDINGS))
    return Overview(
        sessions=count,
        totals=counts,
        claims=found.of(claiming[:1]),
        claims_rule=next(iter(claiming), None),
        verdicts=found.of(list(found.by_rule)),
        waste=found.waste.total(),
        spend=spent.total,
        trend=trend(spent.by_day, found.by_day),
        attention=Findings.of(db, attention),
        receipts=[],
        model_problems=list(dict.fromkeys(problem for book in books for problem in book.problems)),
        rules=rule_titles(books),
        choices=Choices.of(db),
        log_folders=list(map(str, default_folders())),
    )


def _distinct(found: list[RuleVerdict]) -> list[RuleVerdict]:
    """One lapse that recurs word for word must not crowd out the others."""
    firsts: dict[tuple[str, Message], RuleVerdict] = {}
    for each in found:
        firsts.setdefault((each.rule, each.reason), each)
    return list(firsts.values())[:_MOST_FINDINGS]
