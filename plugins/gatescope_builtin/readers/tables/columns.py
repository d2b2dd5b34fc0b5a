"""What the columns of a flat table are for, going by their names."""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from itertools import chain, repeat
from operator import is_
from typing import Any, Self

from gatescope.api import INVALID, Score, ScoreTable, as_label, as_score, digest, without_totals

from .layouts import merged_cells, metric_labels, refuse_statistics

QUESTIONS = ("user_input", "question")
_IDS = ("id", "case_id", "sample_id", "test_id", "question_id", "example_id", "query_id", "qid")
_INPUTS = (*QUESTIONS, "input", "query", "prompt", "name", "case", "test", "问题")
_SYSTEMS = {"model", "model_name", "provider", "system", "variant", "filter", "prompt_version", "sheet"}
_METRIC_NAMES = {"metric", "metric_name", "指标"}
PROSE = (
    "retrieved_contexts",
    "reference_contexts",
    "contexts",
    "response",
    "answer",
    "output",
    "reference",
    "ground_truth",
)
_NO_SCORE = re.compile(r"0\d+|NA|[Nn]one")
_LONGEST_NAME_KEPT = 256
_ROWS_AT_ONCE = 128
"""A column at a time is faster than a cell at a time."""


def plain_name(column: str) -> str:
    """One spelling for `Test Case`, `test-case` and `test_case`."""
    return "_".join(column.lower().replace("-", " ").split())


class Builder:
    """Makes a table of rows, with the id, the identity and the labels that their columns give."""

    def __init__(self) -> None:
        self._table = ScoreTable()
        self._ids: list[str | None] = []
        self._inputs: list[str | None] = []
        self._waiting: list[Mapping[str, object]] = []
        self._seen: set[str] = set()
        self._by_plain_name: dict[str, str] = {}
        self._id: str | None = None
        self._input: str | None = None
        self._no_labels: set[str] = set()
        self._as_written: set[str] = set()

    def add(self, rows: Iterable[Mapping[str, object]], score: Callable[[Any], Score] = as_score) -> Self:
        """Take rows as mappings from a column's name to its cell. `score` reads one cell."""
        for row in rows:
            if not self._seen.issuperset(row):
                self._add_waiting(score)
                self._learn(row)
            self._waiting.append(row)
            if len(self._waiting) == _ROWS_AT_ONCE:
                self._add_waiting(score)
        self._add_waiting(score)
        return self

    def table(self, line_of: Callable[[int], object] | None = None) -> ScoreTable:
        """The cases among the rows. `line_of` finds a row in the file."""
        refuse_statistics(self._ids)
        if any(self._inputs):
            self._table.titles = [
                None if id else text for id, text in zip(self._ids, self._inputs, strict=True)
            ]
        table = without_totals(self._table, list(filter(any, (self._ids, self._inputs))), line_of)
        table.systems += sorted(metric_labels(table))
        table.ambiguities = [*table.ambiguities, *merged_cells(table)]
        return table

    def _add_waiting(self, score: Callable[[Any], Score]) -> None:
        rows, self._waiting = self._waiting, []
        cells = {name: [row.get(name) for row in rows] for name in dict.fromkeys(chain.from_iterable(rows))}
        nothing = [None] * len(rows)
        ids = [as_label(cell) or None for cell in cells.pop(self._id)] if self._id in cells else nothing
        inputs = list(map(_text, cells[self._input])) if self._input in cells else nothing
        scores = {name: _scores(column, score) for name, column in cells.items()}
        labels = {
            name: list(map(self._labeller(name), cells[name], column))
            for name, column in scores.items()
            if name in self._as_written
            or (name not in self._no_labels and _may_hold_labels(cells[name], column))
        }
        self._ids += ids
        self._inputs += [input and input[:_LONGEST_NAME_KEPT] for input in inputs]
        keys = [id or input for id, input in zip(ids, inputs, strict=True)]
        self._table.extend(scores, ids=ids, keys=keys, labels=labels)

    def _labeller(self, column: str) -> Callable[[object, Score], object]:
        return _written if column in self._as_written else _label

    def _learn(self, columns: Iterable[str]) -> None:
        for column in columns:
            if column not in self._seen:
                self._seen.add(column)
                name = plain_name(column)
                self._by_plain_name.setdefault(name, column)
                if re.sub(r"\.(name|id|label)$", "", name) in _SYSTEMS | _METRIC_NAMES:
                    self._table.systems.append(column)
                elif name in PROSE or name in QUESTIONS:
                    self._no_labels.add(column)
                if column in self._table.systems or "version" in name:
                    self._as_written.add(column)
        self._id, self._input = self._first_of(_IDS), self._first_of(_INPUTS)

    def _first_of(self, names: Iterable[str]) -> str | None:
        return next((self._by_plain_name[name] for name in names if name in self._by_plain_name), None)


def _scores(cells: list[Any], score: Callable[[Any], Score]) -> list[Score]:
    """The usual JSON column, all finite numbers, needs no call for each cell."""
    is_ready = set(map(type, cells)) == {Decimal} and all(map(Decimal.is_finite, cells))
    return cells if is_ready else list(map(score, cells))


def _may_hold_labels(cells: list[object], scores: list[Score]) -> bool:
    if any(map(is_, scores, repeat(INVALID))):
        return True
    return type(cells[0]) is str and any(map(_NO_SCORE.fullmatch, map(str, cells)))


def _label(cell: object, score: Score) -> object:
    """Text, and what only looks like a score: the batch 007, the region NA."""
    return cell if score is INVALID or (type(cell) is str and _NO_SCORE.fullmatch(cell)) else None


def _written(cell: object, score: Score) -> object:
    """Version 1.10 is not version 1.1, and a long prompt is not any other."""
    if type(cell) is not str:
        return cell
    if as_label(cell) is None:
        line = " ".join(cell.split())
        return f"{line[:48]}...{digest(line)[:8]}"
    return _label(cell, score) if score is None else cell


def _text(cell: object) -> str | None:
    """A conversation's input is a list of messages."""
    return None if cell is None or (isinstance(cell, Decimal) and cell.is_nan()) else str(cell)
