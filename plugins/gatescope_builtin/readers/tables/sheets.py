"""Tables in CSV, TSV and the like."""

from collections import Counter
from decimal import Decimal

from gatescope.api import Evidence, Problem, ScoreTable, Sheet

from .columns import Builder
from .phrases import Why


def holds_scores(file: Evidence, sheet: Sheet) -> bool:
    """Any text can be split into cells, so one that is not named as a table must show a number."""
    if file.path.suffix.lower() in (".csv", ".tsv"):
        return True
    return any(isinstance(sheet.score(cell), Decimal) for row in sheet.sample for cell in row)


def read_sheet(file: Evidence) -> ScoreTable:
    sheet = Sheet(file)
    named = sheet.named
    for name, count in Counter(named.values()).most_common(1):
        if count > 1:
            raise Problem(Why.COLUMN_REPEATED(path=file.path, name=name))
    table = Builder(sheet.score).build({name: row[at] for at, name in named.items()} for row in sheet.rows())
    if sheet.summary_lines:
        table.notes.append(Why.SUMMARY_LEFT_OUT(lines=", ".join(map(str, sheet.summary_lines))))
    return table
