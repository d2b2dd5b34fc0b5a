"""A guess at which rows are totals. It holds if each of them sums up the remaining rows, or a group of those."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from gatescope.base.cancellation import checkpoint
from gatescope.scores.table import Score
from gatescope.scores.totals.names import RowNames
from gatescope.scores.totals.spans import Span

RowSet = frozenset[int]
_STALE_BY = 0.25
"""How far a total may have drifted from rows that were edited after it was typed."""


@dataclass(frozen=True)
class Totals:
    """The rows of a table that sum up others."""

    certain: RowSet = frozenset()
    doubtful: RowSet = frozenset()
    """Rows that could as well be cases."""


@dataclass(frozen=True)
class _Fit:
    """How one row sums up some cases."""

    is_sum: bool
    is_off_scale: bool


class Guess:
    """Some rows that may be totals, to be tested against the rest."""

    def __init__(self, rows: RowSet, columns: Sequence[Sequence[Score]], names: RowNames) -> None:
        self._rows, self._columns, self._names = rows, columns, names
        self._whole: dict[int, Span] = {}

    def confirmed(self) -> Totals | None:
        """The totals, if the numbers of every one of these rows fit. Otherwise None."""
        sums = {}
        for row in sorted(self._rows, key=self._names.is_marked):
            checkpoint()
            if not (
                fit := next(filter(None, (self._fit(row, cases) for cases in self._coverings(row))), None)
            ):
                return None
            if fit.is_sum:
                sums[row] = fit
        return self._around_sums(sums) if sums else self._by_names_alone()

    def sums_all_others(self) -> bool:
        fits = (self._fit(row, self._cases) for row in self._rows)
        return all(fit and fit.is_sum for fit in fits)

    def _around_sums(self, sums: dict[int, _Fit]) -> Totals | None:
        names, rows = self._names, self._rows
        for row in rows - sums.keys():
            if rows.isdisjoint((row - 1, row + 1)) and not self._is_named_like_a_subtotal(row):
                return None  # a mean or a maximum stands beside its sum
        for row, fit in sums.items():
            is_apart = names.ends_in_total(row) and self._is_apart(row)
            if is_apart or (fit.is_off_scale and (row in names.odd or names.meaning(row) == "total")):
                return Totals(certain=rows)
        return Totals(doubtful=rows) if any(map(self._is_no_coincidence, sums, sums.values())) else None

    def _by_names_alone(self) -> Totals | None:
        """A case may well equal the mean or the maximum, so here the names and the place must agree too."""
        names, rows = self._names, self._rows
        of_cases = [name for row, name in names.statistics.items() if row not in rows]
        if len(of_cases) == len(self._cases):
            return None  # the cases are tests of min, max and sum
        if any(row not in names.statistics or names.statistics[row] in of_cases for row in rows):
            return None
        if any(names.is_called_total(row) and self._is_apart(row) for row in rows):
            return Totals(certain=rows)
        named = (row for row in rows if names.meaning(row) == "total" or names.is_only_a_statistic(row))
        is_suspect = any(self._is_apart(row) and not self._is_pass_or_fail(row) for row in named)
        return Totals(doubtful=rows) if is_suspect else None

    def unconfirmed(self, towering: Iterable[int]) -> RowSet:
        """The rows outside the guess that look like totals, though not all their numbers show it."""
        names, worded = self._names, self._names.statistics.keys() - self._rows
        uses, found = Counter(names.statistics[row] for row in worded), set[int]()
        for row in filter(names.is_called_total, worded):
            is_the_foot = uses[names.statistics[row]] == 1 and self._is_at_an_end(row)
            if names.is_called_subtotal(row) or (is_the_foot and not self._with(row)._is_pass_or_fail(row)):
                found.add(row)
        for row in set(towering) - self._rows:
            if (names.ends_in_total(row) or self._is_at_an_end(row)) and self._with(row)._is_nearly_a_sum(
                row
            ):
                found.add(row)
        return frozenset(found if found and len(found) < len(self._cases) else ())

    def _with(self, row: int) -> "Guess":
        return Guess(self._rows | {row}, self._columns, self._names)

    @cached_property
    def _cases(self) -> list[int]:
        return [row for row in range(len(self._columns[0])) if row not in self._rows]

    def _spans(self, row: int, cases: Sequence[int]) -> Iterator[tuple[Decimal, Span]]:
        """Each of the row's numbers, with those of some cases in its column."""
        spans = self._whole if cases is self._cases else {}
        for at, column in enumerate(self._columns):
            if type(number := column[row]) is Decimal:
                if at not in spans:
                    spans[at] = Span(map(column.__getitem__, cases))
                if spans[at].values:
                    yield number, spans[at]

    def _coverings(self, row: int) -> Iterator[Sequence[int]]:
        """The cases that a total in this row could cover: all, those above or below it, or those with its label."""
        yield (cases := self._cases)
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

    def _fit(self, row: int, cases: Sequence[int]) -> _Fit | None:
        names, numbers, sums = self._names, list[Decimal](), list[bool]()
        is_marked, meaning = names.is_marked(row), names.meaning(row)
        for number, span in self._spans(row, cases):
            roughly = is_marked or (span.is_dwarfed_by(number) and _digits(number) > 2)
            if not (span.has_statistic(number, meaning) if is_marked else span.has_total(number, roughly)):
                return None
            numbers.append(number)
            if span.has_sum(number, roughly):
                sums.append(span.is_dwarfed_by(number))
        # A zero changes no sum, so only its name can show that it is no failed case.
        if not numbers or not (any(numbers) or names.is_only_a_statistic(row) or names.ends_in_total(row)):
            return None
        # Among a few neighbours, some score is bound to be the sum or the mean of the others.
        if len(cases) == len(self._cases) or any(sums) or self._is_named_like_a_subtotal(row):
            return _Fit(is_sum=bool(sums), is_off_scale=any(sums))
        return None

    def _is_named_like_a_subtotal(self, row: int) -> bool:
        names = self._names.columns[0]
        is_repeated = sum(names[other] == names[row] for other in self._rows) > 1
        return self._names.ends_in_total(row) or (is_repeated and self._names.is_like_a_case(row) is False)

    def _is_no_coincidence(self, row: int, fit: _Fit) -> bool:
        """Among a few cases, 0.5 and 0.5 beside 1 are nothing strange, nor are three 1s beside a 3."""
        largest = max(abs(number) for number, _ in self._spans(row, self._cases))
        is_like_a_case = self._names.is_like_a_case(row)
        is_plain = largest <= 1 if is_like_a_case is None else is_like_a_case
        return not is_plain or (fit.is_off_scale and largest > 1 and _digits(largest) > 1)

    def _is_nearly_a_sum(self, row: int) -> bool:
        """In one column at least: the others may hold a weighted mean or a ratio."""
        is_marked, is_like_a_case = self._names.is_marked(row), self._names.is_like_a_case(row)
        for number, span in self._spans(row, self._cases):
            if abs(number) > 1 and span.is_dwarfed_by(number) and sum(map(bool, span.values)) > 1:
                if is_marked and abs(float(number) - span.sum) <= _STALE_BY * abs(span.sum):
                    return True
                if span.has_sum(number, roughly=False) and (number != int(number) or is_like_a_case is False):
                    return True
        return False

    def _is_at_an_end(self, row: int) -> bool:
        return not self._cases[0] < row < self._cases[-1]

    def _is_apart(self, row: int) -> bool:
        return self._is_at_an_end(row) or self._names.is_called_subtotal(row)

    def _is_pass_or_fail(self, row: int) -> bool:
        return all(n in (0, 1) and span.is_pass_or_fail for n, span in self._spans(row, self._cases))


def _digits(number: Decimal) -> int:
    return len(number.as_tuple().digits)
