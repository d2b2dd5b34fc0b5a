"""The rows that every score reader produces."""

import json
from collections.abc import Mapping
from decimal import Decimal
from enum import Enum
from typing import Final, Literal

from gatescope.cancellation import checkpoint
from gatescope.catalog.scores import Scores
from gatescope.messages import Problem

MAX_ROWS = 5_000_000
MAX_CELLS = 100_000_000


class _Invalid(Enum):
    INVALID = "invalid"


INVALID: Final = _Invalid.INVALID
Score = Decimal | Literal[_Invalid.INVALID] | None
"""A finite number exactly as written, None if it is missing, or INVALID if something else stood there."""


def as_score(value: object) -> Score:
    """Read a JSON value as a score. NaN is how tools write a failed measurement, so it is missing."""
    if type(value) is Decimal:
        return value if value.is_finite() else None if value.is_nan() else INVALID
    return None if value is None else INVALID


class ScoreTable:
    """Rows of named scores. A row that lacks a metric has a missing score for it."""

    def __init__(self) -> None:
        self.ids: list[str] = []
        self._scores: dict[str, list[Score]] = {}

    def __len__(self) -> int:
        return len(self.ids)

    def add(self, scores: Mapping[str, Score], *, id: str | None = None) -> None:
        """Append a row. Without an id it is named by position: `row-1`, `row-2`, ..."""
        position = len(self.ids)
        self.ids.append(f"row-{position + 1}" if id is None else id)
        for metric, score in scores.items():
            column = self._scores.get(metric)
            if column is None:
                column = self._scores[metric] = []
                self._check_size()
            if len(column) < position:
                column.extend([None] * (position - len(column)))
            column.append(score)
        if position % 1024 == 0 or position == MAX_ROWS:
            self._check_size()

    def _check_size(self) -> None:
        checkpoint()
        if len(self) > MAX_ROWS:
            raise Problem(Scores.TOO_MANY_ROWS(limit=f"{MAX_ROWS:,}"))
        if len(self) * len(self._scores) > MAX_CELLS:
            raise Problem(Scores.TOO_MANY_CELLS(limit=f"{MAX_CELLS:,}"))

    @property
    def columns(self) -> list[str]:
        return list(self._scores)

    @property
    def metrics(self) -> list[str]:
        """The columns that hold a number, or nothing at all. The others are text."""
        return [
            name
            for name, column in self._scores.items()
            if any(type(score) is Decimal for score in column) or INVALID not in column
        ]

    def column(self, metric: str) -> list[Score]:
        """One score for each row."""
        column = self._scores.get(metric, [])
        return column + [None] * (len(self) - len(column))

    def to_json(self) -> bytes:
        """The ids and scores alone: numbers as text, null for missing, false for invalid."""
        scores = {
            metric: [None if s is None else s is not INVALID and str(s) for s in self.column(metric)]
            for metric in self.metrics
        }
        return json.dumps({"schema_version": "GatescopeScoresV1", "ids": self.ids, "scores": scores}).encode()
