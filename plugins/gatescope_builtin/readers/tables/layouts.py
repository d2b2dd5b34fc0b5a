"""Layouts in which a flat table is not one row for each case, with all its labels."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from types import NoneType

from gatescope.api import Ambiguity, Problem, ScoreTable

from .phrases import Say

_ANY_METRIC = {"score", "value", "result", "rating", "分数", "得分", "值"}


def refuse_statistics(names: Sequence[str | None]) -> None:
    """The rows of pandas' `describe()` are no cases, and their count would lift any mean."""
    if list(names[:4]) == ["count", "mean", "std", "min"]:
        raise Problem(Say.ROWS_ARE_STATISTICS())


def metric_labels(table: ScoreTable) -> Iterator[str]:
    """In a long table, the labels that say what its one column of scores measures.

    Such a label has each of its values once for a case. Numbered values, as in run1 and run2, are repeats.
    """
    if not any(name.strip().lower() in _ANY_METRIC for name in table.metrics):
        return
    for name in set(table.labels) - {*table.systems, *table.metrics}:
        values = table.label(name)
        if not 1 < len(set(values)) <= len(table) // 2 or len({re.sub(r"\d", "", v) for v in {*values}}) == 1:
            continue
        cases = list(zip(table.keys, *map(table.label, table.systems), strict=True))
        if None not in table.keys and 2 * len(set(cases)) <= len({*zip(cases, values, strict=True)}) == len(
            table
        ):
            yield name


def merged_cells(table: ScoreTable) -> Iterator[Ambiguity]:
    """Saved as text, a merged cell leaves its label in the first row and nothing in the rest."""
    sparse = [
        name
        for name in table.metrics
        if 4 * list(map(type, table.column(name))).count(NoneType) >= len(table) > 0
    ]
    columns = {
        name: table.label(name) for name in [*table.labels, *sparse]
    }  # a batch's number is a label too
    filled = {
        name: list(accumulate(values, _or_above))
        for name, values in columns.items()
        if _may_be_merged(values)
    }
    if filled:
        yield Ambiguity(Say.CELLS_MERGED(names=", ".join(filled)), table.relabelled(filled))


def _or_above(above: str, value: str) -> str:
    return value or above


def _may_be_merged(values: list[str]) -> bool:
    if not values[0] or all(values):
        return False
    written = list(filter(None, values))
    is_a_mark = len(written) > 1 and len(set(written)) == 1
    return not is_a_mark and not any(above and above == below for above, below in pairwise(values))
