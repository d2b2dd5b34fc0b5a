"""Places on the plots that are no column charts, as percentages."""

from dataclasses import dataclass

from gatescope.base.judgement import MetricResult
from gatescope.sessions.queries.health import RuleHealth

_LONGEST_NAME = 14
_NARROWEST = 320
"""Labels are kept apart on a plot of this many pixels, and so on any wider one."""
_HEIGHT, _LINE, _LETTER, _GAP = 240, 14, 6.6, 9
_Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Point:
    """A rule's place on the plot, and where its label stands."""

    rule: RuleHealth
    x: float
    y: float
    label: str
    """Empty where there is no room."""
    anchor: str
    dx: int
    dy: int


def scatter(rules: list[RuleHealth]) -> list[Point]:
    """Compliance against coverage. The rules that come first have the first choice of room for a label."""
    placed = [
        (r, 100 * (r.coverage or 0), 100 - 100 * r.compliance) for r in rules if r.compliance is not None
    ]
    pixels = [(x * _NARROWEST / 100, y * _HEIGHT / 100) for _, x, y in placed]
    taken: list[_Box] = [(x - 4, y - 4, x + 4, y + 4) for x, y in pixels]
    points = []
    for (rule, x, y), (px, py) in zip(placed, pixels, strict=True):
        name = rule.id if len(rule.id) <= _LONGEST_NAME else rule.id[: _LONGEST_NAME - 1] + "…"
        width, point = _LETTER * len(name.encode()), Point(rule, x, y, "", "start", 0, 0)
        for anchor, dx, dy in (
            ("start", _GAP, 0),
            ("end", -_GAP, 0),
            ("middle", 0, -_LINE),
            ("middle", 0, _LINE),
        ):
            left = px + dx - {"start": 0, "middle": width / 2, "end": width}[anchor]
            box = left, py + dy - _LINE / 2, left + width, py + dy + _LINE / 2
            if (
                box[0] > -_GAP
                and box[2] < _NARROWEST + 2 * _GAP
                and not any(_meet(box, each) for each in taken)
            ):
                taken.append(box)
                point = Point(rule, x, y, name, anchor, dx, dy)
                break
        points.append(point)
    return points


def _meet(a: _Box, b: _Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def along(value: float, low: float, high: float) -> float:
    """Where a value lies between two ends, from 0 to 100."""
    return round(100 * min(1, max(0, (value - low) / ((high - low) or 1))), 2)


@dataclass(frozen=True)
class Interval:
    """The places of a change, its 95% interval, zero and the limit, on one axis."""

    low: float
    change: float
    high: float
    zero: float
    limit: float | None
    allowed: float | None
    """The change at `limit`."""


def interval(metric: MetricResult) -> Interval | None:
    """Lay out a metric's change since its baseline. None if there is no interval."""
    moved = metric.baseline
    if moved is None or moved.low is None or moved.high is None or moved.change is None:
        return None
    worse = 1 if metric.operator == "lte" and metric.aggregation != "pass_rate" else -1
    allowed = None if moved.max_drop is None else worse * moved.max_drop
    ends = moved.low, moved.high, 0, allowed or 0
    margin = (max(ends) - min(ends)) / 4 or 1
    low, change, high, zero, limit = (
        along(value, min(ends) - margin, max(ends) + margin)
        for value in (moved.low, moved.change, moved.high, 0, allowed or 0)
    )
    return Interval(low, change, high, zero, None if allowed is None else limit, allowed)
