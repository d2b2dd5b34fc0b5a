"""How well the rules are kept, and one rule's findings."""

from dataclasses import replace

from gatescope.authoring.guide import summary
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.reports import Reports
from gatescope.base.validation import Model
from gatescope.sessions.queries.health import RuleHealth, rule_health
from gatescope.sessions.queries.selection import Selection
from gatescope.sessions.queries.verdicts import lapses, rulebooks
from gatescope.sessions.store.database import Database
from gatescope.surfaces.viewer.pages.cache import from_store
from gatescope.surfaces.viewer.pages.common import (
    PAGE_SIZE,
    Choices,
    Findings,
    PageRequest,
    Paging,
    rules_in,
)


class UnmeasurableRow(Model):
    clause: str
    source: str
    reason: str | None


class HealthRow(Model):
    rules: list[RuleHealth]
    """The gravest lapses first, and last the rules that had no opportunity."""
    unmeasurable: list[UnmeasurableRow]
    choices: Choices


@from_store
def health(db: Database, ask: PageRequest) -> HealthRow:
    books = rulebooks(db, ask.query.scope(db))
    rules = rule_health(db, ask.query.scope(db), books)
    clauses = {(e.clause, e.source): e for book in books.values() for e in book.model.unmeasurable}
    return HealthRow(
        rules=sorted(rules, key=lambda r: (not r.opportunities, r.compliance == 1, r.severity, r.compliance)),
        unmeasurable=[
            UnmeasurableRow(clause=e.clause, source=e.source, reason=e.reason) for e in clauses.values()
        ],
        choices=Choices.of(db),
    )


class RulePage(Model):
    rule: RuleHealth
    description: str
    canon: str
    problems: list[Message]
    findings: Findings
    paging: Paging
    choices: Choices


@from_store
def rule_page(db: Database, ask: PageRequest) -> RulePage:
    query = ask.query
    books = rulebooks(db, Selection())
    if (rule := rules_in(books.values()).get(ask.subject)) is None:
        raise Problem(Reports.RULE_UNKNOWN(rule=ask.subject, hint=""))
    (state,) = rule_health(db, query.scope(db), books, rule.id)
    total = {
        "FAIL": state.failed,
        "REVIEW": state.unproven,
        "PASS": 0,
        None: state.failed + state.unproven,
    }
    only = replace(query.scope(db), rule=rule.id, verdict=query.verdict)
    return RulePage(
        rule=state,
        description=summary(type(rule.archetype)) if rule.archetype else "",
        canon=rule.canon,
        problems=rule.problems,
        findings=Findings.of(db, lapses(db, only, PAGE_SIZE, query.offset)),
        paging=Paging.of(query, total[query.verdict]),
        choices=Choices.of(db),
    )
