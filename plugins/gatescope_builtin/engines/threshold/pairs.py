"""The cases of a run, each beside itself in an earlier run."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import reduce

from gatescope.api import Rows

from .arithmetic import PRECISE
from .series import ScoreColumn


@dataclass(frozen=True, slots=True)
class Case:
    """Repeats are not independent, so they count as one case with their mean."""

    row: int
    score: Decimal | None
    """None if a repeat has no score, unless the rule tolerates that."""
    passes: int
    failures: int


def _cases(column: ScoreColumn, stand_in: Decimal | None) -> dict[bytes | None, Case]:
    series, values, cases = column.series, column.counted(stand_in), {}
    for key, rows in column.repeats().items():
        scores = [values[row] for row in rows if row in values]
        passes, mean = sum(map(series.passes, scores)), None
        if len(scores) == len(rows) or (scores and column.tolerated == column.gaps):
            mean = PRECISE.divide(passes if series.is_rate else reduce(PRECISE.add, scores), len(scores))
        cases[key] = Case(rows[0], mean, passes, len(scores) - passes)
    return cases


class Pairs:
    def __init__(self, now: ScoreColumn, before: ScoreColumn) -> None:
        self.now, self.before, series = now, before, now.series
        # A gap that counts as the worst for the change counts as the best for the baseline.
        new, old = _cases(now, series.stand_in(series.worst)), _cases(before, series.stand_in(series.best))
        self.have_identity = None not in new and None not in old
        self.shared = [(case, old[key]) for key, case in new.items() if key in old]
        self.scored = {
            a.row: (a.score, b.score) for a, b in self.shared if a.score is not None and b.score is not None
        }
        """By row, the score now and the score before."""
        self.added = len(new) - len(self.shared)
        self.lost = before.series.table.named([case.row for key, case in old.items() if key not in new])
        self.unscored = len(self.shared) - len(self.scored)
        self.are_gaps_tolerated = all(column.tolerated == column.gaps for column in (now, before))

    def new_failures(self) -> Rows:
        """Cases that always passed and now fail at times, or that passed at times and now never do."""
        rows = [a.row for a, b in self.shared if a.failures and b.passes and not (b.failures and a.passes)]
        return self.now.series.table.named(rows)

    def passes_unconfirmed(self) -> Rows:
        """Cases that passed, and now have no result at all. Each may be a new failure."""
        rows = [a.row for a, b in self.shared if b.passes and not a.passes + a.failures]
        return self.now.series.table.named(rows)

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
