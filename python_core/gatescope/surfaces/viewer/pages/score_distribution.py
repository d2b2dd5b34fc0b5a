"""How a metric's scores were distributed when it was checked, from the copies that its receipt keeps."""

import heapq
import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any

from gatescope.base.evidence import Evidence
from gatescope.base.judgement import MetricResult, RowScore
from gatescope.base.messages import Problem, printable
from gatescope.base.validation import Model
from gatescope.plugin_host.decision import role_of
from gatescope.receipts.receipt import Receipt
from gatescope.receipts.store import snapshot_path
from gatescope.scores.reading import read_scores
from gatescope.scores.table import ScoreTable
from gatescope.surfaces.viewer.drawing.axis import round_ticks

MOST_METRICS = 100
_MOST_ROWS = 6


class Distribution(Model):
    """A histogram of one metric, with its worst rows."""

    low: float
    high: float
    ticks: list[float]
    counts: list[int]
    """In equal bins from `low` to `high`."""
    worst: list[RowScore]


def distributions(receipt: Receipt) -> list[Distribution | None]:
    """One for each of the first metrics, or None where the snapshots do not show its rows."""
    metrics = receipt.judgement.metrics[:MOST_METRICS]
    kept = {metric.input: _Kept(receipt, metric.input) for metric in metrics}
    return [_distribution(metric, kept[metric.input].rows(metric)) for metric in metrics]


@dataclass
class _Kept:
    receipt: Receipt
    input: str | None

    def rows(self, metric: MetricResult) -> Sequence[tuple[str, object]]:
        """The extracted scores have no labels, so chosen rows come from the copy of the file."""
        if not (metric.group or metric.where) and role_of("scores", self.input) in self.receipt.snapshots:
            return list(zip(self._scores["ids"], self._scores["scores"].get(metric.metric, ()), strict=False))
        if (table := self._table) is None:
            return []
        rows: Sequence[int] = range(len(table))
        for name, values in metric.where.items():
            labels, wanted = table.label(name), {value.casefold() for value in values}
            rows = [row for row in rows if labels[row].casefold() in wanted]
        rows = table.groups(list(metric.group), rows).get(tuple(metric.group.values()), ())
        scores = table.column(metric.metric)
        return [(table.ids[row], scores[row]) for row in rows]

    @cached_property
    def _scores(self) -> Any:
        return json.loads(snapshot_path(self.receipt.snapshots[role_of("scores", self.input)]).read_bytes())

    @cached_property
    def _table(self) -> ScoreTable | None:
        if (role := role_of("input", self.input)) not in self.receipt.snapshots:
            return None
        data = snapshot_path(self.receipt.snapshots[role]).read_bytes()
        reader = next((judge.name for judge in self.receipt.judges if judge.kind == "reader"), None)
        try:
            return read_scores(
                Evidence(Path(self.receipt.files[role].path), data), None if self.input else reader
            )[1]
        except Problem:
            return None


def _distribution(metric: MetricResult, rows: Sequence[tuple[str, object]]) -> Distribution | None:
    scored = [(float(score), row) for row, score in rows if isinstance(score, str | Decimal)]
    if not scored or (len(rows), len(scored)) != (metric.total, metric.valid):
        return None  # the rule judged other rows than these
    limits = [metric.row_threshold, None if metric.aggregation == "pass_rate" else metric.threshold]
    values = [value for value, _ in scored] + [limit for limit in limits if limit is not None]
    low, high = min(values), max(values)
    if not math.isfinite(100 * (high - low)):
        return None
    ticks = round_ticks(values)
    low, high, steps = ticks[0], ticks[-1], len(ticks) - 1
    count = steps * 5 * max(1, 4 // steps)
    # The nudge keeps a score that lies on a bin's edge, such as the threshold, on its upper side.
    bins = Counter(min(int((value - low) / (high - low) * count + 1e-9), count - 1) for value, _ in scored)
    sign = -1 if metric.operator == "lte" else 1
    worst = heapq.nsmallest(_MOST_ROWS, scored, key=lambda each: sign * each[0])
    return Distribution(
        low=low,
        high=high,
        ticks=ticks,
        counts=[bins[at] for at in range(count)],
        worst=[RowScore(id=printable(row), value=value) for value, row in worst],
    )
