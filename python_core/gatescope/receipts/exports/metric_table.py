"""A gate's metrics as a reader wants them: value, baseline, change and limit, rounded without misleading."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gatescope.base.judgement import WARNING, MetricResult, Rows
from gatescope.base.messages import Message
from gatescope.base.phrases.scores import Figures
from gatescope.base.verdict import Verdict

_MOST_CASES = 10


@dataclass(frozen=True)
class MetricRow:
    name: str
    verdict: Verdict
    warns: bool
    """It missed a limit that does not block."""
    figures: tuple[str, str, str, Message]
    """Its value, its baseline, the change, and its limits."""

    @classmethod
    def of(cls, metric: MetricResult) -> "MetricRow":
        before = metric.baseline.before if metric.baseline else None
        digits = digits_to_tell_apart(metric.figure, before, metric.threshold)
        has_aggregate = metric.aggregation not in ("mean", "pass_rate")
        each = list(_limits(metric))
        limits = Message("LIMITS", ", ".join(m.en for m in each), "，".join(m.zh for m in each))
        return cls(
            name=metric.name + (f" ({metric.aggregation})" if has_aggregate else ""),
            verdict=metric.verdict,
            warns=metric.reason_code == WARNING
            or (metric.severity == "warn" and metric.verdict is not Verdict.PASS),
            figures=(rounded(metric.figure, digits), rounded(before, digits), _change(metric), limits),
        )


def metric_rows(metrics: Iterable[MetricResult]) -> list[MetricRow]:
    """The gravest first."""
    order = [Verdict.FAIL, Verdict.REVIEW, Verdict.PASS]
    return sorted(map(MetricRow.of, metrics), key=lambda row: 1.5 if row.warns else order.index(row.verdict))


def rounded(number: float | None, digits: int = 3, sign: str = "") -> str:
    if number is None:
        return "–"
    if 10**digits <= abs(number) + 0.5 < 1e15:
        return f"{number:{sign},.0f}"
    return f"{number:{sign}.{digits}g}" if number else "0"


def digits_to_tell_apart(*numbers: float | None) -> int:
    """Three significant digits, or as many as it takes for unlike numbers to look unlike."""
    distinct = {number for number in numbers if number is not None}
    return next((n for n in range(3, 17) if len({rounded(x, n) for x in distinct}) == len(distinct)), 17)


def _change(metric: MetricResult) -> str:
    if not (moved := metric.baseline) or moved.change is None:
        return "–"
    if moved.method == "relative" and moved.before:
        share = moved.change / abs(moved.before)
        return rounded(100 * share, digits_to_tell_apart(abs(share), moved.max_drop), "+") + "%"
    change = rounded(moved.change, digits_to_tell_apart(abs(moved.change), moved.max_drop), "+")
    if moved.low is None or moved.max_drop is None:
        return change
    return f"{change} ({rounded(moved.low, 2, '+')} … {rounded(moved.high, 2, '+')})"


def _limits(metric: MetricResult) -> Iterator[Message]:
    sign, moved = "≤" if metric.operator == "lte" else "≥", metric.baseline
    overall = "≥" if metric.aggregation == "pass_rate" else sign
    if metric.threshold is not None:
        yield Figures.THRESHOLD(sign=overall, limit=rounded(metric.threshold, 15))
    if metric.row_threshold is not None:
        yield Figures.EACH_ROW(sign=sign, limit=rounded(metric.row_threshold, 15))
    if metric.case_threshold is not None:
        yield Figures.EACH_CASE(sign=overall, limit=rounded(metric.case_threshold, 15))
    if moved and moved.max_drop is not None:
        is_share = moved.method == "relative"
        limit = rounded(100 * moved.max_drop, 12) + "%" if is_share else rounded(moved.max_drop, 15)
        yield (Figures.RISE if overall == "≤" else Figures.DROP)(limit=limit)
    if moved and moved.max_new_failures is not None:
        yield Figures.NEW_FAILURES_AT_MOST(limit=moved.max_new_failures)


def explanations(
    metrics: Iterable[MetricResult], reasons: Iterable[Message], verdict: Verdict
) -> list[Message]:
    """What the table does not show: what blocks or warns, and the cases that got worse."""
    telling = (r for r in reasons if verdict is not Verdict.PASS or r.code == WARNING)
    cases = [sentence for metric in metrics for sentence in _worse_cases(metric)]
    return [*(reason for reason in telling if reason.code != "NEW_FAILURES"), *cases]  # `cases` name those


def _worse_cases(metric: MetricResult) -> Iterator[Message]:
    if not (moved := metric.baseline):
        return
    if moved.new_failures.count:
        yield Figures.NOW_FAILING(metric=metric.name, cases=_listed(moved.new_failures))
    elif moved.worsened.count:
        changes = zip(moved.worsened.ids, moved.fell_most, strict=False)
        names = [f"{name} ({rounded(row.value, 3, '+')})" for name, row in changes]
        yield Figures.WORSE(metric=metric.name, cases=_listed(Rows(count=moved.worsened.count, ids=names)))


def _listed(rows: Rows) -> Message:
    names, more = ", ".join(rows.ids[:_MOST_CASES]), rows.count - _MOST_CASES
    whole = Message("CASES", names, names)  # as a Message it is not shortened
    return Figures.AND_MORE(names=whole, count=more) if more > 0 else whole
