"""Tells a table's totals from its cases. A name suggests a total, and the arithmetic confirms it."""

import re
import statistics
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from gatescope.base.messages import Problem
from gatescope.base.phrases.scores import Sheets
from gatescope.scores.table import Score

Line = tuple[int, list[str]]
"""A row's line number and its cells. An empty line that may be a row has none."""
Statistic = Callable[[Sequence[float]], float]

# People call a mean "Total", and put a sum in one column beside a mean in the next.
_TOTAL: tuple[Statistic, ...] = (sum, statistics.fmean, len)
_STATISTICS: dict[str, tuple[Statistic, ...]] = {
    "total totals subtotal sum average avg mean overall 合计 总计 小计 总和 平均 平均值 平均分 均值": _TOTAL,
    "min minimum 最小值": (min,),
    "max maximum 最大值": (max,),
    "count 计数": (len,),
    "median 中位数": (statistics.median,),
    "std stdev stddev sd 标准差": (statistics.pstdev, lambda v: statistics.stdev(v) if len(v) > 1 else 0),
}
_WORDS = {word: meant for words, meant in _STATISTICS.items() for word in words.split()}
_FILLERS = {"grand", "sub", "all", "of", "rows", "cases", "score", "scores", "dev", "weighted"}
_TOKEN = re.compile(r"[^\W_]+")
_LETTER = re.compile(r"[^\W\d_]")
_ASIDE = re.compile(r"[(（].*")
_NAME_COLUMNS = 3
_LONGEST_NAME = 80
_MOST_IN_A_BLOCK = 16
_MOST_TRIALS = 200


@dataclass(frozen=True)
class _Suspect:
    line: int
    cells: list[str]
    name: str
    """Empty for a row of numbers alone under rows with names."""
    meant: tuple[Statistic, ...]
    is_explicit: bool = False
    """No case would be called so."""


