"""How far a metric moved between two runs, and whether that is within `max_drop`."""

from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from gatescope.api import Message, Verdict

from .arithmetic import shown
from .interval import Changes, more_needed
from .outcomes import RuleOutcome
from .pairs import Pairs
from .pass_interval import FEWEST_PAIRS, Flips
from .phrases import Drop, Say

_QUOTIENT_ERROR = Fraction(1, 10**30)
"""A share of the metric. Means of repeats and coverage ratios are rounded far beyond it."""


@dataclass(frozen=True)
class MeasuredDrop:
    """A metric's change in words and in figures, and its outcome under `max_drop`."""

    change: Message
    figures: dict[str, object]
    """Fields of a Comparison."""
    outcome: RuleOutcome | None
    """None if the rule has no `max_drop`."""


def measure_drop(pairs: Pairs, name: str) -> MeasuredDrop:
    """Measure by the rule's method. A limit that no fall could break gives REVIEW, not PASS."""
    drop, limit = _measured(pairs, name), pairs.now.series.rule.max_drop
    if limit and drop.outcome and drop.outcome.verdict is Verdict.PASS and _allows_any_fall(pairs, limit):
        why = Drop.DROP_UNLIMITED(change=drop.change, limit=shown(limit))
        return replace(drop, outcome=RuleOutcome(Verdict.REVIEW, why))
    return drop


def _allows_any_fall(pairs: Pairs, limit: Decimal) -> bool:
    """As when 5 was typed for 5% of scores between 0 and 1. A time or a cost can rise without end."""
    series = pairs.now.series
    if series.rule.comparison == "relative":
        return series.gain > 0 and limit >= 1 and pairs.levels()[1] > 0
    is_a_share = series.gain > 0 and pairs.span() == 1
    return limit >= pairs.span() and (is_a_share or (series.worst.is_finite() and series.best.is_finite()))


def _measured(pairs: Pairs, name: str) -> MeasuredDrop:
    series = pairs.now.series
    now, before = pairs.levels()
    figures: dict[str, object] = {"before": float(before), "change": float(now - before)}
    has_samples = not (series.weights or series.table.is_summary or pairs.before.series.table.is_summary)
    is_a_mean = series.is_rate or series.rule.aggregation == "mean"
    if series.rule.comparison == "interval" and has_samples and is_a_mean:
        return _by_interval(pairs, name, float(now - before), figures)
    method = "relative" if series.rule.comparison == "relative" else "exact"
    unit = abs(before) if method == "relative" and before else Fraction(1)
    limit = series.rule.max_drop
    size = shown(abs(now - before) / unit, limit)
    change = Drop.PLAIN_CHANGE(
        metric=name if is_a_mean else f"{name} ({series.rule.aggregation_name})",
        before=shown(before),
        now=shown(now),
        change=("-" if now < before else "+") + (_percent(size) if method == "relative" and before else size),
    )
    if limit is None:
        outcome = None
    elif series.rule.comparison == "interval":
        outcome = RuleOutcome(Verdict.REVIEW, Drop.INTERVAL_INAPPLICABLE(change=change))
    else:
        outcome = _plainly(pairs, now, before, limit, change, name)
    return MeasuredDrop(change, figures | {"method": method}, outcome)


def _percent(share: str) -> str:
    return f"{shown(Decimal(share).scaleb(2))}%"


def _plainly(
    pairs: Pairs, now: Fraction, before: Fraction, limit: Decimal, change: Message, name: str
) -> RuleOutcome:
    series, is_relative = pairs.now.series, pairs.now.series.rule.comparison == "relative"
    allowed = Fraction(limit) * (abs(before) if is_relative else 1) + Fraction(series.rule.tolerance)
    room = series.gain * (now - before) + allowed + _QUOTIENT_ERROR * abs(before)
    facts = {"change": change, "limit": _percent(shown(limit)) if is_relative else shown(limit)}
    gaps = 0 if pairs.are_gaps_tolerated else pairs.unscored
    if room * len(pairs.scored) + gaps * (Fraction(pairs.span()) + allowed) < 0:
        return RuleOutcome(Verdict.FAIL, Drop.DROP_CONFIRMED(**facts))
    if room < 0:
        return RuleOutcome(Verdict.REVIEW, Drop.DROP_WITH_GAPS(change=change))
    if room < series.rounding + pairs.before.series.rounding:
        return RuleOutcome(Verdict.REVIEW, Say.TOO_CLOSE_TO_CALL(metric=name))
    return RuleOutcome(Verdict.PASS, Drop.DROP_WITHIN_LIMIT(**facts))


def _by_interval(pairs: Pairs, name: str, mean: float, figures: dict[str, object]) -> MeasuredDrop:
    series, span = pairs.now.series, pairs.span()
    shares = [float(series.gain * (now - before) / span) for now, before in pairs.scored.values()]
    is_pass_or_fail = span == 1 and all(score in (0, 1) for pair in pairs.scored.values() for score in pair)
    gains = Flips(shares) if is_pass_or_fail and len(shares) >= FEWEST_PAIRS else Changes(shares)
    least, most = gains.interval()
    low, high = sorted(series.gain * end * float(span) for end in (least, most))
    change = Drop.CHANGE(
        metric=name, change=f"{mean:+.4g}", low=f"{low:+.4g}", high=f"{high:+.4g}", pairs=len(shares)
    )
    figures = figures | {"low": low, "high": high}
    if (limit := series.rule.max_drop) is None:
        return MeasuredDrop(change, figures, None)
    floor, facts = float(-limit / span), {"change": change, "limit": shown(limit)}
    if most < floor:
        return MeasuredDrop(change, figures, RuleOutcome(Verdict.FAIL, Drop.DROP_CONFIRMED(**facts)))
    if least >= floor:
        return MeasuredDrop(change, figures, RuleOutcome(Verdict.PASS, Drop.DROP_WITHIN_LIMIT(**facts)))
    more = more_needed(gains.interval, len(shares), floor)
    advice = Drop.MORE_ROWS(count=f"{more:,}") if more else Drop.AT_THE_LIMIT()
    outcome = RuleOutcome(Verdict.REVIEW, Drop.DROP_UNDECIDED(**facts, advice=advice))
    outcome = outcome.as_warning() if series.rule.undecided == "warn" else outcome
    return MeasuredDrop(change, figures | {"more_rows": more}, outcome)
