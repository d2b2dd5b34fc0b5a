"""Finds the rows that sum up the others.

A guess is a set of rows: those that tower over the rest, those with a telling name, or a block at either end.
It holds if each of its rows sums up the remaining rows: all of them, those next to it, or those with its label.
"""

import heapq
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import product

from gatescope.base.cancellation import checkpoint
from gatescope.scores.table import Score
from gatescope.scores.totals.names import RowNames
from gatescope.scores.totals.spans import Span, as_floats

_MOST_TOTALS = 1000
_MOST_IN_A_BLOCK = 10
_MOST_TOWERING_SETS = 4
_STALE_BY = 0.25
"""How far a total may have drifted from rows that were edited after it was typed."""

_Rows = frozenset[int]


@dataclass(frozen=True)
class Totals:
    certain: _Rows = frozenset()
    doubtful: _Rows = frozenset()
    """Rows that could as well be cases."""


def find_totals(columns: Sequence[Sequence[Score]], names: RowNames) -> Totals:
    """Each column has one score for each row."""
    columns = [column for column in columns if not _counts_rows(column)]
    if not columns or len(columns[0]) < 2:
        return Totals()
    guesses = (_Guess(rows, columns, names) for rows in _guesses(columns, names))
    found = next(filter(None, (guess.confirmed() for guess in guesses)), Totals())
    left_out = found.certain | found.doubtful
    return Totals(found.certain, found.doubtful | _Guess(left_out, columns, names).unconfirmed())


def _counts_rows(column: Sequence[Score]) -> bool:
    return len(column) > 2 and any(all(s == n for n, s in enumerate(column, first)) for first in (0, 1))


def _guesses(columns: Sequence[Sequence[Score]], names: RowNames) -> list[_Rows]:
    """The largest first."""
    count, nothing = len(columns[0]), frozenset[int]()
    votes = Counter(rows for column in columns for rows in _towering(column))
    towering = [rows for rows, _ in votes.most_common(_MOST_TOWERING_SETS)]
    worded, odd = frozenset(names.statistics), frozenset(names.odd)
    called = frozenset(filter(names.is_called_total, worded))
    marked = [nothing, called, worded, odd, worded | odd]
    guesses = {tall | told for tall, told in product([nothing, *towering], marked)}
    clues = nothing.union(*guesses)
    for size in range(1, min(count, _MOST_IN_A_BLOCK)):
        blocks = frozenset(range(size)), frozenset(range(count - size, count))
        guesses |= {block for block in blocks if block & clues}
    usable = (rows for rows in guesses if 0 < len(rows) < min(count, _MOST_TOTALS))
    return sorted(usable, key=lambda rows: (-len(rows), sorted(rows)))