class Totals:
    def __init__(
        self,
        path: Path,
        header: list[str],
        named: list[int],
        score: Callable[[str], Score],
        again: Iterator[Line],
    ):
        """`again` is a second reading of the rows. It is followed only as far as a suspect."""
        self._path, self._named, self._score, self._again = path, named, score, again
        self._fillers = _FILLERS | {*_TOKEN.findall(" ".join(header).lower())}
        self._columns: dict[int, array[float]] = defaultdict(lambda: array("d"))
        self._group_starts: dict[int, int] = {}
        self._trials = Counter[str]()
        self.left_out: set[int] = set()
        """The lines of the totals."""

    def cases(self, rows: Iterator[Line]) -> Iterator[list[str]]:
        block: list[_Suspect] = []
        above: list[str] = []
        empty = 0  # they are rows only if a case follows
        for line, cells in rows:
            if not cells:
                empty += 1
            elif suspect := self._suspect(line, cells, above):
                block.append(suspect)
                if len(block) > _MOST_IN_A_BLOCK:
                    yield block.pop(0).cells
            else:
                if block or empty:
                    yield from self._settled(block, at_foot=False)
                    yield from ([""] * len(cells) for _ in range(empty))
                    block, empty = [], 0
                yield (above := cells)
        yield from self._settled(block, at_foot=True)

    def _suspect(self, line: int, cells: list[str], above: list[str]) -> _Suspect | None:
        """A row's name is its first text that the row above does not have."""
        lacks_a_name = False
        for name, earlier in zip(cells[:_NAME_COLUMNS], above, strict=False):
            if name != earlier and _LETTER.search(name):
                if len(name) > _LONGEST_NAME or _WORDS.keys().isdisjoint(_TOKEN.findall(name.lower())):
                    return None
                return self._by_name(line, cells, name.strip(), above)
            lacks_a_name = lacks_a_name or (not name and bool(_LETTER.search(earlier)))
        is_bare = lacks_a_name and self._numbers(cells) and not _LETTER.search("".join(cells))
        return _Suspect(line, cells, "", (sum,)) if is_bare else None

    def _by_name(self, line: int, cells: list[str], name: str, above: list[str]) -> _Suspect | None:
        group = next((cell for cell in above[:_NAME_COLUMNS] if name.startswith(f"{cell} ")), "")
        tokens = _TOKEN.findall(_ASIDE.sub("", name.removeprefix(group)).lower())  # Excel's "billing Total"
        words = [word for word in tokens if word in _WORDS]
        if not words or {*tokens} - {*words} - self._fillers:
            return None
        return _Suspect(
            line, cells, name, _WORDS[words[-1]], " " in name or words[-1] in ("subtotal", "小计")
        )

    def _settled(self, block: list[_Suspect], at_foot: bool) -> Iterator[list[str]]:
        """Those of some neighbouring suspects that are cases after all."""
        for at, first in enumerate(block):
            if self._is_known_case(first.name, at_foot):
                yield first.cells
                continue
            self._count_above(first.line)
            rest = block[at:]
            fits = all(self._fits(each, at_foot) for each in rest)
            is_total = any(each.meant is _TOTAL for each in rest) and (at_foot or first.is_explicit)
            if fits and (is_total or any(map(self._stands_out, rest))):
                self.left_out |= {each.line for each in rest}
                self._group_starts = {column: len(values) for column, values in self._columns.items()}
                return
            is_odd = first.meant is _TOTAL and not self._is_pass_or_fail(first)
            if first.name and ((at_foot and fits) or (is_odd and (at_foot or first.is_explicit))):
                raise Problem(Sheets.TOTAL_UNCLEAR(path=self._path, line=first.line))
            self._trials[first.name] += 1 if fits else _MOST_TRIALS
            self._count(first.cells)
            yield first.cells

    def _is_known_case(self, name: str, at_foot: bool) -> bool:
        """A name that cases have borne is not tried again. Each trial costs a pass over the columns."""
        is_tried = self._trials[name] >= _MOST_TRIALS
        return is_tried and bool(name) if at_foot else is_tried or len(self._trials) >= _MOST_TRIALS

    def _count_above(self, line: int) -> None:
        for number, cells in self._again:
            if number == line:
                return
            if cells and number not in self.left_out:
                self._count(cells)

    def _count(self, cells: list[str]) -> None:
        for column, number in self._numbers(cells).items():
            self._columns[column].append(float(number))

    def _numbers(self, cells: list[str]) -> dict[int, Decimal]:
        return {at: score for at in self._named if type(score := self._score(cells[at])) is Decimal}

    def _fits(self, suspect: _Suspect, at_foot: bool) -> bool:
        """Whether each number sums up its column: since the last total, or from the top."""
        meant = (sum, statistics.fmean) if at_foot and not suspect.name else suspect.meant
        for column, number in self._numbers(suspect.cells).items():
            if whole := self._columns.get(column):
                spans = filter(None, (whole[self._group_starts.get(column, 0) :], whole))
                if not any(_shows(number, statistic, span) for span in spans for statistic in meant):
                    return False
        return True

    def _is_pass_or_fail(self, suspect: _Suspect) -> bool:
        """Whether it has only 0 and 1, as the cases above it have."""
        numbers = self._numbers(suspect.cells).items()
        return all({number, *self._columns.get(column, ())} <= {0, 1} for column, number in numbers)

    def _stands_out(self, suspect: _Suspect) -> bool:
        """Whether it has a number that no case has. Without a name, it must top them all."""
        return any(
            number not in (0, 1) and float(number) not in values and (suspect.name or number > max(values))
            for column, number in self._numbers(suspect.cells).items()
            if (values := self._columns.get(column))
        )


def _shows(number: Decimal, statistic: Statistic, values: Sequence[float]) -> bool:
    """Whether the number is that figure, as far as it is written. A small whole number is taken as exact."""
    exponent = int(number.as_tuple().exponent)
    unit = 10.0**exponent if exponent < 0 else 1 if abs(number) >= 10 else 0
    try:
        return abs(float(number) - statistic(values)) <= max(unit, 1e-9 * abs(float(number)))
    except OverflowError:
        return False
