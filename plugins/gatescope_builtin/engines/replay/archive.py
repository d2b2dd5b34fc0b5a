"""The judged model of a VeriScope archive."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from gatescope.api import Evidence, Problem, as_score

from .phrases import Say


@dataclass(frozen=True)
class Archive:
    """The first model that an archive scores: its stored means, its rows and its old verdict."""

    summary: dict[str, Any]
    rows: list[dict[str, Any]]
    gate_passed: object

    @classmethod
    def read(cls, file: Evidence) -> "Archive":
        document = file.document()
        try:
            result = document["result"] if isinstance(document.get("result"), dict) else document
            summary = next(
                (entry for entry in result["summary"] if entry.get("faithfulness") is not None), None
            )
            if summary is None:
                raise Problem(Say.NO_MODEL_SCORED(path=file.path))
            rows = (result.get("model_dfs") or {}).get(summary.get("model")) or []
            if not all(isinstance(row, dict) for row in rows):
                raise TypeError
        except (AttributeError, KeyError, TypeError):
            raise Problem(Say.ARCHIVE_INVALID(path=file.path)) from None
        return cls(summary, rows, result.get("gate_passed"))

    @property
    def ids(self) -> list[str]:
        return [f"row-{number}" for number in range(1, len(self.rows) + 1)]

    def positives(self) -> dict[tuple[str, int], int]:
        """The position of each positive row, by its question and that question's occurrence."""
        seen: Counter[str] = Counter()
        positions = {}
        for position, row in enumerate(self.rows):
            if row.get("case_type") == "positive":
                seen[question := str(row.get("question"))] += 1
                positions[question, seen[question]] = position
        return positions

    def score(self, position: int, metric: str) -> float | None:
        """One row's score, or None unless it is a number."""
        score = as_score(self.rows[position].get(metric))
        return float(score) if isinstance(score, Decimal) else None
