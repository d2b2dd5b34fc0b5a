"""What a score file holds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Context, Decimal, localcontext

from gatescope.base.messages import Message, printable
from gatescope.base.validation import Model
from gatescope.scores.table import INVALID, Score, ScoreTable, parse_score

_MOST_VALUES = 20


class MetricSummary(Model):
    """One metric's counts and range."""

    valid: int
    missing: int
    invalid: int
    mean: float | None
    """Of the valid scores."""
    min: float | None
    max: float | None
    refused: Message | None = None
    """Why no rule can be applied to it."""


class SystemSummary(Model):
    """The metrics of one system, such as one model, in a file that has several."""

    labels: dict[str, str]
    rows: int
    metrics: dict[str, MetricSummary]


def summarise(scores: Sequence[Score], rows: Sequence[int], weights: Sequence[int] | None) -> MetricSummary:
    """Of some rows of a column."""
    valid = [score for row in rows if isinstance(score := scores[row], Decimal)]
    missing, mean = sum(scores[row] is None for row in rows), None
    with localcontext(Context(prec=60)):
        weighted = (
            [(s, weights[row]) for row in rows if isinstance(s := scores[row], Decimal)] if weights else []
        )
        if whole := sum(weight for _, weight in weighted):
            mean = float(sum(score * weight for score, weight in weighted) / whole)
        elif valid:
            mean = float(sum(valid) / len(valid))
    return MetricSummary(
        valid=len(valid),
        missing=missing,
        invalid=len(rows) - len(valid) - missing,
        mean=mean,
        min=float(min(valid)) if valid else None,
        max=float(max(valid)) if valid else None,
    )


def _metrics(
    table: ScoreTable, columns: Mapping[str, Sequence[Score]], rows: Sequence[int]
) -> dict[str, MetricSummary]:
    found = {name: summarise(column, rows, table.weights.get(name)) for name, column in columns.items()}
    return {
        printable(name): metric.model_copy(update={"refused": table.refused.get(name)})
        for name, metric in found.items()
        if metric.missing < len(rows)
        or len(rows) == len(table)
        or not table.is_summary  # tasks differ in metrics
    }


def metrics_of(table: ScoreTable) -> dict[str, MetricSummary]:
    """Summarise each metric over all rows."""
    return _metrics(table, {name: table.column(name) for name in table.metrics}, range(len(table)))


def mixed_systems(table: ScoreTable) -> list[str]:
    """The labels that tell systems apart and have more than one value here."""
    return [name for name in table.systems if len(set(table.label(name))) > 1]


def systems_of(table: ScoreTable) -> list[SystemSummary]:
    """Empty unless the file holds several."""
    if not (labels := mixed_systems(table)):
        return []
    columns = {name: table.column(name) for name in table.metrics}
    return [
        SystemSummary(
            labels=dict(zip(labels, map(printable, values), strict=True)),
            rows=len(rows),
            metrics=_metrics(table, columns, rows),
        )
        for values, rows in table.groups(labels, range(len(table))).items()
    ]


def labels_of(table: ScoreTable) -> dict[str, dict[str, int]]:
    """The commonest values of each label, with their counts. Text that hardly repeats is left out."""
    metrics = set(table.metrics)
    counts = {name: Counter(table.label(name)) for name in table.labels if name not in metrics}
    return {
        printable(name): {printable(value): count for value, count in values.most_common(_MOST_VALUES)}
        for name, values in counts.items()
        if len(values) <= max(_MOST_VALUES, len(table) // 2)
    }


def quoted_columns(table: ScoreTable) -> list[str]:
    """Text columns that look like scores."""
    metrics, columns = table.metrics, table.columns
    texts = {
        name: set(table.label(name)) - {""}
        for name in table.labels
        if name in columns and name not in metrics
    }
    return [name for name, values in texts.items() if INVALID not in map(parse_score, values)]
