"""Delimited text as spreadsheets save it: finds the separator, the header, and the rows that hold data."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice, takewhile

from gatescope.base.evidence import Evidence
from gatescope.base.messages import Problem
from gatescope.base.phrases.scores import Scores, Sheets
from gatescope.scores.numerals import Numerals
from gatescope.scores.table import INVALID, MAX_ROWS, ScoreTable, parse_score
from gatescope.scores.totals.removal import totals_in

_SEPARATORS = ",\t;|"
_SAMPLE_ROWS = 200
_LONGEST_NAME = 64
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_USUAL_NAME = re.compile(
    r"id|name|case|test|question|query|input|user.input|model|score|问题|分数|得分", re.I
)
_RULE = re.compile(r"\s*(:?-{2,}:?\s*)?")

csv.field_size_limit(2**31 - 1)  # retrieved contexts pass the default of 128 KiB


def is_sheet(file: Evidence) -> bool:
    """False for what is plainly JSON, XML or binary."""
    suffix = file.path.suffix.lower()
    if suffix in (".json", ".jsonl", ".ndjson", ".xml"):
        return False
    if suffix in (".csv", ".tsv"):
        return not file.first_record
    return file.opening[:1] not in "{[<" and ("\0" not in file.opening or file.head.startswith(_UTF_16_MARKS))


class Sheet:
    """A CSV or TSV file as people save it, in any usual encoding and with any usual separator."""

    def __init__(self, file: Evidence) -> None:
        self._file = file
        with file.text(file.encoding) as text:
            opening = text.read(2**20)
        self._may_be_too_long = file.size * opening.count("\n") > MAX_ROWS * len(opening)
        samples = {separator: _sample(opening, separator) for separator in _SEPARATORS}
        self._separator = max(samples, key=lambda separator: _regularity(samples[separator]))
        sample = samples[self._separator]
        self._header_at = _header_position(sample)
        self.header = [cell.strip() for cell in sample[self._header_at]]
        self.named = {
            at: name for at, name in enumerate(self.header) if name and not name.startswith("Unnamed: ")
        }
        """The names by position, less pandas' index, which has none or is read back as "Unnamed: 0"."""
        self.sample = [row for row in sample[self._header_at + 1 :] if _filled(row) and not _is_markup(row)]
        """The first rows under the header."""
        self.summary_lines: list[int] = []
        """After `rows`: the lines that were left out as totals."""
        cells = [cell for row in self.sample for cell in row]
        self.score = Numerals(cells).score
        """Reads a cell as a score."""
        self._only_scores = all(self.header) and all(self.score(cell) is not INVALID for cell in cells)

    def rows(self) -> Iterator[list[str]]:
        """Each data row, as wide as the header, less the totals. One that could be a case is a Problem."""
        table, lines = ScoreTable(), []
        for line, row in self.numbered_rows():
            scores = {str(at): self.score(row[at]) for at in self.named}
            texts = {at: row[int(at)][:_LONGEST_NAME] for at, score in scores.items() if score is INVALID}
            table.add(scores, labels=texts)
            lines.append(line)
        totals = totals_in(table)
        if totals.doubtful:
            raise Problem(Sheets.TOTAL_UNCLEAR(place=Sheets.AT_LINE(numbers=lines[min(totals.doubtful)])))
        self.summary_lines = sorted(lines[row] for row in totals.certain)
        yield from (row for at, (_, row) in enumerate(self.numbered_rows()) if at not in totals.certain)

    def numbered_rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row under the header with its line, totals included. `without_totals` takes those out later."""
        if any(isinstance(self.score(name), Decimal) for name in self.header):
            raise Problem(Sheets.HEADER_MISSING(path=self._file.path))
        if self._may_be_too_long and next(islice(self._filled_rows(), MAX_ROWS + _SAMPLE_ROWS, None), None):
            raise Problem(Scores.TOO_MANY_ROWS(limit=f"{MAX_ROWS:,}"))
        width, empty = len(self.header), []
        for line, row in islice(self._lines(), self._header_at + 1, None):
            first = next(filter(None, map(str.strip, row)), "")
            # Where rows have no text, an empty one may be a row whose every measurement failed.
            if not first and not (self._only_scores and (row or width == 1)):
                continue
            if first.startswith(("`", "--", ":-")) and _is_markup(row):
                continue
            if first in self.header and [cell.strip() for cell in row] == self.header:
                continue
            if len(row) > width and _filled(row[width:]):
                raise Problem(Sheets.ROW_TOO_WIDE(path=self._file.path, line=line, width=width))
            if not row:
                empty.append(line)  # they are rows only if another follows
                continue
            if empty:
                yield from ((each, [""] * width) for each in empty)
                empty.clear()
            yield line, row if len(row) == width else (row + [""] * width)[:width]

    def _filled_rows(self) -> Iterator[list[str]]:
        """Many times quicker than `rows`, for counting."""
        with self._file.text(self._file.encoding) as text, suppress(csv.Error):
            yield from filter(any, csv.reader(text, delimiter=self._separator, skipinitialspace=True))

    def _lines(self) -> Iterator[tuple[int, list[str]]]:
        with self._file.text(self._file.encoding) as text:
            reader = csv.reader(text, delimiter=self._separator, skipinitialspace=True, strict=True)
            line = 1
            try:
                for row in reader:
                    if self._separator == "\t" and reader.line_num > line and _swallows_rows(row):
                        raise Problem(Sheets.QUOTE_STRAY(path=self._file.path, line=line))
                    yield line, row
                    line = reader.line_num + 1
            except csv.Error:
                raise Problem(Sheets.QUOTE_BROKEN(path=self._file.path, line=line)) from None


def _filled(row: list[str]) -> set[int]:
    return {column for column, cell in enumerate(row) if cell.strip()}


def _is_markup(row: list[str]) -> bool:
    """Markdown's code fence, or the rule under its header, which has bars at its ends."""
    return row == ["```"] or (len(row) > 2 and not row[0] and all(map(_RULE.fullmatch, row)))


def _swallows_rows(row: list[str]) -> bool:
    """Many programs write tabs without quoting. Two quotation marks in their text then enclose whole rows."""
    return any(
        cell.count("\t") == cell.count("\n") * (len(row) - 1) > 0 and _has_number(re.split("[\t\n]", cell))
        for cell in row
    )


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
    first = next((position for position, filled in rows.items() if named <= filled), 0)
    # A title with a separator in it looks the same, and a header may leave a column of remarks unnamed.
    worded = list(takewhile(lambda position: not _has_number(sample[position]), rows))
    rivals = [position for position in worded if named <= rows[position]] or worded
    usual = {at: sum(bool(_USUAL_NAME.fullmatch(cell.strip())) for cell in sample[at]) for at in rivals}
    return max(usual, key=usual.__getitem__) if any(usual.values()) and len(worded) < len(rows) else first
