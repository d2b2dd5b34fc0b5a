"""Flat tables, a row for each case and a column for each metric: what Ragas users export, and anyone's own."""

from gatescope.api import Evidence, Match, Problem, ScoreReader, ScoreTable, Sheet, is_sheet

from .columns import QUESTIONS, Builder, plain_name
from .frames import frame_columns, json_rows
from .phrases import Say
from .sheets import holds_scores, read_sheet, read_workbook
from .summaries import is_summary, read_summary
from .workbooks import is_workbook


def _match(file: Evidence) -> Match:
    """OWN for a table with a question column, GENERIC for any other."""
    if is_workbook(file):
        return Match.GENERIC
    if is_sheet(file):
        sheet = Sheet(file)
        columns = sheet.header if holds_scores(file, sheet) else None
    else:
        columns = frame_columns(file)
    if columns is None:
        return Match.NO
    # A column named "[provider] prompt" marks promptfoo's table, whose variables may include a question.
    foreign = any(column.startswith("[") for column in columns)
    return Match.OWN if not foreign and set(QUESTIONS) & set(map(plain_name, columns)) else Match.GENERIC


def _read(file: Evidence) -> ScoreTable:
    if is_workbook(file):
        return read_workbook(file)
    return read_sheet(file) if is_sheet(file) else Builder().add(json_rows(file)).table()


def _is_array(file: Evidence) -> bool:
    return file.opening.startswith("[") and not is_sheet(file)


class RagasRecordsReader(ScoreReader):
    """VeriScope's name for `to_json(orient="records")`."""

    name = "ragas-records-v1"

    def recognise(self, file: Evidence) -> Match:
        return _match(file) if _is_array(file) else Match.NO

    def read(self, file: Evidence) -> ScoreTable:
        if not _is_array(file):
            raise Problem(Say.NOT_RECORDS(path=file.path))
        return _read(file)


class RagasReader(ScoreReader):
    """Any other table that has Ragas's own columns."""

    name = "ragas"

    def recognise(self, file: Evidence) -> Match:
        return Match.OWN if not _is_array(file) and _match(file) is Match.OWN else Match.NO

    def read(self, file: Evidence) -> ScoreTable:
        return _read(file)


class TableReader(RagasReader):
    """A table of no known tool. It is read like Ragas's, but any specific reader outranks it."""

    name = "table"

    def recognise(self, file: Evidence) -> Match:
        return Match.GENERIC if not _is_array(file) and _match(file) is Match.GENERIC else Match.NO


class SummaryReader(ScoreReader):
    """One JSON object of finished figures, as a single row."""

    name = "summary"

    def recognise(self, file: Evidence) -> Match:
        return Match.GENERIC if is_summary(file) and frame_columns(file) is None else Match.NO

    def read(self, file: Evidence) -> ScoreTable:
        return read_summary(file)


PROVIDES = [RagasRecordsReader(), RagasReader(), TableReader(), SummaryReader()]
