"""Whether a number sums up some scores, as far as it is written."""

import math
import statistics
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property

from gatescope.scores.table import Score

_LARGEST = 1e100
"""Beyond it, a variance overflows."""


def as_floats(scores: Iterable[Score]) -> list[float]:
    """The valid scores, clamped so that their sum cannot overflow."""
    return [max(-_LARGEST, min(float(score), _LARGEST)) for score in scores if type(score) is Decimal]


class Span:
    """One column's numbers in the rows that a total may cover."""

    def __init__(self, scores: Iterable[Score]) -> None:
        self.values = as_floats(scores)
        self.sum = math.fsum(self.values)
        self._largest = max(map(abs, self.values), default=0)

    def has_sum(self, number: Decimal, roughly: bool) -> bool:
        """Whether the number is the sum and exceeds each part."""
        return abs(float(number)) > self._largest and self._shows(number, self.sum, roughly)

    def has_total(self, number: Decimal, roughly: bool) -> bool:
        """People call a mean "Total", and put a sum in one column beside a mean or a count in the next."""
        count = len(self.values)
        return (
            number == count > 1
            or self._shows(number, self.sum, roughly)
            or abs(float(number) - self.sum / count) <= _last_place(number, roughly)
        )

    def has_statistic(self, number: Decimal, meaning: str | None) -> bool:
        """Without a meaning, any will do."""
        if meaning in (None, "total") and self.has_total(number, roughly=True):
            return True
        figures = (figure for name, figure in self._figures if meaning in (None, name))
        return any(abs(float(number) - figure) <= _last_place(number, roughly=True) for figure in figures)

    def is_dwarfed_by(self, number: Decimal) -> bool:
        """Whether the number is off the scale of these: over twice the largest, or above 1 among shares."""
        size = abs(float(number))
        return size > 2 * self._largest > 0 or (size > 1 >= self._largest and not self.is_pass_or_fail)

    @cached_property
    def is_pass_or_fail(self) -> bool:
        return {*self.values} <= {0, 1}

    @cached_property
    def _figures(self) -> list[tuple[str, float]]:
        values, count = self.values, len(self.values)
        squares = math.fsum((value - self.sum / count) ** 2 for value in values)
        deviations = [("deviation", math.sqrt(squares / size)) for size in (count, count - 1) if size]
        return [
            ("min", min(values)),
            ("max", max(values)),
            ("median", statistics.median(values)),
            ("count", count),
            *deviations,
        ]

    def _shows(self, number: Decimal, total: float, roughly: bool) -> bool:
        """A sheet may show rounded parts beside the sum of the unrounded ones."""
        errors = max(1, math.sqrt(len(self.values))) if roughly else 1
        return abs(float(number) - total) <= errors * _last_place(number, roughly)


def _last_place(number: Decimal, roughly: bool) -> float:
    """Half a unit of the last digit written. A small whole number is taken as exact."""
    exponent = int(number.as_tuple().exponent)
    unit = 10.0**exponent if exponent < 0 else float(roughly and abs(number) >= 10)
    return unit / 2 + 1e-9 * abs(float(number))
