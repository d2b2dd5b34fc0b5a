"""Places on a metric's line chart, as percentages."""

import math
from dataclasses import dataclass
from itertools import groupby

from gatescope.receipts.exports.metric_table import digits_to_tell_apart, rounded
from gatescope.receipts.history import HistoryPoint, MetricHistory
from gatescope.surfaces.viewer.drawing.axis import round_ticks

_MOST_LABELS = 4


@dataclass(frozen=True)
class Dot:
    """One run's place on the chart."""

    point: HistoryPoint
    x: float
    y: float | None
    """None for a run without a value."""
    limit: float | None
    is_labelled: bool


@dataclass(frozen=True)
class LineChart:
    """One metric's runs, from left to right."""

    dots: list[Dot]
    slot: float
    """The width that each run takes."""
    ticks: list[tuple[float, str]]

    @property
    def limits(self) -> list[tuple[float, list[Dot]]]:
        """Each stretch of runs with one threshold."""
        stretches = groupby(self.dots, key=lambda dot: dot.limit)
        return [(limit, list(dots)) for limit, dots in stretches if limit is not None]


def line_chart(series: MetricHistory) -> LineChart:
    """The axis spans the values and thresholds, and need not start at zero: the changes are what matters."""
    points = series.points
    marks = round_ticks(
        [n for point in points for n in (point.value, point.threshold) if n is not None] or [0]
    )

    def y(value: float | None) -> float | None:
        return None if value is None else round(100 * (marks[-1] - value) / (marks[-1] - marks[0]), 2)

    slot, stride = 100 / len(points), math.ceil(len(points) / _MOST_LABELS)
    dots = [
        Dot(
            point,
            round(slot * (at + 0.5), 2),
            y(point.value),
            y(point.threshold),
            (len(points) - 1 - at) % stride == 0,
        )
        for at, point in enumerate(points)
    ]
    digits = digits_to_tell_apart(*marks)
    return LineChart(dots, round(slot, 2), [(y(mark) or 0, rounded(mark, digits)) for mark in marks])
