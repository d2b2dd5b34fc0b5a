"""`rules`: how well each rule is kept."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import Field

from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.reports import Heading, Reports
from gatescope.base.validation import nearest
from gatescope.sessions.events.paths import resolve
from gatescope.sessions.queries import health
from gatescope.sessions.queries.health import RuleHealth, last_weeks
from gatescope.sessions.queries.verdicts import AppliedModel, RuleVerdict, lapses, rulebooks
from gatescope.sessions.workspace.model import hint
from gatescope.sessions.workspace.source import ModelFinder, named_model
from gatescope.tools.logs.common import Filters, model_lines, page_size, store_for
from gatescope.tools.tables import Cell, percent, table
from gatescope.tools.tool import Caller, ToolResult, tool

_WEEKS_DRAWN = 8
_BARS = "▁▂▃▄▅▆▇█"


class HealthArguments(Filters):
    rule: str | None = Field(None, description="Only this rule.")
    verdict: Literal["FAIL", "REVIEW"] | None = None
    limit: int = Field(10, ge=0, le=10**9, description="How many findings.")
    offset: int = Field(0, ge=0, le=10**9)


class Health(ToolResult):
    """Each rule's figures, with a page of the worst findings."""

    rules: list[RuleHealth]
    findings: list[RuleVerdict]
    """The gravest and costliest of those that are no PASS."""
    models: list[AppliedModel]

    def lines(self) -> Iterator[Message | str]:
        measures = [Heading[name]() for name in ("COMPLIANCE", "COVERAGE", "WASTE", "TREND", "TITLE")]
        headings: list[Message | str] = [
            Heading.RULE(),
            Heading.SEVERITY(),
            "PASS",
            "FAIL",
            "REVIEW",
            *measures,
        ]
        yield from table(headings, map(_row, self.rules), text=(0, 1, -2, -1))
        yield from (Reports.CANDIDATE(rule=rule.id) for rule in self.rules if rule.candidate)
        for each in self.findings:
            rule = f"{each.rule} {each.session.removeprefix('session-')[:18]}"
            yield Reports.FINDING(verdict=each.verdict, rule=rule, turn=each.turn, reason=each.reason)
        yield from model_lines(self.models)


def _row(rule: RuleHealth) -> list[Cell]:
    trend = "".join(
        "·" if week.compliance is None else _BARS[int(week.compliance * (len(_BARS) - 1))]
        for week in last_weeks(rule.trend, _WEEKS_DRAWN)
    )
    counts = [rule.passed, rule.failed, rule.unproven]
    severity = rule.severity if rule.enabled else Heading.OFF()
    return [
        f"{rule.id} ({', '.join(rule.workspaces)})" if rule.workspaces else rule.id,
        severity,
        *counts,
        percent(rule.compliance),
        percent(rule.coverage),
        rule.waste,
        trend,
        rule.title,
    ]


@tool(group="sessions", read_only=True)
def rule_health(arguments: HealthArguments, caller: Caller) -> Health:
    """For every rule: how often it is kept, how often it applies, its trend by week, and its worst findings."""
    with store_for(caller) as db:
        selection = arguments.selection(db)
        books = rulebooks(db, selection)
        if not (books and arguments.project):
            here = resolve(str(caller.opened_in or caller.cwd))
            books = health.with_unused(books, [named_model(caller.model) or ModelFinder().model_for(here)])
        rules = health.rule_health(db, selection, books)
        if arguments.rule and arguments.rule not in (known := [rule.id for rule in rules]):
            raise Problem(
                Reports.RULE_UNKNOWN(rule=arguments.rule, hint=hint(nearest(arguments.rule, known)))
            )
        only = replace(selection, rule=arguments.rule, verdict=arguments.verdict)
        return Health(
            rules=[rule for rule in rules if arguments.rule in (None, rule.id)],
            findings=lapses(
                db, only, arguments.limit and page_size(arguments.limit, caller), arguments.offset
            ),
            models=[AppliedModel.of(book) for book in books.values()],
        )
