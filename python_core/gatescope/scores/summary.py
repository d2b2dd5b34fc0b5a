"""What a score file holds, and a policy to start from."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal, localcontext
from typing import Any

from gatescope.base.messages import Message, printable
from gatescope.base.validation import Model
from gatescope.scores.table import INVALID, Operator, Score, ScoreTable, parse_flag, parse_score

_MOST_VALUES = 20
_MOST_RULES = 100
_HARM = re.compile(
    r"noise sensitivity|harmful|malicious|toxic|hallucinat|\bbias|violation|latency|duration|elapsed|cost|loss"
    r"|error|fail|perplexity|distance|\b(time|ms|seconds|tokens|wer|cer|mae|r?mse)\b|耗时|延迟|成本|错误|幻觉"
)
_ABSENCE = re.compile(r"\b(no|non|not|free|without)\b|less\b|tokens per s|无|未")


class MetricSummary(Model):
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
    labels: dict[str, str]
    rows: int
    metrics: dict[str, MetricSummary]


def _summarise(scores: Sequence[Score], refused: Message | None) -> MetricSummary:
    valid, missing = [score for score in scores if isinstance(score, Decimal)], scores.count(None)
    with localcontext(Context(prec=60)):
        mean, least, most = (
            (float(sum(valid) / len(valid)), float(min(valid)), float(max(valid))) if valid else (None,) * 3
        )
    invalid = len(scores) - len(valid) - missing
    return MetricSummary(
        valid=len(valid), missing=missing, invalid=invalid, mean=mean, min=least, max=most, refused=refused
    )


def metrics_of(table: ScoreTable) -> dict[str, MetricSummary]:
    return {
        printable(name): _summarise(table.column(name), table.refused.get(name)) for name in table.metrics
    }


def mixed_systems(table: ScoreTable) -> list[str]:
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
            metrics={
                printable(name): _summarise([column[row] for row in rows], table.refused.get(name))
                for name, column in columns.items()
            },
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


def starter_policy(table: ScoreTable) -> dict[str, Any] | None:
    """Holds each metric at today's level, rounded outward, so that the gate catches what gets worse."""
    labels = mixed_systems(table)
    groups = list(table.groups(labels, range(len(table))).values())
    metrics = table.metrics
    rules = [_rule(table, name, table.column(name), groups) for name in metrics if name not in table.refused]
    for name in table.labels:
        flags: list[Score] = [parse_flag(value) for value in table.label(name)]
        is_flag = all(
            flag is not None or parse_score(value) is None
            for flag, value in zip(flags, table.label(name), strict=True)
        )
        if (
            is_flag
            and name in table.columns
            and name not in metrics
            and (rule := _rule(table, name, flags, groups))
        ):
            rules.append(
                {
                    "metric": name,
                    "aggregation": "pass_rate",
                    "operator": "gte",
                    "threshold": rule["threshold"],
                }
            )
    if not any(rules):
        return None
    grouping = {"group_by": labels} if labels else {}
    return {
        "schema_version": "GatescopePolicyV1",
        "expect_rows": len(table),
        **grouping,
        "rules": list(filter(None, rules))[:_MOST_RULES],
    }


def _direction_by_name(metric: str) -> Operator:
    words = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", metric).lower()
    return "lte" if _HARM.search(words) and not _ABSENCE.search(words) else "gte"


def guessed_directions(table: ScoreTable, policy: dict[str, Any]) -> list[str]:
    rules = (rule for rule in policy["rules"] if rule["metric"] not in {*table.directions, *table.flags})
    return [f"{rule['metric']} ({rule['operator']})" for rule in rules]


def _rule(
    table: ScoreTable, metric: str, scores: list[Score], groups: list[Sequence[int]]
) -> dict[str, Any] | None:
    whole = _summarise(scores, None)
    if whole.min is None or whole.max is None or metric in table.systems:
        return None
    operator = table.directions.get(metric) or (
        "gte" if metric in table.flags else _direction_by_name(metric)
    )
    parts = (_summarise([scores[row] for row in rows], None).mean for rows in groups)
    means = [Decimal(repr(mean)) for mean in parts if mean is not None]
    level, rounding = (min(means), ROUND_FLOOR) if operator == "gte" else (max(means), ROUND_CEILING)
    rule = {
        "metric": metric,
        "operator": operator,
        "threshold": float(Context(prec=2, rounding=rounding).plus(level)),
    }
    return rule | ({"range": {"min": 0, "max": 1}} if whole.min >= 0 and whole.max <= 1 else {})
