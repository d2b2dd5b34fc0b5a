"""Excel and OpenDocument workbooks, as the CSV that each of their sheets would be saved as."""

import csv
import io
import re
import zipfile
import zlib
from typing import TYPE_CHECKING

from gatescope.api import MIB, Evidence, Problem, checkpoint

from .phrases import Say

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_UNPACKED_BYTES = 512 * MIB
MAX_CELLS = 20_000_000
_EXTENT = re.compile(rb'dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,9})"')


def is_workbook(file: Evidence) -> bool:
    """Named like one, and binary: a CSV is often saved under such a name."""
    return file.path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods") and b"\0" in file.head


def worksheets(file: Evidence) -> dict[str, Evidence]:
    """The visible sheets that hold anything, by name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    data = io.BytesIO(file.data)
    try:
        _check_size(file, data)
        data.seek(0)
        book = CalamineWorkbook.from_filelike(data)
        shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        names = [sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == shown]
        texts = {name: _as_csv(book.get_sheet_by_name(name)) for name in names}
    except Problem:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Problem(Say.WORKBOOK_UNREADABLE(path=file.path)) from None
    return {name: Evidence(file.path, text.encode("utf-8-sig")) for name, text in texts.items() if text}


def _check_size(file: Evidence, data: io.BytesIO) -> None:
    """A sheet is held as a full grid, so one stray cell in its far corner would take all memory."""
    if not zipfile.is_zipfile(data):
        return
    with zipfile.ZipFile(data) as archive:
        is_too_large = sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES
        for name in archive.namelist():
            with archive.open(name) as part:
                if extent := _EXTENT.search(part.read(4096)):
                    width = sum((letter - 64) * 26**place for place, letter in enumerate(extent[1][::-1]))
                    is_too_large |= width * int(extent[2]) > MAX_CELLS
    if is_too_large:
        limits = {"cells": f"{MAX_CELLS:,}", "size": MAX_UNPACKED_BYTES // MIB}
        raise Problem(Say.WORKBOOK_TOO_LARGE(path=file.path, **limits))


def _as_csv(sheet: "CalamineSheet") -> str:
    """A line for each row. Merged cells repeat their text down, but a number stays one score."""
    checkpoint()
    rows = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        if top < len(rows) and column < len(rows[top]) and isinstance(label := rows[top][column], str):
            for row in rows[top + 1 : bottom + 1]:
                row[column] = label
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> str:
    """Excel keeps 15 digits, so 0.7 + 0.1 is 0.8 there."""
    return f"{value:.15g}" if isinstance(value, float) else " ".join(str(value).splitlines())
