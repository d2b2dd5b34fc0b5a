"""Column charts. Places are percentages of the plot, so a chart fits any width while its text keeps its size."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from gatescope.catalog.viewer.common import Words
from gatescope.catalog.viewer.tokens import TokenWords
from gatescope.messages import Phrases
from gatescope.reports.health import Tally, Week
from gatescope.reports.trends import Trend
from gatescope.reports.turns import Loss, Turn
from gatescope.surfaces.viewer.wording import Wording, compact, dollars, number, percent

_MOST_COLUMNS = 40
_FEWEST_SLOTS = 6
_MOST_LABELS = 5
_VERDICTS: dict[str, Phrases | str] = {"passed": "PASS", "unproven": "REVIEW", "failed": "FAIL"}
_TOKENS: dict[str, Phrases | str] = {
    kind: TokenWords[kind.upper()] for kind in ("cache_read", "cache_write", "input", "output")
}


@dataclass
class Column:
    label: str
    values: list[float | None]
    """One for each series, from the bottom."""
    texts: list[str]
    turn: int | None = None
    marks: list[str] = field(default_factory=list)


@dataclass
class Chart:
    series: dict[str, Phrases | str]
    columns: list[Column]
    show: Callable[[float], str]
    limit: float | None = None
    """A line across, such as the context window."""

    def __post_init__(self) -> None:
        most = max([self.limit or 0, *(sum(filter(None, column.values)) for column in self.columns)]) or 1
        scale = 10 ** math.floor(math.log10(most / 4))
        self.step = next(size * scale for size in (1, 2, 2.5, 5, 10) if most / (size * scale) <= 4.001)
        self.top = self.step * math.ceil(most / self.step - 1e-6)
        self.slot = 100 / max(len(self.columns), _FEWEST_SLOTS)

    def y(self, value: float) -> float:
        return round(100 - 100 * value / self.top, 2)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        values = (self.step * at for at in range(round(self.top / self.step) + 1))
        return [(self.y(value), self.show(value)) for value in values]

    def x(self, at: int, share: float = 0) -> float:
        return round((at + share) * self.slot, 2)

    def blocks(self, column: Column) -> list[tuple[str, float, float]]:
        """Each series with the top and the height of its block."""
        found, below = [], 0.0
        for name, value in zip(self.series, column.values, strict=True):
            if value:
                below += value
                found.append((name, self.y(below), round(100 * value / self.top, 2)))
        return found

    def is_labelled(self, at: int) -> bool:
        is_short = len(self.columns[-1].label) <= 2
        every = math.ceil(len(self.columns) / (_MOST_LABELS * (3 if is_short else 1)))
        return at % every == every // 2


@dataclass(frozen=True)
class Charts:
    words: Wording

    def cost(self, trend: Trend) -> Chart:
        """Of tokens, where nothing has a price."""
        periods, days = trend.periods, [self.words.day(each.start, trend.unit) for each in trend.periods]
        if not any(period.cost for period in periods):
            columns = [
                Column(day, [p.tokens], [number(p.tokens)]) for day, p in zip(days, periods, strict=True)
            ]
            return Chart({"plain": Words.TOKENS}, columns, compact)
        unpriced = str(self.words.text(Words.UNPRICED))
        columns = [
            Column(day, [period.cost], [unpriced if period.cost is None else dollars(period.cost)])
            for day, period in zip(days, periods, strict=True)
        ]
        return Chart({"plain": Words.COST}, columns, _axis_dollars)

    def compliance(self, trend: Trend) -> Chart:
        return _shares([(self.words.day(period.start, trend.unit), period) for period in trend.periods])

    def weeks(self, weeks: Sequence[Week]) -> Chart:
        return _shares([(self.words.day(week.week), week) for week in weeks[-_MOST_COLUMNS:] if week.week])

    def turn_tokens(self, turns: list[Turn], losses: list[Loss]) -> Chart:
        lost = defaultdict(set)
        for loss in losses:
            lost[loss.turn].add(loss.kind)
        columns = []
        for label, group in _grouped(turns):
            sums = [sum(getattr(turn.tokens, kind) for turn in group) for kind in _TOKENS]
            marks = sorted({str(kind) for turn in group for kind in lost[turn.number]})
            columns.append(Column(label, [*sums], list(map(number, sums)), group[0].number, marks))
        return Chart(_TOKENS, columns, compact)

    def context(self, turns: list[Turn], window: int | None) -> Chart:
        columns = []
        for label, group in _grouped(turns):
            most = max((turn.context for turn in group if turn.context), default=None)
            share = f" ({percent(most / window)})" if most and window else ""
            columns.append(Column(label, [most], [number(most) + share], group[0].number))
        return Chart({"plain": TokenWords.CONTEXT}, columns, compact, window)


def _axis_dollars(value: float) -> str:
    return "$" + (
        compact(value) if value >= 1 or not value else f"{value:.2f}" if value >= 0.04 else f"{value:.3g}"
    )


def _shares(tallies: Sequence[tuple[str, Tally]]) -> Chart:
    columns = []
    for label, tally in tallies:
        counts = [getattr(tally, name) for name in _VERDICTS]
        columns.append(
            Column(label, [n / (tally.opportunities or 1) for n in counts], list(map(number, counts)))
        )
    return Chart(_VERDICTS, columns, percent)


def _grouped(turns: list[Turn]) -> list[tuple[str, list[Turn]]]:
    size = math.ceil(len(turns) / _MOST_COLUMNS) or 1
    groups = (turns[at : at + size] for at in range(0, len(turns), size))
    return [(f"{g[0].number}–{g[-1].number}" if len(g) > 1 else str(g[0].number), g) for g in groups]
