"""A policy to start from: it holds each metric at today's level, so that the gate catches what gets worse."""

import re
from collections.abc import Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from typing import Any

from gatescope.scores.summary import mixed_systems, summarise
from gatescope.scores.table import Operator, Score, ScoreTable, parse_flag, parse_score

_MOST_RULES = 100
_HARM = re.compile(
    r"noise sensitivity|harmful|malicious|toxic|hallucinat|\bbias|violation|latency|duration|elapsed|cost|loss"
    r"|error|fail|perplexity|distance|\b(time|ms|seconds|tokens|wer|cer|mae|r?mse)\b|耗时|延迟|成本|错误|幻觉"
)
_ABSENCE = re.compile(r"\b(no|non|not|free|without)\b|less\b|tokens per s|无|未")


def starter_policy(table: ScoreTable) -> dict[str, Any] | None:
    """A GatescopePolicyV1 with a rule for each metric that can be gated, or None."""
    labels = mixed_systems(table)
    groups = table.groups(labels, range(len(table)))
    policy: dict[str, Any] = {"schema_version": "GatescopePolicyV1"}
    if table.is_summary:  # its systems are tasks or benchmarks, each on a scale of its own
        rules = [
            rule | ({"where": dict(zip(labels, values, strict=True))} if labels else {})
            for values, rows in groups.items()
            for rule in _rules(table, [rows])
        ]
    else:
        rules = list(_rules(table, list(groups.values())))
        policy |= {} if table.weights else {"expect_rows": len(table)}
        policy |= {"group_by": labels} if labels else {}
    if table.is_exhaustive or table.is_summary:
        rules = [rule | {"comparison": "exact"} for rule in rules]
    return policy | {"rules": rules[:_MOST_RULES]} if rules else None


def _rules(table: ScoreTable, groups: list[Sequence[int]]) -> Iterator[dict[str, Any]]:
    metrics = table.metrics
    for name in metrics:
        if table.is_exhaustive and name in table.flags and len(table):
            yield {
                "metric": name,
                "operator": "gte",
                "threshold": 1,
            }  # a test that fails today is no standard
        elif name not in table.refused and (rule := _rule(table, name, table.column(name), groups)):
            yield rule
    for name in table.labels if not table.is_summary else ():
        words = table.label(name)
        is_flag = all(parse_flag(word) is not None or parse_score(word) is None for word in words)
        if is_flag and name in table.columns and name not in metrics:
            flags: list[Score] = list(map(parse_flag, words))
            if rule := _rule(table, name, flags, groups):
                yield {
                    "metric": name,
                    "aggregation": "pass_rate",
                    "operator": "gte",
                    "threshold": rule["threshold"],
                }


def _rule(
    table: ScoreTable, metric: str, scores: list[Score], groups: list[Sequence[int]]
) -> dict[str, Any] | None:
    """Its threshold is the worst group's mean, rounded outward."""
    parts = [summarise(scores, rows, table.weights.get(metric)) for rows in groups]
    means = [Decimal(repr(part.mean)) for part in parts if part.mean is not None]
    if not means or metric in table.systems:
        return None
    operator = table.directions.get(metric) or (
        "gte" if metric in table.flags else _direction_by_name(metric)
    )
    level, rounding = (min(means), ROUND_FLOOR) if operator == "gte" else (max(means), ROUND_CEILING)
    rule = {
        "metric": metric,
        "operator": operator,
        "threshold": float(Context(prec=2, rounding=rounding).plus(level)),
    }
    is_share = not table.is_summary and all((part.min or 0) >= 0 and (part.max or 0) <= 1 for part in parts)
    return rule | ({"range": {"min": 0, "max": 1}} if is_share else {})


def _direction_by_name(metric: str) -> Operator:
    words = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", metric).lower()
    return "lte" if _HARM.search(words) and not _ABSENCE.search(words) else "gte"


def guessed_directions(table: ScoreTable, policy: dict[str, Any]) -> list[str]:
    """The metrics for which the file does not show whether more is better."""
    rules = (rule for rule in policy["rules"] if rule["metric"] not in {*table.directions, *table.flags})
    return [f"{rule['metric']} ({rule['operator']})" for rule in rules]
