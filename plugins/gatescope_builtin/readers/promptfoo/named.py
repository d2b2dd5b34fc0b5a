"""Named scores as means. Older promptfoo wrote the sum of a test's assertions that share a name."""

from collections import Counter
from decimal import Context, Decimal
from typing import Any

from gatescope.api import Score, as_score

_QUOTIENTS = Context(prec=40)
_FLOAT_ERROR = Decimal("1e-9")
_Parts = list[tuple[Decimal, Decimal]]
"""The score and the weight of each assertion of one name."""


def named_scores(row: dict[str, Any]) -> dict[str, Score]:
    """A row does not say whether it holds sums or means, so each is held against its assertions."""
    return {name: _as_mean(written, parts) for name, (written, parts) in _named(row).items()}


def unexplained_sums(run: dict[str, Any]) -> set[str]:
    """The names for which an older run counts more assertions than its rows show."""
    counted = Counter[str]()
    for column in run.get("prompts") or []:
        if "namedScoreWeights" not in (totals := column.get("metrics") or {}):
            counted.update({name: int(n) for name, n in (totals.get("namedScoresCount") or {}).items()})
    for row in run["results"] if counted else ():
        counted.subtract({name: len(parts) or 1 for name, (_, parts) in _named(row).items()})
    return set(+counted)


def _named(row: dict[str, Any]) -> dict[str, tuple[Score, _Parts]]:
    parts: dict[str, _Parts] = {}
    for result in filter(None, (row.get("gradingResult") or {}).get("componentResults") or []):
        assertion = result.get("assertion") or {}
        if (name := assertion.get("metric")) and isinstance(score := result.get("score"), Decimal):
            weight = assertion.get("weight")
            parts.setdefault(name, []).append((score, weight if isinstance(weight, Decimal) else Decimal(1)))
    written = row.get("namedScores") or {}
    return {name: (as_score(score), parts.get(name, [])) for name, score in written.items()}


def _as_mean(written: Score, parts: _Parts) -> Score:
    if len(parts) < 2 or not isinstance(written, Decimal):
        return written
    if abs(written - sum(score for score, _ in parts)) > _FLOAT_ERROR:
        return written
    if not (weights := sum(weight for _, weight in parts)):
        return _QUOTIENTS.divide(written, len(parts))
    return _QUOTIENTS.divide(sum(score * weight for score, weight in parts), weights)
