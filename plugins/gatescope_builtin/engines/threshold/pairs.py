"""The cases of a run, each beside itself in an earlier run."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import reduce

from gatescope.api import Rows, printable

from .arithmetic import PRECISE
from .series import ScoreColumn


@dataclass(frozen=True, slots=True)
class Case:
    """Repeats are not independent, so they count as one case with their mean."""

    row: int
    score: Decimal | None
    """None if a repeat has no score, unless the rule tolerates that."""
    repeats: int
    passes: int
    failures: int


_Key = tuple[bytes | None, *tuple[str, ...]]


def _rows_by_key(column: ScoreColumn, labels: Sequence[str]) -> dict[_Key, list[int]]:
    table, found = column.series.table, dict[_Key, list[int]]()
    keys = list(zip(table.keys, *map(table.label, labels), strict=True))
    for row in column.rows:
        found.setdefault(keys[row], []).append(row)
    return found


def _cases(column: ScoreColumn, stand_in: Decimal | None, labels: Sequence[str] = ()) -> dict[_Key, Case]:
    series, values, cases = column.series, column.counted(stand_in), {}
    for key, rows in _rows_by_key(column, labels).items():
        scores = [values[row] for row in rows if row in values]
        passes, mean = sum(map(series.passes, scores)), None
        if len(scores) == len(rows) or (scores and column.tolerated == column.gaps):
            mean = PRECISE.divide(passes if series.is_rate else reduce(PRECISE.add, scores), len(scores))
        cases[key] = Case(rows[0], mean, len(rows), passes, len(scores) - passes)
    return cases


def _variant_labels(now: ScoreColumn, before: ScoreColumn, shared: set[bytes | None]) -> Iterator[str]:
    """The labels that make different cases of rows with one id, as a dataset or a browser does.

    In a test report, that is any label with a value in both runs. Elsewhere a label may follow the outcome, so
    its rows must be the same in both, but for values that came or went. Values such as run1 and run2 are repeats.
    """
    for name in before.series.table.labels:
        new, old = (
            Counter({key: len(rows) for key, rows in _rows_by_key(run, [name]).items() if key[0] in shared})
            for run in (now, before)
        )
        few, many = sorted((new, old), key=len)
        if now.series.table.is_exhaustive:
            is_kept = not few.keys().isdisjoint(many)
        else:
            is_numbered = len({re.sub(r"\d", "", "".join(key[1:])) for key in many}) == 1
            is_kept = few.items() <= many.items() and not is_numbered
        if is_kept and len(many) > len(shared):
            yield name


class Pairs:
    """Matches the cases of two runs, and counts those that only one of them has."""

    def __init__(self, now: ScoreColumn, before: ScoreColumn) -> None:
        self.now, self.before, series = now, before, now.series
        # A gap that counts as the worst for the change counts as the best for the baseline.
        worst, best = series.stand_in(series.worst), series.stand_in(series.best)
        new, old = _cases(now, worst), _cases(before, best)
        self.have_identity = (None,) not in new and (None,) not in old
        self.shared = [(case, old[key]) for key, case in new.items() if key in old]
        self.scored = {
            a.row: (a.score, b.score) for a, b in self.shared if a.score is not None and b.score is not None
        }
        """By row, the score now and the score before."""
        self.added = len(new) - len(self.shared)
        self.unscored = len(self.shared) - len(self.scored)
        self.are_gaps_tolerated = all(column.tolerated == column.gaps for column in (now, before))
        # Variants of one id are not independent either, so they are told apart only to be named.
        repeated = {key[0] for key, case in new.items() if key in old and case.repeats + old[key].repeats > 2}
        self._labels = list(_variant_labels(now, before, repeated)) if repeated else []
        if self._labels:
            new, old = _cases(now, worst, self._labels), _cases(before, best, self._labels)
        self._variants = [(case, old[key]) for key, case in new.items() if key in old]
        self.lost = self._named(before, [case.row for key, case in old.items() if key not in new])

    def new_failures(self) -> Rows:
        """Cases that always passed and now fail at times, or that passed at times and now never do."""
        rows = [a.row for a, b in self._variants if a.failures and b.passes and not (b.failures and a.passes)]
        return self._named(self.now, rows)

    def passes_unconfirmed(self) -> Rows:
        """Cases that passed, and now have no result at all. Each may be a new failure."""
        rows = [a.row for a, b in self._variants if b.passes and not a.passes + a.failures]
        return self._named(self.now, rows)

    def with_fewer_repeats(self) -> Rows:
        """The cases that were run less often than in the baseline."""
        return self._named(self.now, [a.row for a, b in self._variants if a.repeats < b.repeats])

    def _named(self, run: ScoreColumn, rows: Sequence[int]) -> Rows:
        named, labels = run.series.table.named(rows), list(map(run.series.table.label, self._labels))
        names = [
            name + "".join(f" [{printable(label[row])}]" for label in labels if label[row])
            for name, row in zip(named.ids, rows, strict=False)
        ]
        return named.model_copy(update={"ids": names})

    def levels(self) -> tuple[Fraction, Fraction]:
        """The metric now and before: over the scored pairs, or over all rows if they are weighted."""
        series = self.now.series
        if series.weights:
            now, before = (column.series.mean(column.valid) for column in (self.now, self.before))
        else:
            runs = zip(*self.scored.values(), strict=True)
            aggregate = series.mean if series.is_rate else series.aggregate  # a case's score is its pass rate
            now, before = (Fraction(aggregate(dict(enumerate(run)))) for run in runs)
        return now, before

    def span(self) -> Decimal:
        """The largest change that one case could make. Without a range: all scores seen, and 0 and 1."""
        series = self.now.series
        if series.is_rate:
            return Decimal(1)
        seen = [Decimal(0), Decimal(1), *self.now.valid.values(), *self.before.valid.values()]
        highest = series.highest if series.highest.is_finite() else max(seen)
        lowest = series.lowest if series.lowest.is_finite() else min(seen)
        return highest - lowest or Decimal(1)
