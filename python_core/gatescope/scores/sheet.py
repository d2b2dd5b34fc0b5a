"""Delimited text as spreadsheets save it: finds the separator, the header, and the rows that hold data."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice

from gatescope.catalog.scores import Scores, Sheets
from gatescope.evidence import Evidence
from gatescope.messages import Problem
from gatescope.scores.numerals import Numerals
from gatescope.scores.table import INVALID, MAX_ROWS, parse_score

_SEPARATORS = ",\t;|"
_SAMPLE_ROWS = 200
_SUMMARY = re.compile(r"(?:grand |sub)?totals?|sum|average|avg|mean|median|合计|总计|平均值?|均值", re.I)

csv.field_size_limit(2**31 - 1)  # retrieved contexts pass the default of 128 KiB


def is_sheet(file: Evidence) -> bool:
    """False for what is plainly JSON, XML or binary."""
    suffix = file.path.suffix.lower()
    if suffix in (".json", ".jsonl", ".ndjson", ".xml"):
        return False
    if suffix in (".csv", ".tsv"):
        return not file.first_record
    return file.opening[:1] not in "{[<" and "\0" not in file.opening


class Sheet:
    def __init__(self, file: Evidence) -> None:
        self._file = file
        with file.text() as text:
            opening = text.read(2**20)
        self._may_be_too_long = file.size * opening.count("\n") > MAX_ROWS * len(opening)
        samples = {separator: _sample(opening, separator) for separator in _SEPARATORS}
        self._separator = max(samples, key=lambda separator: _regularity(samples[separator]))
        sample = samples[self._separator]
        self._header_at = _header_position(sample)
        self.header = [cell.strip() for cell in sample[self._header_at]]
        self.sample = [row for row in sample[self._header_at + 1 :] if _filled(row) and row != ["```"]]
        """The first rows under the header."""
        self.summary_lines: list[int] = []
        """After `rows`: the lines at the foot that were left out as totals."""
        cells = [cell for row in self.sample for cell in row]
        self.score = Numerals(cells).score
        """Reads a cell as a score."""
        self._only_scores = all(self.header) and all(self.score(cell) is not INVALID for cell in cells)

    def rows(self) -> Iterator[list[str]]:
        """Each data row, as wide as the header."""
        if any(isinstance(self.score(name), Decimal) for name in self.header):
            raise Problem(Sheets.HEADER_MISSING(path=self._file.path))
        if self._may_be_too_long and next(islice(self._filled_rows(), MAX_ROWS + _SAMPLE_ROWS, None), None):
            raise Problem(Scores.TOO_MANY_ROWS(limit=f"{MAX_ROWS:,}"))
        width = len(self.header)
        held: list[tuple[int, list[str]]] = []  # no data if nothing else follows them
        for line, row in islice(self._lines(), self._header_at + 1, None):
            first = next(filter(None, map(str.strip, row)), "")
            # Where rows have no text, an empty one may be a row whose every measurement failed.
            if not first and not (self._only_scores and (row or width == 1)):
                continue
            if row == ["```"] or (first in self.header and [cell.strip() for cell in row] == self.header):
                continue
            if len(row) > width and _filled(row[width:]):
                raise Problem(Sheets.ROW_TOO_WIDE(path=self._file.path, line=line, width=width))
            cells = row if len(row) == width else (row + [""] * width)[:width]
            if not row or _SUMMARY.fullmatch(first.rstrip(":：")):
                held.append((line, cells))
                continue
            yield from (cells for _, cells in held)
            held.clear()
            yield cells
        self.summary_lines = [line for line, cells in held if _filled(cells)]

    def _filled_rows(self) -> Iterator[list[str]]:
        """Many times quicker than `rows`, for counting."""
        with self._file.text() as text, suppress(csv.Error):
            yield from filter(any, csv.reader(text, delimiter=self._separator, skipinitialspace=True))

    def _lines(self) -> Iterator[tuple[int, list[str]]]:
        with self._file.text() as text:
            reader = csv.reader(text, delimiter=self._separator, skipinitialspace=True, strict=True)
            line = 1
            try:
                for row in reader:
                    yield line, row
                    line = reader.line_num + 1
            except csv.Error:
                raise Problem(Sheets.QUOTE_BROKEN(path=self._file.path, line=line)) from None


def _filled(row: list[str]) -> set[int]:
    return {column for column, cell in enumerate(row) if cell.strip()}


def _sample(opening: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(opening, newline=""), delimiter=separator, skipinitialspace=True)
    return list(islice(reader, _SAMPLE_ROWS))


def _regularity(sample: list[list[str]]) -> tuple[int, int]:
    """How many rows share a width above one, counting from a row of that width that could be a header."""
    widths: Counter[int] = Counter()
    for row in sample:
        if len(row) > 1 and (widths[len(row)] or not _has_number(row)):
            widths[len(row)] += 1
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _has_number(row: list[str]) -> bool:
    return any(isinstance(parse_score(cell), Decimal) for cell in row)


def _header_position(sample: list[list[str]]) -> int:
    """The first row that names every column in common use. The first column may be a nameless index."""
    rows = {position: filled for position, row in enumerate(sample) if (filled := _filled(row))}
    widest = max(map(len, rows.values()), default=0)
    body = [filled for filled in rows.values() if 2 * len(filled) > widest]
    uses = Counter(column for filled in body for column in filled)
    common = sorted(column for column, count in uses.items() if 2 * count > len(body))
    named = set(common[1:] or common)
    return next((position for position, filled in rows.items() if named <= filled), 0)
