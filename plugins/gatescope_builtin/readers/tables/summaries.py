"""A script's finished figures, such as {"accuracy": 0.91}. Nested objects give names such as `test.f1`."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from gatescope.api import Evidence, Problem, ScoreTable, as_score

from .phrases import Say


def is_summary(file: Evidence) -> bool:
    """Records inside the object would make it some tool's own format."""
    if not file.is_one_object:
        return False
    values = [value for _, value in _leaves(file.first_record)]
    has_records = any(isinstance(value, list) and dict in map(type, value) for value in values)
    return Decimal in map(type, values) and not has_records


def read_summary(file: Evidence) -> ScoreTable:
    """A table of one row, in which each nested number is a metric."""
    if not file.is_one_object:
        raise Problem(Say.NOT_A_SUMMARY(path=file.path))
    figures: dict[str, Any] = {}
    for name, value in _leaves(file.first_record):
        if name in figures:
            raise Problem(Say.COLUMN_REPEATED(path=file.path, name=name))
        figures[name] = value
    table = ScoreTable()
    table.is_summary = True
    texts = {name: value for name, value in figures.items() if isinstance(value, str | bool)}
    table.add(
        {name: as_score(value) for name, value in figures.items()}, id="summary", key="summary", labels=texts
    )
    return table


def _leaves(members: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in members.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
