"""Column charts. Places are percentages of the plot, so a chart fits any width while its text keeps its size."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from gatescope.base.messages import Phrases
from gatescope.sessions.queries.context import Growth
from gatescope.sessions.queries.health import VerdictCounts, Week, last_weeks
from gatescope.sessions.queries.trends import Trend
from gatescope.sessions.queries.turns import Loss, Turn
from gatescope.surfaces.viewer.formatting import Formatter, compact, dollars, number, percent
from gatescope.surfaces.viewer.phrases.common import CommonWords
from gatescope.surfaces.viewer.phrases.tokens import TokenWords

T = TypeVar("T")

_MOST_COLUMNS = 30
_MOST_REQUESTS = 80
_FEWEST_SLOTS = 4
_LETTER = 1.9
"""The width of a label's byte, as a percentage of the narrowest plot."""
_VERDICTS: dict[str, Phrases | str] = {"passed": "PASS", "unproven": "REVIEW", "failed": "FAIL"}
_TOKENS: dict[str, Phrases | str] = {
    kind: TokenWords[kind.upper()] for kind in ("cache_read", "cache_write", "input", "output")
}


@dataclass
class ChartColumn:
    """One stack of values, with its label on the axis."""

    label: str
    values: list[float | None]
    """One for each series, from the bottom."""
    texts: list[str]
    turn: int | None = None
    marks: list[str] = field(default_factory=list)


@dataclass
class Chart:
    """Stacked columns on one scale."""

    series: dict[str, Phrases | str]
    columns: list[ChartColumn]
    show: Callable[[float], str]
    limit: float | None = None
    """A line across, such as the context window."""

    def __post_init__(self) -> None:
        most = max([self.limit or 0, *(sum(filter(None, column.values)) for column in self.columns)]) or 1
        scale = 10 ** math.floor(math.log10(most / 4))
        self.step = next(size * scale for size in (1, 2, 2.5, 5, 10) if most / (size * scale) <= 4.001)
        self.top: float = self.step * math.ceil(most / self.step - 1e-6)
        self.slot = 100 / max(len(self.columns), _FEWEST_SLOTS)

    def y(self, value: float) -> float:
        """How far below the top a value lies."""
        return round(100 - 100 * value / self.top, 2)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """The place and the text of each mark on the scale."""
        values = (self.step * at for at in range(round(self.top / self.step) + 1))
        return [(self.y(value), self.show(value)) for value in values]

    def x(self, at: int, share: float = 0) -> float:
        """How far from the left a column begins, or lies a share of its slot further on."""
        return round((at + share) * self.slot, 2)

    def blocks(self, column: ChartColumn) -> list[tuple[str, float, float]]:
        """Each series with the top and the height of its block."""
        found, below = [], 0.0
        for name, value in zip(self.series, column.values, strict=True):
            if value:
                below += value
                found.append((name, self.y(below), round(100 * value / self.top, 2)))
        return found

    @cached_property
    def labelled(self) -> set[int]:
        """The columns whose label is shown: none twice, none crowded, and none over the edge."""
        half = _LETTER * max(len(column.label.encode()) for column in self.columns) / 2
        found, free_from, last = set[int](), 0.0, None
        for at, column in enumerate(self.columns):
            middle = self.x(at, 0.5)
            if column.label != last and (middle - half >= free_from or not found) and middle + half <= 104:
                found.add(at)
                free_from, last = middle + half + 2 * _LETTER, column.label
        return found


@dataclass(frozen=True)
class Charts:
    """Makes each kind of column chart, with its labels in one language."""

    words: Formatter

    def cost(self, trend: Trend) -> Chart:
        """Of tokens, where nothing has a price."""
        periods, days = trend.periods, [self.words.day(each.start, trend.unit) for each in trend.periods]
        if not any(period.cost for period in periods):
            columns = [
                ChartColumn(day, [p.tokens], [number(p.tokens)]) for day, p in zip(days, periods, strict=True)
            ]
            return Chart({"plain": CommonWords.TOKENS}, columns, compact)
        unpriced = str(self.words.text(CommonWords.UNPRICED))
        columns = [
            ChartColumn(day, [period.cost], [unpriced if period.cost is None else dollars(period.cost)])
            for day, period in zip(days, periods, strict=True)
        ]
        return Chart({"plain": CommonWords.COST}, columns, _axis_dollars)

    def compliance(self, trend: Trend) -> Chart:
        return _shares([(self.words.day(period.start, trend.unit), period) for period in trend.periods])

    def weeks(self, weeks: list[Week]) -> Chart:
        return _shares([(self.words.day(week.week), week) for week in last_weeks(weeks, _MOST_COLUMNS)])

    def turn_tokens(self, turns: list[Turn], losses: list[Loss]) -> Chart:
        """Where columns are many, each is marked with its largest loss alone."""
        lost: dict[int, Counter[str]] = defaultdict(Counter)
        for loss in losses:
            lost[loss.turn][loss.kind] += loss.tokens or 1
        most_marks = 1 if len(turns) > _MOST_COLUMNS else None
        columns = []
        for group in _runs(turns, _MOST_COLUMNS):
            label = "–".join(dict.fromkeys(str(turn.number) for turn in (group[0], group[-1])))
            sums = [sum(getattr(turn.tokens, kind) for turn in group) for kind in _TOKENS]
            kinds = sum((lost[turn.number] for turn in group), Counter[str]())
            marks = [kind for kind, _ in kinds.most_common(most_marks)]
            columns.append(ChartColumn(label, [*sums], list(map(number, sums)), group[0].number, marks))
        return Chart(_TOKENS, columns, compact)

    def context(self, growth: Growth) -> Chart:
        """A column for each request, or for the largest of a run of them."""
        columns, window = [], growth.window
        for group in _runs(growth.requests, _MOST_REQUESTS):
            turn, most = max(group, key=lambda sent: sent.tokens)
            share = f" ({percent(most / window)})" if window else ""
            columns.append(ChartColumn(str(turn), [most], [number(most) + share], turn))
        return Chart({"plain": TokenWords.CONTEXT}, columns, compact, window)


def _axis_dollars(value: float) -> str:
    return "$" + (
        compact(value) if value >= 1 or not value else f"{value:.2f}" if value >= 0.04 else f"{value:.3g}"
    )


def _shares(tallies: Sequence[tuple[str, VerdictCounts]]) -> Chart:
    columns = []
    for label, tally in tallies:
        counts = [getattr(tally, name) for name in _VERDICTS]
        columns.append(
            ChartColumn(label, [n / (tally.opportunities or 1) for n in counts], list(map(number, counts)))
        )
    return Chart(_VERDICTS, columns, percent)


def _runs(items: list[T], most: int) -> list[list[T]]:
    size = math.ceil(len(items) / most) or 1
    return [items[at : at + size] for at in range(0, len(items), size)]
