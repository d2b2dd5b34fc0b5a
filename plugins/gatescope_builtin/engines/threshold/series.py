"""A metric as one rule sees it: which scores count, which way is better, and how they add up."""

import math
from collections.abc import Mapping, Sequence
from decimal import MAX_PREC, Context, Decimal
from fractions import Fraction
from functools import cached_property

from gatescope.api import INVALID, Score, ScoreTable, checkpoint, parse_flag

from .arithmetic import Arithmetic
from .phrases import Flaw
from .policy import UNIT_RANGE, MetricRule

_ENDLESS = Decimal("Infinity")
_QUOTIENT_ERROR = Decimal("1e-30")
_EXACTLY = Context(prec=MAX_PREC)


class Series:
    """One metric's scores in one table, under one rule."""

    def __init__(self, table: ScoreTable, rule: MetricRule, arithmetic: Arithmetic) -> None:
        self.table, self.rule, self.arithmetic = table, rule, arithmetic
        self.sign = 1 if rule.operator == "gte" else -1
        self.is_rate = rule.aggregation == "pass_rate"
        self.gain = 1 if self.is_rate else self.sign
        """The sign of a change for the better."""
        self.has_passes = rule.counts_passes or rule.metric in table.flags
        self.weights = table.weights.get(rule.metric) if rule.aggregation == "mean" else None
        self.rounding = Fraction(0 if rule.metric in table.flags else table.rounding)
        self._takes_flags = rule.counts_passes and rule.pass_at is None
        known = rule.range or (UNIT_RANGE if self._takes_flags or rule.metric in table.flags else None)
        ends = {end: arithmetic.number(n) for end, n in known or () if n is not None}
        self.lowest, self.highest = ends.get("min", -_ENDLESS), ends.get("max", _ENDLESS)
        self.worst, self.best = (self.lowest, self.highest)[:: self.sign]
        self._slack = _EXACTLY.add(rule.tolerance, _QUOTIENT_ERROR if rule.metric in table.quotients else 0)
        self._pass_at = self.eased(Decimal(1) if rule.pass_at is None else rule.pass_at)
        self.cells = self._cells()

    def _cells(self) -> list[Decimal | Flaw]:
        scores = self.table.column(self.rule.metric)
        if self._takes_flags:
            flags = map(parse_flag, self.table.label(self.rule.metric))
            scores = [
                flag if score is INVALID and flag is not None else score
                for score, flag in zip(scores, flags, strict=True)
            ]
        for row in self.table.unmeasured.get(self.rule.metric, ()):
            scores[row] = None
        checkpoint()
        numbers = [score for score in scores if type(score) is Decimal]
        if self._takes_flags or not self.arithmetic.takes_as_written(numbers):
            return list(map(self._cell, scores))
        lowest, highest = self.lowest, self.highest  # the usual case, without a call for each score
        return [s if type(s) is Decimal and lowest <= s <= highest else self._cell(s) for s in scores]

    @cached_property
    def other_metrics(self) -> list[str]:
        return self.table.metrics

    def _cell(self, score: Score) -> Decimal | Flaw:
        if not isinstance(score, Decimal):
            return Flaw.MISSING if score is None else Flaw.NOT_A_NUMBER
        if not self.arithmetic.accepts(score):
            return Flaw.DECIMAL_LIMIT
        value = self.arithmetic.number(score)
        if self._takes_flags and value not in (0, 1):
            return Flaw.NOT_A_FLAG
        return value if self.lowest <= value <= self.highest else Flaw.OUT_OF_RANGE

    def eased(self, limit: Decimal) -> Decimal:
        """A limit on scores, moved by the rule's tolerance."""
        return _EXACTLY.subtract(self.arithmetic.number(limit), _EXACTLY.multiply(self.sign, self._slack))

    def reaches(self, value: Decimal | Fraction, limit: Decimal) -> bool:
        """Whether a value is at least as good as the limit."""
        return value >= limit if self.sign > 0 else value <= limit

    def passes(self, score: Decimal) -> bool:
        """Whether one score counts as a pass."""
        return self.reaches(score, self._pass_at)

    def meets(self, aggregate: Decimal | Fraction, threshold: Decimal) -> bool:
        """A pass rate has a floor, whichever way its scores point."""
        return aggregate >= threshold if self.is_rate else self.reaches(aggregate, self.eased(threshold))

    def mean(self, scores: Mapping[int, Decimal]) -> Fraction:
        """Of some rows' scores, each with its weight if it has one."""
        if not (weights := self.weights) or not (whole := sum(weights[row] for row in scores)):
            return self.arithmetic.mean(list(scores.values()))
        return sum(Fraction(score) * weights[row] for row, score in scores.items()) / Fraction(whole)

    def aggregate(self, scores: Mapping[int, Decimal], gaps: int = 0) -> Decimal | Fraction:
        """Of some rows' scores, and of `gaps` more that are as good as can be. Without a range that is endless."""
        rule, values, count = self.rule, scores.values(), len(scores) + gaps
        if self.is_rate:
            return Fraction(sum(map(self.passes, values)) + gaps, count)
        if rule.aggregation == "mean":
            if gaps and (self.best.is_infinite() or self.weights):
                return self.best
            mean = self.mean(scores)
            return (mean * len(values) + Fraction(self.best) * gaps) / count if gaps else mean
        ranks = {
            "min": 1,
            "max": count,
            "percentile": math.ceil(Fraction(rule.percentile or 0) * count / 100),
        }
        rank = ranks[rule.aggregation] - (gaps if self.sign < 0 else 0)
        return sorted(values)[rank - 1] if 1 <= rank <= len(values) else self.best

    def stand_in(self, bound: Decimal) -> Decimal | None:
        """What a missing score counts as under `missing = "worst"`, if that can be said."""
        return bound if self.rule.missing == "worst" and (bound.is_finite() or self.is_rate) else None


