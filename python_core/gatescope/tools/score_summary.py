"""`scores`: what a score file holds, and a policy to start from."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import Field

from gatescope.base.evidence import Evidence
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.answers import Answer
from gatescope.base.phrases.scores import SummaryWords
from gatescope.base.validation import Model
from gatescope.scores.reading import MAX_INPUT_BYTES, read_scores
from gatescope.scores.starter import guessed_directions, starter_policy
from gatescope.scores.summary import (
    MetricSummary,
    SystemSummary,
    labels_of,
    metrics_of,
    mixed_systems,
    quoted_columns,
    systems_of,
)
from gatescope.tools.tool import Caller, PathText, ToolResult, tool

_MOST_LINES = 60


class SummaryArguments(Model):
    path: PathText
    format: str | None = None
    policy: bool = Field(False, description="Answer with a starter policy.")


class ScoreSummary(ToolResult):
    """A score file's metrics and labels, without a verdict."""

    format: str
    rows: int
    metrics: dict[str, MetricSummary]
    """Of all rows. Where there are several systems, a gate looks at `systems` instead."""
    labels: dict[str, dict[str, int]]
    systems: list[SystemSummary]
    notes: list[Message]
    policy: dict[str, Any] | None = None

    def lines(self) -> Iterator[Message | str]:
        if self.policy:
            yield policy_text(self.policy)
            return
        yield SummaryWords.FILE(format=self.format, rows=self.rows)
        body = list(self._body())
        yield from body[:_MOST_LINES]
        if len(body) > _MOST_LINES:
            yield Answer.MORE_LINES(count=len(body) - _MOST_LINES)
        yield from (Answer.NOTE(note=note) for note in self.notes)

    def _body(self) -> Iterator[Message]:
        for system in self.systems:
            name = ", ".join(f"{label}={value}" for label, value in system.labels.items())
            yield SummaryWords.SYSTEM(name=name, rows=system.rows)
            yield from _metric_lines(system.metrics)
        if not self.systems:
            yield from _metric_lines(self.metrics)
        for name, counts in self.labels.items():
            yield SummaryWords.LABEL(
                name=name, values=", ".join(f"{value or '-'} ({n})" for value, n in counts.items())
            )


def _metric_lines(metrics: dict[str, MetricSummary]) -> Iterator[Message]:
    for name, metric in metrics.items():
        if metric.refused:
            yield SummaryWords.METRIC_REFUSED(name=name, reason=metric.refused)
        elif (metric.valid, metric.missing, metric.invalid) == (1, 0, 0):
            yield SummaryWords.FIGURE(name=name, value=f"{metric.mean:.10g}")
        else:
            figures = {
                key: "-" if (n := getattr(metric, key)) is None else f"{n:.10g}"
                for key in ("mean", "min", "max")
            }
            yield SummaryWords.METRIC(
                name=name, valid=metric.valid, missing=metric.missing, invalid=metric.invalid, **figures
            )


def policy_text(policy: dict[str, Any]) -> str:
    """JSON with a line for each rule. It is ASCII, so that any shell can redirect it."""
    rules = ",\n".join(f"    {json.dumps(rule)}" for rule in policy["rules"])
    head = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in policy.items() if key != "rules")
    return f'{{\n{head}  "rules": [\n{rules}\n  ]\n}}'


@tool(group="scores", read_only=True)
def score_summary(arguments: SummaryArguments, caller: Caller) -> ScoreSummary:
    """Show a score file's metrics and labels, without a verdict. Reads Ragas, DeepEval, promptfoo,
    Inspect, lm-eval, JUnit, coverage, benchmarks and plain tables."""
    file = Evidence.read(caller.resolve(arguments.path), MAX_INPUT_BYTES)
    reader, table = read_scores(file, arguments.format)
    policy = starter_policy(table) if arguments.policy else None
    if arguments.policy and not policy:
        raise Problem(SummaryWords.NOTHING_TO_GATE(path=file.path))
    systems, notes = systems_of(table), [*table.doubts, *table.notes]
    if table.is_summary:
        notes.append(SummaryWords.NO_ROWS())
    if systems:
        notes.append(SummaryWords.SEVERAL_SYSTEMS(count=len(systems), labels=", ".join(mixed_systems(table))))
    notes += [SummaryWords.UNMEASURED(name=name, count=len(rows)) for name, rows in table.unmeasured.items()]
    if quoted := quoted_columns(table):
        notes.append(SummaryWords.NUMBERS_QUOTED(names=", ".join(quoted)))
    if policy and (guessed := guessed_directions(table, policy)):
        notes.append(SummaryWords.DIRECTIONS_GUESSED(names=", ".join(guessed)))
    return ScoreSummary(
        format=reader.name,
        rows=len(table),
        metrics=metrics_of(table),
        labels=labels_of(table),
        systems=systems,
        notes=notes,
        policy=policy,
    )
