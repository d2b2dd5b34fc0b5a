"""Where to look for totals: rows that tower over the rest, rows with a telling name, and blocks at either end."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice, product

from gatescope.scores.table import Score
from gatescope.scores.totals.guess import Guess, RowSet, Totals
from gatescope.scores.totals.names import RowNames
from gatescope.scores.totals.spans import as_floats

_MOST_TOTALS = 1000
_MOST_IN_A_BLOCK = 10
_MOST_TOWERING_SETS = 4


def find_totals(columns: Sequence[Sequence[Score]], names: RowNames) -> Totals:
    """Each column has one score for each row. The largest guess that holds is taken.

    A row that is the sum of all the others comes first, since it shows that they are all cases.
    """
    columns = [column for column in columns if not _counts_rows(column)]
    if not columns or (count := len(columns[0])) < 2:
        return Totals()
    votes = Counter(rows for column in columns for rows in _towering(column))
    towering = [rows for rows, _ in votes.most_common(_MOST_TOWERING_SETS)]
    guesses = _guesses(count, towering, names)
    sole = (rows for rows in guesses if len(rows) == 1 and Guess(rows, columns, names).sums_all_others())
    found = next(
        filter(None, (Guess(rows, columns, names).confirmed() for rows in chain(sole, guesses))), Totals()
    )
    rest = Guess(found.certain | found.doubtful, columns, names)
    tallest = [row for rows in towering if len(rows) < _MOST_IN_A_BLOCK for row in rows]
    return Totals(found.certain, found.doubtful | rest.unconfirmed(tallest))


def _counts_rows(column: Sequence[Score]) -> bool:
    return len(column) > 2 and any(all(s == n for n, s in enumerate(column, first)) for first in (0, 1))


def _towering(column: Sequence[Score]) -> Iterator[RowSet]:
    """Each set of highest rows that reach the next two together, or that alone lie above 1."""
    numbers = [score for score in column if type(score) is Decimal]
    if _is_crowded_at_the_top(numbers):
        return
    top = heapq.nlargest(_MOST_TOTALS, map(abs, as_floats(numbers)))
    for cut in range(1, min(len(top) - 1, len(top) // 2 + 1)):
        least, second, third = top[cut - 1 : cut + 2]
        if third and least > second and (least >= 0.95 * (second + third) or least > 1 >= second):
            rows = enumerate(column)
            yield frozenset(row for row, s in rows if type(s) is Decimal and abs(float(s)) >= least)


def _is_crowded_at_the_top(numbers: list[Decimal]) -> bool:
    """A quick answer for a large table: more rows lie near the highest than could all be totals."""
    highest = max(numbers, default=Decimal(0))
    near = max(highest * Decimal("0.6"), Decimal(highest > 1))
    is_crowded = next(islice(filter(near.__lt__, numbers), _MOST_TOTALS, None), None) is not None
    return is_crowded and min(numbers) >= -highest


def _guesses(count: int, towering: list[RowSet], names: RowNames) -> list[RowSet]:
    nothing, worded, odd = RowSet(), frozenset(names.statistics), frozenset(names.odd)
    marked = [nothing, frozenset(filter(names.ends_in_total, worded)), worded, odd, worded | odd]
    guesses = {tall | told for tall, told in product([nothing, *towering], marked)}
    clues = nothing.union(*guesses)
    for size in range(1, min(count, _MOST_IN_A_BLOCK)):
        blocks = frozenset(range(size)), frozenset(range(count - size, count))
        guesses |= {block for block in blocks if block & clues}
    usable = (rows for rows in guesses if 0 < len(rows) < min(count, _MOST_TOTALS))
    return sorted(usable, key=lambda rows: (-len(rows), sorted(rows)))
