"""The shapes in which pandas, and people, write a table as JSON."""

from collections.abc import Iterable, Iterator
from typing import Any

from gatescope.api import Evidence, Problem

from .columns import PROSE, QUESTIONS
from .phrases import Say


def frame_columns(file: Evidence) -> list[str] | None:
    """The first row's columns, or None if the file is no table."""
    if not file.is_one_object:
        return list(file.first_record) if file.opening[0] in "[{" else None
    records = _unfolded(file)
    try:
        return None if records is None else list(next(iter(records), ()))
    except Problem:
        return list(file.first_record)


def json_rows(file: Evidence) -> Iterator[dict[str, Any]]:
    """The members of an object in a row are columns too, such as `scores.f1`."""
    records = _unfolded(file) if file.is_one_object else None
    prose = [name for name in PROSE if isinstance(file.first_record.get(name), str | list)]
    for number, record in enumerate(file.records(unneeded=prose) if records is None else records, 1):
        if not isinstance(record, dict):
            raise Problem(Say.ROW_NOT_OBJECT(path=file.path, row=number))
        if dict in map(type, record.values()):
            nested = [(name, value) for name, value in record.items() if type(value) is dict]
            record = {f"{name}.{key}": v for name, inner in nested for key, v in inner.items()} | record
        yield record


def _unfolded(file: Evidence) -> Iterable[Any] | None:
    """The rows of a table that is one JSON object."""
    document = file.first_record
    values, data = list(document.values()), document.get("data")
    if isinstance(data, list) and isinstance(document.get("columns"), list):  # orient="split"
        return _zipped(file, list(map(str, document["columns"])), data)
    if isinstance(data, list) and "schema" in document:  # orient="table"
        return data
    if values and all(isinstance(value, dict) for value in values):
        if all(key.isdigit() for key in document):  # orient="index"
            return values
        index = dict.fromkeys(row for column in values for row in column)
        if all(row.isdigit() for row in index) or all(len(column) == len(index) for column in values):
            return _by_index(document, index)
    elif values and all(isinstance(value, list) for value in values):
        if not any(column and isinstance(column[0], dict) for column in values):  # to_dict("list")
            return _zipped(file, list(document), zip(*values, strict=True))
    elif file.path.suffix.lower() in (".jsonl", ".ndjson") or document.keys() & QUESTIONS:
        return [document]
    return None


def _by_index(columns: dict[str, Any], index: Iterable[str]) -> Iterator[dict[str, Any]]:
    for row in index:
        own_name = {} if row.isdigit() else {"id": row}
        yield own_name | {name: column.get(row) for name, column in columns.items()}


def _zipped(file: Evidence, names: list[str], rows: Iterable[Any]) -> Iterator[dict[str, Any]]:
    if len(set(names)) < len(names):
        raise Problem(Say.COLUMN_REPEATED(path=file.path, name=max(names, key=names.count)))
    try:
        yield from (dict(zip(names, row, strict=True)) for row in rows)
    except (ValueError, TypeError):
        raise Problem(Say.COLUMNS_UNEVEN(path=file.path)) from None
