"""A whole policy on a whole file: every rule on every group, and one verdict from them all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from gatescope.api import Judgement, Message, MetricResult, Problem, ScoreTable, Verdict, printable

from .arithmetic import Arithmetic
from .outcomes import Compared, RuleOutcome
from .phrases import Choice, Drop, Say
from .policy import MetricRule, Policy
from .rule import decide, gap_notes, result_of, unfit
from .selection import Selector
from .series import ScoreColumn, Series

_Group = tuple[str, ...]


class _Run:
    """One file under one rule: its groups of rows, or why it has none."""

    def __init__(self, series: Series, selector: Selector, policy: Policy) -> None:
        self.series, self._selector = series, selector
        self._chosen = policy.where.keys() | series.rule.where.keys()
        self.groups: dict[_Group, Sequence[int]] = {}
        self.obstacle: Message | None = None
        self.selected: int | None = None
        self.notes: list[Message] = []
        try:
            if not series.table:
                raise Problem(Say.EMPTY_DATA())
            rows = selector.select(policy.where, everything := range(len(series.table)))
            self.selected = len(rows)
            self.groups = selector.groups(policy.group_by, selector.select(series.rule.where, rows))
            self.notes += selector.unlabelled(policy.where, everything)
            self.notes += selector.unlabelled(series.rule.where, rows)
        except Problem as problem:
            self.obstacle = problem.message

    def system(self, group: _Group) -> dict[str, str]:
        """In a summary, which of its tasks or benchmarks a figure belongs to."""
        table, rows = self.series.table, self.groups.get(group, [])
        is_one_figure = table.is_summary and len(rows) == 1
        return {name: table.label(name)[rows[0]] for name in table.systems} if is_one_figure else {}

    def column(self, group: _Group, name: str) -> tuple[ScoreColumn, Message | None]:
        rows = self.groups.get(group, [])
        obstacle = self.obstacle or unfit(self.series, name) or self._selector.pooling(rows, self._chosen)
        return ScoreColumn(self.series, rows), obstacle


@dataclass
class ThresholdGate:
    """One application of a policy to a table, and to its baseline if it has one."""

    scores: ScoreTable
    baseline: ScoreTable | None
    policy: Policy
    arithmetic: Arithmetic
    fails_despite_gaps: bool
    _outcomes: list[RuleOutcome] = field(default_factory=list)
    _notes: list[Message] = field(default_factory=list)

    def judge(self) -> Judgement:
        tables = [table for table in (self.scores, self.baseline) if table is not None]
        selectors = [(table, Selector(table)) for table in tables]
        metrics: list[MetricResult] = []
        for rule in self.policy.rules:
            runs = [
                _Run(Series(table, rule, self.arithmetic), selector, self.policy)
                for table, selector in selectors
            ]
            metrics += self._judge_rule(rule, *runs)
        verdict = Verdict.overall(outcome.verdict for outcome in self._outcomes)
        ranked = sorted(self._outcomes, key=RuleOutcome.rank)
        reasons = [each.why for each in ranked if each.verdict is not Verdict.PASS or verdict is Verdict.PASS]
        if self.baseline is not None and not any(rule.needs_baseline for rule in self.policy.rules):
            self._notes.insert(0, Drop.BASELINE_NOT_GATED())
        warnings = [outcome.why for outcome in ranked if outcome.is_warning]
        notes = [note for note in dict.fromkeys(warnings + self._notes) if note not in reasons]
        return Judgement(verdict=verdict, reasons=list(dict.fromkeys(reasons)), metrics=metrics, notes=notes)

    def _judge_rule(self, rule: MetricRule, now: _Run, before: _Run | None = None) -> Iterator[MetricResult]:
        self._notes += now.notes
        unseen = self._rows_unseen(now)
        where = {
            printable(name): [*map(printable, values)]
            for name, values in (self.policy.where | rule.where).items()
        }
        earlier = before.groups if before and rule.needs_baseline and not now.obstacle else {}
        # Groups may come and go if the rule says so, as long as some are compared.
        may_differ = rule.unpaired == "warn" and not earlier.keys().isdisjoint(now.groups)
        for values in {**now.groups, **earlier} or [()]:
            group = dict(zip(self.policy.group_by, values, strict=False)) | now.system(values)
            name = rule.metric + "".join(f" [{label}={value}]" for label, value in group.items())
            column, obstacle = now.column(values, name)
            compared = Compared([])
            if not column.rows and not obstacle:
                lost = RuleOutcome(Verdict.REVIEW, obstacle := Drop.GROUP_LOST(metric=name))
                outcomes = [lost.as_warning() if may_differ else lost]
            elif obstacle:
                outcomes = [RuleOutcome(Verdict.REVIEW, obstacle)]
            else:
                if may_differ and values not in earlier:
                    compared = Compared(
                        [RuleOutcome(Verdict.REVIEW, Drop.GROUP_NEW(metric=name)).as_warning()]
                    )
                elif before or rule.needs_baseline:
                    compared = _against_baseline(column, before, values, name)
                outcomes = [decide(column, name, unseen, self.fails_despite_gaps)]
                self._notes += [*compared.notes, *gap_notes(column, name)]
                if rule.needs_baseline:
                    outcomes += compared.outcomes
                else:
                    self._notes += [outcome.why for outcome in compared.outcomes]
            # A rule that only warns still blocks when it could check nothing, as with a misspelt metric.
            checked = column.valid and (rule.has_limit or (compared.figures and compared.figures.pairs))
            only_warns = rule.severity == "warn" and checked and not obstacle
            self._outcomes += [outcome.as_warning() if only_warns else outcome for outcome in outcomes]
            deciding = replace(min(outcomes, key=RuleOutcome.rank), value=outcomes[0].value)
            result = result_of(column, deciding, group, has_mean=not obstacle)
            yield result.model_copy(update={"baseline": compared.figures, "where": where})

    def _rows_unseen(self, now: _Run) -> int:
        expected = self.policy.expect_rows
        if not expected or now.selected in (None, expected):
            return 0
        why = Choice.ROW_COUNT_UNEXPECTED(found=now.selected, expected=expected)
        self._outcomes.append(RuleOutcome(Verdict.REVIEW, why))
        return max(0, expected - (now.selected or 0))


def _against_baseline(column: ScoreColumn, before: _Run | None, group: _Group, name: str) -> Compared:
    if before is None:
        return Compared.impossible(Drop.BASELINE_MISSING(metric=name))
    earlier, obstacle = before.column(group, name)
    if obstacle:
        return Compared.impossible(Drop.BASELINE_UNUSABLE(cause=obstacle))
    from .baseline import compare  # most checks have no baseline, and start sooner without it

    return compare(column, earlier, name)
