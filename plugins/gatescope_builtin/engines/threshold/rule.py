"""One rule on one group of rows. Every row counts: a missing score is never skipped, nor zero unasked."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from gatescope.api import Message, MetricResult, Rows, RowScore, Verdict, nearest, printable

from .arithmetic import shown
from .outcomes import RuleOutcome, listed
from .phrases import Flaw, Gap, Say, Statistic
from .policy import MetricRule
from .series import ScoreColumn, Series


def unfit(series: Series, name: str) -> Message | None:
    """Why the rule cannot be applied to this metric at all."""
    table, rule = series.table, series.rule
    if reason := table.refused.get(rule.metric):
        return Say.METRIC_NOT_A_MEAN(metric=name, reason=reason)
    if table.is_summary and (keys := _row_keys(rule)):
        return Say.SUMMARY_HAS_NO_ROWS(metric=name, keys=", ".join(keys))
    better = "gte" if rule.metric in table.flags else table.directions.get(rule.metric, rule.operator)
    return None if better == rule.operator else Say.DIRECTION_CONFLICT(metric=name, operator=better)


def _row_keys(rule: MetricRule) -> list[str]:
    """The rule's keys that speak of single rows."""
    keys = ("row_threshold", "case_threshold", "max_new_failures", "max_missing", "aggregation")
    return [key for key in keys if getattr(rule, key) != MetricRule.model_fields[key].default]


def decide(column: ScoreColumn, name: str, unseen: int, fails_despite_gaps: bool) -> RuleOutcome:
    """`unseen` is how many expected rows the file lacks."""
    series, rule = column.series, column.series.rule
    if not column.valid:
        return RuleOutcome(Verdict.REVIEW, _incomplete(column, name))
    if series.weights and not any(series.weights[row] for row in column.valid):
        return RuleOutcome(Verdict.REVIEW, Say.METRIC_INCOMPLETE(metric=name, gap=Gap.WEIGHTLESS()))
    values, total = column.counted(series.stand_in(series.worst)), len(column.rows) - column.tolerated
    worst, gaps = column.worst_of(values), total - len(values)
    met, missed = (">=", "<") if series.sign > 0 else ("<=", ">")
    facts = {"metric": name, "total": total, "row": series.table.ids[worst]}
    if (limit := rule.row_threshold) is not None and (failed := column.past(limit, values)):
        facts |= {"count": len(failed), "worst": _shown(values[worst], limit), "limit": shown(limit)}
        return RuleOutcome(Verdict.FAIL, Say.ROW_THRESHOLD_FAILED(**facts, sign=missed))
    value = series.aggregate(values, gaps + unseen)
    by_case = _by_case(column, values, name)
    if by_case and by_case.verdict is Verdict.FAIL:
        return RuleOutcome(Verdict.FAIL, by_case.why, None if gaps + unseen else value)
    is_one_figure = bool(series.weights) or (series.table.is_summary and total == 1)
    if rule.threshold is not None:
        threshold = series.arithmetic.number(rule.threshold)
        met, missed = (">=", "<") if series.is_rate else (met, missed)
        facts |= {
            "statistic": _statistic(series),
            "value": _shown(value, threshold),
            "threshold": _eased(series, threshold),
        }
        if not series.meets(value, threshold):
            if not gaps + unseen:
                why = Say.THRESHOLD_FAILED(**facts, sign=missed, worst=_shown(values[worst], threshold))
                why = _as_one_figure(why, facts, missed) if is_one_figure else why
                return RuleOutcome(Verdict.FAIL, why, value)
            if fails_despite_gaps:
                return RuleOutcome(
                    Verdict.FAIL, Say.THRESHOLD_UNREACHABLE(**facts, sign=missed, gaps=gaps + unseen)
                )
    if gaps:
        return RuleOutcome(Verdict.REVIEW, _incomplete(column, name))
    if unseen:
        return RuleOutcome(Verdict.REVIEW, Say.ROWS_UNSEEN(metric=name, count=unseen))
    if _rounding_could_decide(column, values):
        return RuleOutcome(Verdict.REVIEW, Say.TOO_CLOSE_TO_CALL(metric=name), value)
    if by_case and (by_case.verdict is Verdict.REVIEW or rule.threshold is None):
        return RuleOutcome(by_case.verdict, by_case.why, value)
    if rule.threshold is None:
        return RuleOutcome(Verdict.PASS, Say.ROWS_PASSED(metric=name, total=total), value)
    why = Say.THRESHOLD_PASSED(**facts, sign=met)
    return RuleOutcome(Verdict.PASS, _as_one_figure(why, facts, met) if is_one_figure else why, value)


def _as_one_figure(why: Message, facts: dict[str, object], sign: str) -> Message:
    """A summary's figure, or a total of coverage, is no mean of rows to its reader."""
    return replace(Say.FIGURE(**facts, sign=sign), code=why.code)


