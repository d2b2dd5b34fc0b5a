"""One rule on one metric. Every row counts: a missing score is never a zero and never skipped."""

from decimal import Decimal
from fractions import Fraction

from gatescope.api import (
    Message,
    MetricResult,
    Rows,
    RowScore,
    Score,
    ScoreTable,
    Verdict,
    checkpoint,
    nearest,
    printable,
)

from .arithmetic import Arithmetic, shown
from .policy import Range, Rule
from .wording import Flaw, Gap, Why


def _value_or_flaw(score: Score, bounds: Range | None, arithmetic: Arithmetic) -> Decimal | Flaw:
    if not isinstance(score, Decimal):
        return Flaw.MISSING if score is None else Flaw.NOT_A_NUMBER
    if not arithmetic.accepts(score):
        return Flaw.DECIMAL_LIMIT
    value = arithmetic.number(score)
    return value if bounds is None or bounds.holds(value) else Flaw.OUT_OF_RANGE


class Column:
    """A metric's rows, by position, sorted into valid, missing and invalid under one rule."""

    def __init__(self, scores: ScoreTable, rule: Rule, arithmetic: Arithmetic) -> None:
        self.rule, self.ids = rule, scores.ids
        self.valid: dict[int, Decimal] = {}
        self.missing: list[int] = []
        self.invalid: list[int] = []
        self.first_flaw: tuple[int, Flaw] | None = None
        bounds = rule.range and Range(**{end: arithmetic.number(n) for end, n in rule.range if n is not None})
        for row, score in enumerate(scores.column(rule.metric)):
            if row % 4096 == 0:
                checkpoint()
            value = _value_or_flaw(score, bounds, arithmetic)
            if isinstance(value, Decimal):
                self.valid[row] = value
            else:
                (self.missing if value is Flaw.MISSING else self.invalid).append(row)
                self.first_flaw = self.first_flaw or (row, value)
        self.complete = len(self.valid) == len(scores)
        self.mean = arithmetic.mean(list(self.valid.values())) if self.valid else None
        lowest = min if rule.operator == "gte" else max
        self.worst = lowest(self.valid, key=self.valid.__getitem__, default=None)

    def meets(self, value: Fraction, limit: Decimal) -> bool:
        return value >= limit if self.rule.operator == "gte" else value <= limit

    def past(self, limit: Decimal | None) -> list[int]:
        if limit is None:
            return []
        is_past = limit.__gt__ if self.rule.operator == "gte" else limit.__lt__
        return [row for row, value in self.valid.items() if is_past(value)]


def judge_rule(scores: ScoreTable, rule: Rule, arithmetic: Arithmetic) -> tuple[MetricResult, Message]:
    column, threshold = Column(scores, rule, arithmetic), arithmetic.number(rule.threshold)
    verdict, why = _decide(scores, column, threshold)
    mean = None if column.mean is None else float(column.mean)
    worst = column.worst
    return MetricResult(
        metric=rule.metric,
        verdict=verdict,
        reason_code=why.code,
        unit=rule.unit,
        operator=rule.operator,
        threshold=float(threshold),
        row_threshold=None if rule.row_threshold is None else float(rule.row_threshold),
        total=len(scores),
        valid=len(column.valid),
        missing=len(column.missing),
        invalid=len(column.invalid),
        mean=mean if column.complete else None,
        mean_of_valid=mean,
        worst=None
        if worst is None
        else RowScore(id=printable(scores.ids[worst]), value=float(column.valid[worst])),
        missing_rows=Rows.at(column.missing, scores.ids),
        invalid_rows=Rows.at(column.invalid, scores.ids),
        rows_past_threshold=Rows.at(column.past(threshold), scores.ids),
        rows_past_row_threshold=Rows.at(column.past(rule.row_threshold), scores.ids),
    ), why


def _decide(scores: ScoreTable, column: Column, threshold: Decimal) -> tuple[Verdict, Message]:
    rule = column.rule
    if not scores:
        return Verdict.REVIEW, Why.EMPTY_DATA()
    if column.worst is None or column.mean is None:
        return Verdict.REVIEW, _incomplete(scores, column)
    met, missed = (">=", "<") if rule.operator == "gte" else ("<=", ">")
    worst = column.valid[column.worst]
    facts = {"metric": rule.metric, "total": len(scores), "row": scores.ids[column.worst]}
    if rule.row_threshold is not None and (failed := column.past(rule.row_threshold)):
        limit = rule.row_threshold
        return Verdict.FAIL, Why.ROW_THRESHOLD_FAILED(
            **facts, count=len(failed), worst=shown(worst, limit), sign=missed, limit=shown(limit)
        )
    if not column.complete:
        return Verdict.REVIEW, _incomplete(scores, column)
    facts |= {"mean": shown(column.mean, threshold), "threshold": shown(threshold)}
    if column.meets(column.mean, threshold):
        return Verdict.PASS, Why.THRESHOLD_PASSED(**facts, sign=met)
    return Verdict.FAIL, Why.THRESHOLD_FAILED(**facts, sign=missed, worst=shown(worst, threshold))


def _incomplete(scores: ScoreTable, column: Column) -> Message:
    metric = column.rule.metric
    if metric in scores.columns and column.first_flaw:
        row, flaw = column.first_flaw
        counts = {"missing": len(column.missing), "invalid": len(column.invalid), "total": len(scores)}
        gap = Gap.SOME_ROWS(**counts, row=scores.ids[row], flaw=flaw())
    elif name := nearest(metric, scores.metrics):
        gap = Gap.MISSPELT(name=name)
    else:
        gap = Gap.ABSENT(names=", ".join(scores.metrics) or "-")
    return Why.METRIC_INCOMPLETE(metric=metric, gap=gap)
