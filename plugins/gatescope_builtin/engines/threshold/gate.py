"""A whole policy on a whole file: every rule on every group, and one verdict from them all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gatescope.api import Comparison, Judgement, Message, MetricResult, Problem, ScoreTable, Verdict

from .arithmetic import Arithmetic
from .baseline import compare
from .phrases import Choice, Drop, Why
from .policy import MetricRule, Policy
from .rule import RuleOutcome, decide, result_of, unfit
from .selection import Selector
from .series import ScoreColumn, Series

_DECIDING_FIRST = [Verdict.FAIL, Verdict.REVIEW, Verdict.PASS]


class _Run:
    """One file under one rule: its groups of rows, or why it has none."""

    def __init__(self, series: Series, selector: Selector, policy: Policy) -> None:
        self.series, self._selector = series, selector
        self._chosen = policy.where.keys() | series.rule.where.keys()
        self.groups: dict[tuple[str, ...], Sequence[int]] = {}
        self.obstacle: Message | None = None
        self.selected: int | None = None
        self.notes: list[Message] = []
        try:
            if not series.table:
                raise Problem(Why.EMPTY_DATA())
            rows = selector.select(policy.where, everything := range(len(series.table)))
            self.selected = len(rows)
            self.groups = selector.groups(policy.group_by, selector.select(series.rule.where, rows))
            self.notes += selector.unlabelled(policy.where, everything)
            self.notes += selector.unlabelled(series.rule.where, rows)
        except Problem as problem:
            self.obstacle = problem.message

    def column(self, group: tuple[str, ...], name: str) -> tuple[ScoreColumn, Message | None]:
        rows = self.groups.get(group, [])
        obstacle = self.obstacle or unfit(self.series, name) or self._selector.pooling(rows, self._chosen)
        return ScoreColumn(self.series, rows), obstacle


@dataclass
class ThresholdGate:
    scores: ScoreTable
    baseline: ScoreTable | None
    policy: Policy
    arithmetic: Arithmetic
    fails_despite_gaps: bool
    _deciding: list[RuleOutcome] = field(default_factory=list)
    _warnings: list[Message] = field(default_factory=list)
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
        verdict = Verdict.overall(finding.verdict for finding in self._deciding)
        self._deciding.sort(key=lambda finding: finding.why.code != Why.WARNING.name)
        ranked = sorted(self._deciding, key=lambda finding: _DECIDING_FIRST.index(finding.verdict))
        reasons = [f.why for f in ranked if f.verdict is not Verdict.PASS or verdict is Verdict.PASS]
        if self.baseline is not None and all(rule.max_drop is None for rule in self.policy.rules):
            self._notes.insert(0, Drop.BASELINE_NOT_GATED())
        notes = [note for note in dict.fromkeys(self._warnings + self._notes) if note not in reasons]
        return Judgement(verdict=verdict, reasons=list(dict.fromkeys(reasons)), metrics=metrics, notes=notes)

    def _judge_rule(self, rule: MetricRule, now: _Run, before: _Run | None = None) -> Iterator[MetricResult]:
        self._notes += now.notes
        expected, unseen = self.policy.expect_rows, 0
        if expected and now.selected is not None and now.selected != expected:
            why = Choice.ROW_COUNT_UNEXPECTED(found=now.selected, expected=expected)
            self._deciding.append(RuleOutcome(Verdict.REVIEW, why))
            unseen = max(0, expected - now.selected)
        vanished = before.groups if before and rule.max_drop is not None and not now.obstacle else {}
        for values in {**now.groups, **vanished} or [()]:
            group = dict(zip(self.policy.group_by, values, strict=False))
            name = rule.metric + "".join(f" [{label}={value}]" for label, value in group.items())
            column, obstacle = now.column(values, name)
            if not column.rows:
                obstacle = obstacle or Drop.GROUP_LOST(metric=name)
            comparison = None
            if obstacle:
                findings = [RuleOutcome(Verdict.REVIEW, obstacle)]
            else:
                findings = [decide(column, name, unseen, self.fails_despite_gaps)]
                drop, comparison = self._against_baseline(column, before, values, name)
                if rule.max_drop is not None:
                    findings.append(drop)
                elif before:
                    self._notes.append(drop.why)
            if (
                rule.missing == "worst"
                and column.missing
                and column.series.stand_in(column.series.worst) is not None
            ):
                self._notes.append(Why.GAPS_AS_WORST(metric=name, count=len(column.missing)))
            has_limit = rule.threshold is not None or rule.row_threshold is not None
            checked = not obstacle and column.valid and (has_limit or (comparison and comparison.pairs))
            self._weigh(findings, advisory=rule.severity == "warn" and bool(checked))
            deciding = min(findings, key=lambda finding: _DECIDING_FIRST.index(finding.verdict))
            result = result_of(
                column, RuleOutcome(deciding.verdict, deciding.why, findings[0].value), group, not obstacle
            )
            yield result.model_copy(update={"baseline": comparison})

    def _against_baseline(
        self, column: ScoreColumn, before: _Run | None, group: tuple[str, ...], name: str
    ) -> tuple[RuleOutcome, Comparison | None]:
        if before is None:
            return RuleOutcome(Verdict.REVIEW, Drop.BASELINE_MISSING(metric=name)), None
        earlier, obstacle = before.column(group, name)
        if obstacle:
            return RuleOutcome(Verdict.REVIEW, Drop.BASELINE_UNUSABLE(cause=obstacle)), None
        finding, comparison, notes = compare(column, earlier, name)
        self._notes += notes
        return finding, comparison

    def _weigh(self, findings: list[RuleOutcome], advisory: bool) -> None:
        """A rule that only warns still blocks when it could check nothing, as with a misspelt metric."""
        for finding in findings:
            if advisory and finding.verdict is not Verdict.PASS:
                self._deciding.append(RuleOutcome(Verdict.PASS, Why.WARNING(reason=finding.why)))
                self._warnings.append(Why.WARNING(reason=finding.why))
            else:
                self._deciding.append(finding)
