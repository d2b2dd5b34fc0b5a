"""A metric against the same cases in an earlier run."""

import heapq
from dataclasses import dataclass
from decimal import Decimal

from gatescope.api import Comparison, Message, RowScore, Verdict, printable

from .arithmetic import shown
from .interval import Changes
from .phrases import Drop
from .rule import RuleOutcome
from .series import ScoreColumn

_MOST_ROWS_NAMED = 20
_MOST_ROWS_SPOKEN = 3


@dataclass(frozen=True, slots=True)
class _Case:
    row: int
    score: Decimal | None


def _cases(column: ScoreColumn, stand_in: Decimal | None) -> dict[bytes | None, _Case]:
    """Repeats are not independent, so they count as one case with their mean."""
    series, values = column.series, column.counted(stand_in)
    repeats: dict[bytes | None, list[int]] = {}
    for row in column.rows:
        repeats.setdefault(series.table.keys[row], []).append(row)
    cases = {}
    for key, rows in repeats.items():
        scores = [
            Decimal(series.passes(values[row])) if series.is_rate else values[row]
            for row in rows
            if row in values
        ]
        cases[key] = _Case(rows[0], Decimal(sum(scores)) / len(rows) if len(scores) == len(rows) else None)
    return cases


def _span(now: ScoreColumn, before: ScoreColumn) -> Decimal:
    """The largest change that one case could make. Without a range: all scores seen, and 0 and 1."""
    series = now.series
    if series.is_rate:
        return Decimal(1)
    seen = [Decimal(0), Decimal(1), *now.valid.values(), *before.valid.values()]
    highest = series.highest if series.highest.is_finite() else max(seen)
    lowest = series.lowest if series.lowest.is_finite() else min(seen)
    return highest - lowest or Decimal(1)


def compare(
    now: ScoreColumn, before: ScoreColumn, name: str
) -> tuple[RuleOutcome, Comparison | None, list[Message]]:
    """The verdict under `max_drop`, the figures, and notes."""
    series, limit = now.series, now.series.rule.max_drop
    # A gap that counts as the worst for the change counts as the best for the baseline.
    new, old = _cases(now, series.stand_in(series.worst)), _cases(before, series.stand_in(series.best))
    if None in new or None in old:
        return RuleOutcome(Verdict.REVIEW, Drop.ROWS_WITHOUT_IDENTITY(metric=name)), None, []
    shared = [(case, old[key]) for key, case in new.items() if key in old]
    changes = {a.row: a.score - b.score for a, b in shared if a.score is not None and b.score is not None}
    lost, added, unscored = len(old) - len(shared), len(new) - len(shared), len(shared) - len(changes)
    figures = Comparison(
        pairs=len(changes),
        only_in_baseline=lost,
        only_in_input=added,
        unscored=unscored,
        max_drop=None if limit is None else float(limit),
    )
    unpaired = Drop.BASELINE_INCOMPLETE(metric=name, lost=lost, unscored=unscored)
    if not changes or not before.valid:
        return RuleOutcome(Verdict.REVIEW, unpaired if shared else Drop.NO_PAIRS(metric=name)), figures, []

    sign, span = 1 if series.is_rate else series.sign, _span(now, before)
    gains = Changes([float(sign * change / span) for change in changes.values()])
    fell = heapq.nsmallest(
        _MOST_ROWS_NAMED, (r for r in changes if sign * changes[r] < 0), key=lambda r: sign * changes[r]
    )
    fell_most = [RowScore(id=printable(series.table.ids[row]), value=float(changes[row])) for row in fell]
    low, high = sorted(sign * end * float(span) for end in gains.interval())
    change = float(sum(changes.values()) / Decimal(len(changes)))
    figures = figures.model_copy(update={"change": change, "low": low, "high": high, "fell_most": fell_most})
    moved = Drop.CHANGE(
        metric=name, change=f"{change:+.4g}", low=f"{low:+.4g}", high=f"{high:+.4g}", pairs=len(changes)
    )
    notes = [Drop.CASES_NEW(metric=name, count=added)] if added else []
    if fell:
        spoken = ", ".join(f"{row.id} ({row.value:+.4g})" for row in fell_most[:_MOST_ROWS_SPOKEN])
        notes.append(Drop.FELL_MOST(metric=name, rows=spoken))
    if limit is None:
        notes += [unpaired] if lost or unscored else []
        return RuleOutcome(Verdict.REVIEW, Drop.CHANGE_NOT_GATED(change=moved)), figures, notes

    floor, facts = float(-limit / span), {"change": moved, "limit": shown(limit)}
    least, most = gains.interval()
    if most < floor:
        return RuleOutcome(Verdict.FAIL, Drop.DROP_CONFIRMED(**facts)), figures, notes
    if lost or unscored:
        return RuleOutcome(Verdict.REVIEW, unpaired), figures, [Drop.CHANGE_NOT_GATED(change=moved), *notes]
    if least >= floor:
        return RuleOutcome(Verdict.PASS, Drop.DROP_WITHIN_LIMIT(**facts)), figures, notes
    more = gains.more_needed(lambda least, most: least >= floor or most < floor)
    advice = Drop.MORE_ROWS(count=f"{more:,}") if more else Drop.AT_THE_LIMIT()
    why = Drop.DROP_UNDECIDED(**facts, advice=advice)
    return RuleOutcome(Verdict.REVIEW, why), figures.model_copy(update={"more_rows": more}), notes
