"""What a row's text suggests about it. None of this makes a row a total; it says where to look."""

import re
from collections import Counter
from collections.abc import Sequence

Texts = Sequence[str | None]
"""A column of text."""

_TOTAL = r"(?:sub|grand)?\W?totals?|sum|average|avg|mean|overall"
_TOTAL_NAME = re.compile(rf"\W*(?:{_TOTAL}|[合总小]计|平均[值分]?)\W*(?:[(（].*)?", re.I)
_STATISTIC = re.compile(
    rf"(?P<total>\b(?:{_TOTAL})\b|[合总小]计|平均)|\b(?:(?P<min>min)(?:imum)?|(?P<max>max)(?:imum)?"
    r"|(?P<median>median)|(?P<count>count)|(?P<deviation>stde?v?))\b",
    re.I,
)
_SUBTOTAL = re.compile(r"sub|grand|小计", re.I)
_LONGEST_NAME = 32
_SAMPLE_ROWS = 500
_NO_DIGITS = str.maketrans("", "", "0123456789")


class RowNames:
    """The first of the columns is the one that names the rows."""

    def __init__(self, columns: Sequence[Texts]) -> None:
        self.columns = columns
        self.statistics: dict[int, str] = {}
        """The rows with a word such as Total or Max in a short cell, and that cell."""
        for column in columns:
            short = {text for text in column if text and len(text) <= _LONGEST_NAME}
            if words := {text for text in filter(_STATISTIC.search, short) if not _is_prose(text)}:
                self.statistics |= {row: text for row, text in enumerate(column) if text and text in words}
        names = columns[0]
        nameless = {row for row, name in enumerate(names) if not name}
        self._has_names = 2 * len(nameless) < len(names)
        usual = _usual_shape(names[:_SAMPLE_ROWS])
        self._is_numbered = usual is not None
        self.odd = nameless if self._has_names else set()
        """The rows without a name, or with one unlike the q1, q2, ... of the others."""
        if self._has_names and self._is_numbered:
            self.odd |= {row for row, name in enumerate(names) if name and _shape(name) != usual}

    def meaning(self, row: int) -> str | None:
        """Which figure its name says that it holds: total, min, max, median, count or deviation."""
        found = _STATISTIC.search(self.statistics.get(row, ""))
        return found.lastgroup if found else None

    def is_only_a_statistic(self, row: int) -> bool:
        """As "Min" is, and "min price" is not."""
        return bool(_STATISTIC.fullmatch(self.statistics.get(row, "").strip(" .:")))

    def ends_in_total(self, row: int) -> bool:
        """Excel calls a subtotal "billing Total"."""
        return self.is_called_total(row) or self.statistics.get(row, "").endswith((" Total", "计"))

    def is_called_total(self, row: int) -> bool:
        return bool(_TOTAL_NAME.fullmatch(self.statistics.get(row, "")))

    def is_called_subtotal(self, row: int) -> bool:
        return self.is_called_total(row) and bool(_SUBTOTAL.search(self.statistics[row]))

    def is_marked(self, row: int) -> bool:
        """Whether a word, or an odd name, sets the row apart."""
        return row in self.statistics or row in self.odd

    def is_like_a_case(self, row: int) -> bool | None:
        """Whether it is numbered like the others, or holds a question. None if rows have no names."""
        if self.is_marked(row):
            return False
        if not self._has_names:
            return None
        texts = filter(None, (column[row] for column in self.columns))
        return self._is_numbered or any(map(_is_prose, texts))


def _usual_shape(names: Texts) -> str | None:
    """What a third of the names or more are without their digits."""
    for shape, count in Counter(map(_shape, filter(None, names))).most_common(1):
        if count >= max(2, len(names) / 3):
            return shape
    return None


def _shape(name: str) -> str:
    return "a" if len(name) == 1 and name.isalpha() else name.translate(_NO_DIGITS)


def _is_prose(text: str) -> bool:
    return len(text) > _LONGEST_NAME or text.endswith(("?", "？", "。")) or text.count(" ") > 2
