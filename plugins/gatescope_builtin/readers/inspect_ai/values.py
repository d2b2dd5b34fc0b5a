"""Inspect's score values as numbers, and the ways it reduces a sample's epochs to one."""

import math
import re
import statistics
from collections.abc import Callable
from decimal import Context, Decimal, localcontext

from gatescope.api import INVALID, Score, as_flag, parse_flag, parse_score

_GRADES = {"C": Decimal(1), "P": Decimal("0.5"), "I": Decimal(0), "N": Decimal(0)}
Reducer = Callable[[list[Decimal]], Decimal]


def scores_of(scorer: str, value: object) -> dict[str, Score]:
    """One score, or for a value with several parts one called `scorer.part` for each."""
    if isinstance(value, dict):
        return {f"{scorer}.{name}": _score(part) for name, part in value.items()}
    return {scorer: _score(value)}


def _score(value: object) -> Score:
    """Inspect counts a value that it does not know as 0. Here it is invalid."""
    if not isinstance(value, str):
        return as_flag(value)
    if value.lower() in ("yes", "no", "true", "false"):
        return parse_flag(value)
    return _GRADES.get(value, parse_score(value))


def reducer_named(name: str) -> Reducer | None:
    """Inspect's reducer of this name, such as `mean` or `pass_at_3`. None if it is not known."""
    plain: dict[str, Reducer] = {
        "mean": lambda v: Decimal(sum(v)) / len(v),
        "median": statistics.median,
        "max": max,
        "min": min,
    }
    if not (counted := re.fullmatch(r"(at_least|pass_at)_(\d{1,4})", name)):
        return plain.get(name)
    k = int(counted[2])

    def by_count(values: list[Decimal]) -> Decimal:
        correct = sum(value >= 1 for value in values)
        if counted[1] == "at_least":
            return Decimal(correct >= k)
        draws = min(k, len(values))
        return 1 - Decimal(math.comb(len(values) - correct, draws)) / math.comb(len(values), draws)

    return by_count


def reduce(epochs: list[Score], reducer: Reducer) -> Score:
    """A sample with an unscored epoch has no score: the epoch that is lost may be the one that failed."""
    values = [score for score in epochs if isinstance(score, Decimal)]
    if len(values) < len(epochs):
        return INVALID if INVALID in epochs else None
    with localcontext(Context(prec=40)):
        return reducer(values)