class ScoreColumn:
    """Some rows of a series, sorted into valid, missing and invalid."""

    def __init__(self, series: Series, rows: Sequence[int]) -> None:
        self.series, self.rows = series, rows
        cells = series.cells
        self.valid = {row: cell for row in rows if type(cell := cells[row]) is Decimal}
        flawed = [row for row in rows if row not in self.valid] if len(self.valid) < len(rows) else []
        self.missing = [row for row in flawed if cells[row] is Flaw.MISSING]
        self.invalid = [row for row in flawed if cells[row] is not Flaw.MISSING]
        self.gaps = len(flawed)
        self.tolerated = 0 if len(self.missing) > series.rule.max_missing * len(rows) else len(self.missing)
        """How many missing scores are left out under `max_missing`: all or none."""
        checkpoint()

    def repeats(self) -> dict[bytes | None, list[int]]:
        """The rows of each case. Those without an identity are under None."""
        keys, cases = self.series.table.keys, dict[bytes | None, list[int]]()
        for row in self.rows:
            cases.setdefault(keys[row], []).append(row)
        return cases

    def counted(self, stand_in: Decimal | None) -> dict[int, Decimal]:
        """The scores by row, with any stand-in in the place of the missing ones."""
        return self.valid if stand_in is None else self.valid | dict.fromkeys(self.missing, stand_in)

    def worst_of(self, values: dict[int, Decimal]) -> int:
        """The row with the worst of these values."""
        return (min if self.series.sign > 0 else max)(values, key=values.__getitem__)

    def past(self, limit: Decimal | None, values: dict[int, Decimal]) -> list[int]:
        """The rows whose values miss the limit by more than the tolerance."""
        if limit is None:
            return []
        eased = self.series.eased(limit)
        is_past = eased.__gt__ if self.series.sign > 0 else eased.__lt__
        return [row for row, value in values.items() if is_past(value)]