def _by_case(column: ScoreColumn, values: dict[int, Decimal], name: str) -> RuleOutcome | None:
    """`case_threshold` holds the aggregate of each case's repeats."""
    series = column.series
    if (limit := series.rule.case_threshold) is None:
        return None
    if None in (cases := column.repeats()):
        return RuleOutcome(Verdict.REVIEW, Say.ROWS_WITHOUT_IDENTITY(metric=name))
    failed = []
    for rows in cases.values():
        scores = {row: values[row] for row in rows if row in values}
        gaps = 0 if column.tolerated == column.gaps else len(rows) - len(scores)
        if scores and not series.meets(series.aggregate(scores, gaps), limit):
            failed.append(rows[0])
    facts = {"metric": name, "statistic": _statistic(series), "limit": shown(limit), "total": len(cases)}
    if not failed:
        return RuleOutcome(Verdict.PASS, Say.CASES_PASSED(**facts))
    names = listed(series.table.named(failed))
    return RuleOutcome(Verdict.FAIL, Say.CASE_THRESHOLD_FAILED(**facts, count=len(failed), cases=names))


def gap_notes(column: ScoreColumn, name: str) -> Iterator[Message]:
    """Say where missing scores were tolerated, or counted as the worst."""
    series = column.series
    if column.tolerated:
        rows = listed(series.table.named(column.missing))
        yield Say.GAPS_TOLERATED(metric=name, count=column.tolerated, total=len(column.rows), rows=rows)
    elif column.missing and series.stand_in(series.worst) is not None:
        yield Say.GAPS_AS_WORST(metric=name, count=len(column.missing))


def _rounding_could_decide(column: ScoreColumn, values: dict[int, Decimal]) -> bool:
    series, rule = column.series, column.series.rule
    if not series.rounding:
        return False
    shift = series.sign * series.table.rounding
    worse = {row: min(max(v - shift, series.lowest), series.highest) for row, v in values.items()}
    if column.past(rule.row_threshold, worse):
        return True
    if (by_case := _by_case(column, worse, "")) and by_case.verdict is Verdict.FAIL:
        return True
    return rule.threshold is not None and not series.meets(series.aggregate(worse), rule.threshold)


def _shown(value: Decimal | Fraction, beside: Decimal) -> Message | str:
    return (
        Statistic.NO_SCORE() if isinstance(value, Decimal) and value.is_infinite() else shown(value, beside)
    )


def _eased(series: Series, threshold: Decimal) -> str:
    tolerance = series.rule.tolerance
    if not tolerance or series.is_rate:
        return shown(threshold)
    return f"{shown(threshold)} {'-' if series.sign > 0 else '+'} {shown(tolerance)}"


def _statistic(series: Series) -> Message:
    rule = series.rule
    return Statistic[rule.aggregation.upper()](rank=shown(rule.percentile or Decimal(0)))


def _incomplete(column: ScoreColumn, name: str) -> Message:
    series, table, metric = column.series, column.series.table, column.series.rule.metric
    if metric in table.columns:
        row = min(column.missing[:1] + column.invalid[:1])
        flaw = series.cells[row]
        assert isinstance(flaw, Flaw)
        if flaw is Flaw.MISSING and series.rule.missing == "worst" and series.stand_in(series.worst) is None:
            flaw = Flaw.WORST_UNKNOWN
        counts = {"missing": len(column.missing), "invalid": len(column.invalid), "total": len(column.rows)}
        gap = Gap.SOME_ROWS(**counts, row=table.ids[row], flaw=flaw())
    elif near := nearest(metric, series.other_metrics):
        gap = Gap.MISSPELT(name=near)
    else:
        gap = Gap.ABSENT(names=", ".join(series.other_metrics) or "-")
    return Say.METRIC_INCOMPLETE(metric=name, gap=gap)


def result_of(
    column: ScoreColumn, finding: RuleOutcome, group: dict[str, str], has_mean: bool
) -> MetricResult:
    """An outcome with the figures that a receipt keeps for the metric."""
    series, rule, valid = column.series, column.series.rule, column.valid
    ids, worst = series.table.ids, column.worst_of(valid) if valid else None
    mean = float(series.mean(valid)) if valid and has_mean else None
    return MetricResult(
        metric=rule.metric,
        verdict=finding.verdict,
        reason_code=finding.why.code,
        group={label: printable(value) for label, value in group.items()},
        severity=rule.severity,
        aggregation=rule.aggregation_name,
        value=_double(finding.value),
        unit=rule.unit,
        operator=rule.operator,
        threshold=_double(rule.threshold),
        row_threshold=_double(rule.row_threshold),
        case_threshold=_double(rule.case_threshold),
        total=len(column.rows),
        valid=len(valid),
        missing=len(column.missing),
        missing_is_worst=series.stand_in(series.worst) is not None,
        invalid=len(column.invalid),
        mean=mean if len(valid) == len(column.rows) else None,
        mean_of_valid=mean,
        worst=None if worst is None else RowScore(id=printable(ids[worst]), value=float(valid[worst])),
        missing_rows=Rows.at(column.missing, ids),
        invalid_rows=Rows.at(column.invalid, ids),
        rows_past_threshold=Rows.at(
            column.past(rule.pass_at if series.is_rate else rule.threshold, valid), ids
        ),
        rows_past_row_threshold=Rows.at(column.past(rule.row_threshold, valid), ids),
    )


def _double(number: Decimal | Fraction | None) -> float | None:
    return None if number is None else float(number)
