"""What the columns of a flat table are for, going by their names."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from gatescope.api import INVALID, Score, ScoreTable, as_label, as_score

QUESTIONS = ("user_input", "question")
_IDS = ("id", "case_id", "sample_id", "test_id", "question_id", "example_id", "query_id", "qid")
_INPUTS = (*QUESTIONS, "input", "query", "prompt", "name", "case", "test", "问题")
_SYSTEMS = ("model", "model_name", "provider", "system", "variant", "filter", "prompt_version")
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


def plain_name(column: str) -> str:
    return "_".join(column.lower().replace("-", " ").split())


class Builder:
    """Adds rows to a table, with the id, the identity and the labels that their columns give."""

    def __init__(self) -> None:
        self.table = ScoreTable()
        self._seen: set[str] = set()
        self._by_plain_name: dict[str, str] = {}
        self._id: str | None = None
        self._input: str | None = None
        self._no_labels: set[str] = set()

    def add_record(self, record: dict[str, Any]) -> None:
        if dict in map(type, record.values()):
            nested = [(name, value) for name, value in record.items() if type(value) is dict]
            record = {f"{name}.{key}": v for name, inner in nested for key, v in inner.items()} | record
        self.add(record, dict(zip(record, map(as_score, record.values()), strict=True)))

    def add(self, cells: Mapping[str, object], scores: dict[str, Score]) -> None:
        if not self._seen.issuperset(cells):
            self._learn(cells)
        id = key = None
        if self._id and self._id in cells:
            id = as_label(cells[self._id]) or None
            del scores[self._id]
        if self._input and self._input in cells:
            key = _text(cells[self._input])
        labels = {c: cells[c] for c, score in scores.items() if score is INVALID and c not in self._no_labels}
        self.table.add(scores, id=id, key=id or key, labels=labels)

    def _learn(self, columns: Iterable[str]) -> None:
        for column in columns:
            if column not in self._seen:
                self._seen.add(column)
                name = plain_name(column)
                self._by_plain_name.setdefault(name, column)
                if name in _SYSTEMS:
                    self.table.systems.append(column)
                elif name in PROSE or name in QUESTIONS:
                    self._no_labels.add(column)
        self._id, self._input = self._first_of(_IDS), self._first_of(_INPUTS)

    def _first_of(self, names: Iterable[str]) -> str | None:
        return next((self._by_plain_name[name] for name in names if name in self._by_plain_name), None)


def _text(cell: object) -> str | None:
    """A conversation's input is a list of messages."""
    return None if cell is None or (isinstance(cell, Decimal) and cell.is_nan()) else str(cell)
