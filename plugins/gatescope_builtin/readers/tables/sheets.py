"""Tables in CSV, TSV and workbooks."""

from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from gatescope.api import Evidence, Problem, ScoreTable, Sheet

from .columns import Builder
from .layouts import refuse_statistics
from .phrases import Say
from .workbooks import worksheets


def holds_scores(file: Evidence, sheet: Sheet) -> bool:
    """Any text can be split into cells, so one that is not named as a table must show a number."""
    if file.path.suffix.lower() in (".csv", ".tsv"):
        return True
    return any(isinstance(sheet.score(cell), Decimal) for row in sheet.sample for cell in row)


def read_sheet(file: Evidence) -> ScoreTable:
    return _read(file, {"": Sheet(file)})


def read_workbook(file: Evidence) -> ScoreTable:
    """Sheets of notes are passed over. Several sheets of scores are systems, so a policy must choose."""
    sheets = {name: Sheet(text) for name, text in worksheets(file).items()}
    return _read(file, {name: sheet for name, sheet in sheets.items() if holds_scores(file, sheet)} or sheets)


def _read(file: Evidence, sheets: dict[str, Sheet]) -> ScoreTable:
    builder, lines, starts = Builder(), array("L"), list[int]()

    def rows(title: str, sheet: Sheet) -> Iterator[dict[str, str]]:
        for line, row in sheet.numbered_rows():
            lines.append(line)
            cells = {name: row[at] for at, name in sheet.named.items()}
            yield cells | {"sheet": title} if len(sheets) > 1 else cells

    def line_of(row: int) -> object:
        title = list(sheets)[bisect_right(starts, row) - 1]
        return f"{title}!{lines[row]}" if len(sheets) > 1 else lines[row]

    for title, sheet in sheets.items():
        for name, count in Counter(sheet.named.values()).most_common(1):
            if count > 1:
                raise Problem(Say.COLUMN_REPEATED(path=file.path, name=name))
        refuse_statistics([row[0] for row in sheet.sample])
        starts.append(len(lines))
        builder.add(rows(title, sheet), sheet.score)
    return builder.table(line_of)
