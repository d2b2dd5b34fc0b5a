"""Numbers as a spreadsheet spells them. What could be read in two ways is invalid, never guessed."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from gatescope.scores.table import INVALID, Score, parse_score

_LONGEST = 64
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−\xa0\u202f", "-  ")
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+(?:[eE][+-]?\d+)?")
_EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([., '])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


class Numerals:
    """Learns a table's decimal and thousands marks from those of its cells that leave no doubt."""

    def __init__(self, cells: Iterable[str]) -> None:
        texts = [cell.translate(_PLAIN).strip(" %") for cell in cells if len(cell) < _LONGEST]
        clear = [text for text in texts if not _EITHER_WAY.fullmatch(text)]
        self._decimal = "," if any(map(_DECIMAL_COMMA.fullmatch, clear)) else "."
        self._thousands = {found[1] for found in map(_GROUPED.fullmatch, clear) if found}
        self._cached = lru_cache(maxsize=4096)(self._read)

    def score(self, cell: str) -> Score:
        """Read one cell by the table's marks."""
        return self._cached(cell) if len(cell) < _LONGEST else parse_score(cell)

    def _read(self, cell: str) -> Score:
        text = (cell if cell.isascii() else cell.translate(_PLAIN)).strip()
        if text.endswith("%"):
            share = self._read(text[:-1])
            return share.scaleb(-2) if isinstance(share, Decimal) else INVALID
        if grouped := _GROUPED.fullmatch(text):
            mark = grouped[1]
            if mark in self._thousands or not _EITHER_WAY.fullmatch(text):
                return parse_score(text.replace(mark, "").replace(",", "."))
            if mark != self._decimal:
                return INVALID
        return parse_score(text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text)
