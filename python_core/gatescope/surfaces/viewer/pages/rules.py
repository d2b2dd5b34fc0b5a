"""How well the rules are kept, and one rule's findings."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from gatescope.authoring.guide import summary
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.reports import Reports
from gatescope.base.validation import Model
from gatescope.sessions.queries.health import RuleHealth, rule_health, with_unused
from gatescope.sessions.queries.selection import Selection
from gatescope.sessions.queries.verdicts import lapses, rulebooks
from gatescope.sessions.rules.rulebook import Rulebook
from gatescope.sessions.store.database import Database
from gatescope.sessions.workspace.source import ModelFinder, ModelSource
from gatescope.surfaces.viewer.pages.cache import from_store
from gatescope.surfaces.viewer.pages.common import (
    PAGE_SIZE,
    Choices,
    Findings,
    PageRequest,
    Paging,
)
from gatescope.surfaces.viewer.pages.setup import model_for


class UnmeasurableRow(Model):
    """A clause that a model declares no log can confirm."""

    clause: str
    source: str
    reason: str | None


class HealthPage(Model):
    """The page of all rules."""

    rules: list[RuleHealth]
    """The gravest lapses first, and last the rules that had no opportunity."""
    unmeasurable: list[UnmeasurableRow]
    choices: Choices


def _models(ask: PageRequest) -> tuple[ModelSource, ...]:
    """Those whose rules are listed even if they have judged no session."""
    found = [] if ask.query.project or ask.site.model else [*ModelFinder().users_models]
    with suppress(Problem):  # Setup says why
        found.append(model_for(ask).source)
    return tuple(source for source in found if source.is_readable)


def _books(db: Database, ask: PageRequest) -> dict[int, Rulebook]:
    """Of the project, whatever the other filters leave of its sessions."""
    return with_unused(rulebooks(db, Selection(folders=ask.query.scope(db).folders)), _models(ask))


@partial(from_store, beside=_models)
def health(db: Database, ask: PageRequest) -> HealthPage:
    rules = rule_health(db, ask.query.scope(db), books := _books(db, ask))
    clauses = {(e.clause, e.source): e for book in books.values() for e in book.model.unmeasurable}
    return HealthPage(
        rules=sorted(
            rules, key=lambda r: (not r.opportunities, r.compliance == 1, r.severity, r.compliance or 0)
        ),
        unmeasurable=[
            UnmeasurableRow(clause=e.clause, source=e.source, reason=e.reason) for e in clauses.values()
        ],
        choices=Choices.of(db),
    )


class RulePage(Model):
    """One rule's figures, and a page of its findings."""

    rule: RuleHealth
    namesakes: list[RuleHealth]
    """Other models' rules with the same id."""
    description: str
    canon: str
    problems: list[Message]
    findings: Findings
    paging: Paging
    choices: Choices


@partial(from_store, beside=_models)
def rule_page(db: Database, ask: PageRequest) -> RulePage:
    query, books = ask.query, _books(db, ask)
    if not (found := rule_health(db, scope := query.scope(db), books, ask.subject)):
        raise Problem(Reports.RULE_UNKNOWN(rule=ask.subject, hint=""))
    state = max(found, key=lambda each: (each.variant == query.variant, each.opportunities))
    rule = books[state.models[-1]].rule(state.id)
    assert rule
    total = {
        "FAIL": state.failed,
        "REVIEW": state.unproven,
        "PASS": 0,
        None: state.failed + state.unproven,
    }
    only = replace(scope, models=state.models, rule=rule.id, verdict=query.verdict)
    return RulePage(
        rule=state,
        namesakes=[each for each in found if each is not state],
        description=summary(type(rule.archetype)) if rule.archetype else "",
        canon=rule.canon,
        problems=rule.problems,
        findings=Findings.of(db, lapses(db, only, PAGE_SIZE, query.offset)),
        paging=Paging.of(query, total[query.verdict]),
        choices=Choices.of(db),
    )
