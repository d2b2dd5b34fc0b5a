"""A gate's metrics as a reader wants them: value, baseline, change and limit, rounded without misleading."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gatescope.base.judgement import WARNING, MetricResult
from gatescope.base.messages import Message, joined
from gatescope.base.phrases.scores import Figures
from gatescope.base.verdict import Verdict

_MOST_CASES = 10
_MOST_LISTS = 8
_LISTED = ("NEW_FAILURES", "FELL_MOST")


@dataclass(frozen=True)
class MetricRow:
    """A metric as the cells of a table, which a pull request's comment and a notebook both show."""

    name: str
    verdict: Verdict
    warns: bool
    """It missed a limit that does not block."""
    figures: tuple[Message | str, ...]
    """Its value, its baseline, the change, and its limits."""

    @classmethod
    def of(cls, metric: MetricResult) -> "MetricRow":
        before = metric.baseline.before if metric.baseline else None
        digits = digits_to_tell_apart(metric.figure, before, metric.threshold)
        has_aggregate = metric.aggregation not in ("mean", "pass_rate")
        limits = joined("LIMITS", _limits(metric), ", ", "，")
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
    """A number to some significant digits. A large one keeps its whole part, and None is a dash."""
    if number is None:
        return "–"
    if 10**digits <= abs(number) + 0.5 < 1e15:
        return f"{number:{sign},.0f}"
    return f"{number:{sign}.{digits}g}" if number else "0"


def _whole(limit: float) -> str:
    return f"{limit:,.15g}"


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
        yield Figures.THRESHOLD(sign=overall, limit=_whole(metric.threshold))
    if metric.row_threshold is not None:
        yield Figures.EACH_ROW(sign=sign, limit=_whole(metric.row_threshold))
    if metric.case_threshold is not None:
        yield Figures.EACH_CASE(sign=overall, limit=_whole(metric.case_threshold))
    if moved and moved.max_drop is not None:
        is_share = moved.method == "relative"
        limit = _whole(100 * moved.max_drop) + "%" if is_share else _whole(moved.max_drop)
        yield (Figures.RISE if overall == "≤" else Figures.DROP)(limit=limit)
    if moved and moved.max_new_failures is not None:
        yield Figures.NEW_FAILURES_AT_MOST(limit=moved.max_new_failures)


def explanations(reasons: Iterable[Message], verdict: Verdict) -> list[Message]:
    """The reasons that block or warn, less those that only name what `worse_cases` lists."""
    return [
        r for r in reasons if (verdict is not Verdict.PASS or r.code == WARNING) and r.code not in _LISTED
    ]


def remarks(notes: Iterable[Message]) -> list[Message]:
    """The notes, less those that only name what `worse_cases` lists."""
    return [note for note in notes if note.code not in _LISTED]


@dataclass(frozen=True)
class CaseList:
    """The cases of one metric that got worse, by the names that people know them by."""

    heading: Message
    cases: tuple[Message | str, ...]
    blocks: bool
    """Its metric did not pass."""


def worse_cases(metrics: Iterable[MetricResult]) -> list[CaseList]:
    """For each metric, the cases that newly fail or else those that fell. Those that block come first."""
    lists: dict[Message, CaseList] = {}
    for metric in sorted(metrics, key=lambda metric: metric.verdict is Verdict.PASS):
        if (moved := metric.baseline) and moved.new_failures.count:
            heading, rows, names = Figures.NOW_FAILING, moved.new_failures, moved.new_failures.ids
        elif moved and moved.worsened.count:
            changes = zip(moved.worsened.ids, moved.fell_most, strict=False)
            heading, rows = Figures.WORSE, moved.worsened
            names = [f"{name} ({rounded(row.value, 3, '+')})" for name, row in changes]
        else:
            continue
        more = [Figures.MORE(count=rows.count - _MOST_CASES)] if rows.count > _MOST_CASES else []
        title = heading(metric=metric.name, count=rows.count)
        lists.setdefault(
            title, CaseList(title, (*names[:_MOST_CASES], *more), metric.verdict is not Verdict.PASS)
        )
    return list(lists.values())[:_MOST_LISTS]