def _towering(column: Sequence[Score]) -> Iterator[_Rows]:
    """Each set of highest rows that reach the next two together, or that alone lie above 1."""
    top = heapq.nlargest(_MOST_TOTALS, map(abs, as_floats(column)))
    for cut in range(1, min(len(top) - 1, len(top) // 2 + 1)):
        least, second, third = top[cut - 1 : cut + 2]
        if third and least > second and (least >= 0.95 * (second + third) or least > 1 >= second):
            rows = enumerate(column)
            yield frozenset(row for row, s in rows if type(s) is Decimal and abs(float(s)) >= least)


@dataclass(frozen=True)
class _Fit:
    """How one row sums up some cases."""

    is_sum: bool
    is_off_scale: bool
    covers_all: bool


class _Guess:
    def __init__(self, rows: _Rows, columns: Sequence[Sequence[Score]], names: RowNames) -> None:
        self._rows, self._columns, self._names = rows, columns, names
        self._count = len(columns[0])
        self._whole: dict[int, Span] = {}

    def confirmed(self) -> Totals | None:
        fits = {}
        for row in sorted(self._rows, key=self._names.is_marked):
            checkpoint()
            if not (fit := self._fit(row)):
                return None
            fits[row] = fit
        names, sums = self._names, {row: fit for row, fit in fits.items() if fit.is_sum}
        worded = self._rows & names.statistics.keys()
        borne_by_cases = {name for row, name in names.statistics.items() if row not in self._rows}
        if not sums and (worded != self._rows or any(names.statistics[r] in borne_by_cases for r in worded)):
            return None
        if not sums and all(case in names.statistics for case in self._cases):
            return None  # tests of min, max and sum
        if any(
            self._stands_out(row) or (names.is_called_total(row) and self._is_apart(row)) for row in worded
        ):
            return Totals(certain=self._rows)
        if any(fit.is_off_scale and row in names.odd for row, fit in sums.items()):
            return Totals(certain=self._rows)
        is_suspect = any(self._is_no_coincidence(row, fit) for row, fit in sums.items())
        if is_suspect or any(self._is_apart(row) and not self._is_pass_or_fail(row) for row in worded):
            return Totals(doubtful=self._rows)
        return None

    def unconfirmed(self) -> _Rows:
        """The rows outside the guess that look like totals, though not all their numbers show it."""
        names, cases = self._names, self._cases
        uses = Counter(names.statistics[row] for row in names.statistics.keys() - self._rows)
        found = set()
        for row in filter(names.is_called_total, names.statistics.keys() - self._rows):
            is_at_an_end = row in (cases[0], cases[-1]) and uses[names.statistics[row]] == 1
            if names.is_called_subtotal(row) or (
                is_at_an_end and not self._without(row)._is_pass_or_fail(row)
            ):
                found.add(row)
        suspects = {cases[0], cases[-1], *sorted({*names.statistics, *names.odd})[-_MOST_IN_A_BLOCK:]}
        found |= {row for row in suspects - self._rows if self._without(row)._is_nearly_a_sum(row)}
        return frozenset(found if len(found) < len(cases) else ())

    def _without(self, row: int) -> "_Guess":
        return _Guess(self._rows | {row}, self._columns, self._names)

    @cached_property
    def _cases(self) -> list[int]:
        return [row for row in range(self._count) if row not in self._rows]

    def _spans(self, row: int, cases: Sequence[int]) -> Iterator[tuple[Decimal, Span]]:
        """Each of the row's numbers, with those of some cases in its column."""
        for at, column in enumerate(self._columns):
            if type(number := column[row]) is Decimal:
                spans = self._whole if cases is self._cases else {}
                if at not in spans:
                    spans[at] = Span(map(column.__getitem__, cases))
                if spans[at].values:
                    yield number, spans[at]

    def _coverings(self, row: int) -> Iterator[Sequence[int]]:
        """The sets of cases that a total in this row could cover."""
        cases = self._cases
        yield cases
        at = bisect_left(cases, row)
        for start, step in ((at - 1, -1), (at, 1)):
            end = start
            while 0 <= end + step < len(cases) and cases[end + step] == cases[end] + step:
                end += step
            if 0 <= start < len(cases):
                yield cases[min(start, end) : max(start, end) + 1]
        for column in self._names.columns:
            if column[row]:
                yield [case for case in cases if column[case] == column[row]]

    def _fit(self, row: int) -> _Fit | None:
        """A row that no word explains must be other than zero, since a zero changes no sum."""
        names = self._names
        is_marked = names.is_marked(row)
        may_be_any_statistic = is_marked and not names.is_called_total(row)
        for cases in self._coverings(row):
            pairs = []
            for number, span in self._spans(row, cases):
                roughly = is_marked or (span.is_dwarfed_by(number) and _digits(number) > 2)
                if not (
                    span.has_statistic(number) if may_be_any_statistic else span.has_total(number, roughly)
                ):
                    break
                pairs.append((number, span, roughly))
            else:
                if pairs and (row in names.statistics or any(number for number, _, _ in pairs)):
                    sums = [span.is_dwarfed_by(n) for n, span, roughly in pairs if span.has_sum(n, roughly)]
                    return _Fit(bool(sums), any(sums), covers_all=len(cases) == len(self._cases))
        return None

    def _is_no_coincidence(self, row: int, fit: _Fit) -> bool:
        """Among a few cases, 0.5 and 0.5 beside 1 are nothing strange, nor are three 1s beside a 3."""
        largest = max(abs(number) for number, _ in self._spans(row, self._cases))
        is_like_a_case = self._names.is_like_a_case(row)
        if is_like_a_case or (is_like_a_case is None and largest <= 1):
            return fit.is_off_scale and largest > 1 and _digits(largest) > 1
        return fit.is_off_scale or fit.covers_all or self._names.is_marked(row) or len(self._rows) > 1

    def _is_nearly_a_sum(self, row: int) -> bool:
        """In one column at least: the others may hold a weighted mean, a ratio or a running number."""
        is_marked, is_like_a_case = self._names.is_marked(row), self._names.is_like_a_case(row)
        for number, span in self._spans(row, self._cases):
            if abs(number) > 1 and span.is_dwarfed_by(number) and sum(map(bool, span.values)) > 1:
                if is_marked and abs(float(number) - span.sum) <= _STALE_BY * abs(span.sum):
                    return True
                if span.has_sum(number, roughly=False) and (number != int(number) or is_like_a_case is False):
                    return True
        return False

    def _is_apart(self, row: int) -> bool:
        """Whether it lies above or below all cases, or is called what no case would be."""
        return not self._cases[0] < row < self._cases[-1] or self._names.is_called_subtotal(row)

    def _stands_out(self, row: int) -> bool:
        """Whether it has a number that no case has."""
        spans = self._spans(row, self._cases)
        return any(number not in (0, 1) and float(number) not in span.values for number, span in spans)

    def _is_pass_or_fail(self, row: int) -> bool:
        return all(
            number in (0, 1) and span.is_pass_or_fail for number, span in self._spans(row, self._cases)
        )


def _digits(number: Decimal) -> int:
    return len(number.as_tuple().digits)
