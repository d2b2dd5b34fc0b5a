"""A metric against the same cases in an earlier run."""

from collections.abc import Iterator

from gatescope.api import Comparison, Message, Rows, RowScore, Verdict, printable

from .drop import measure_drop
from .outcomes import Compared, RuleOutcome, listed
from .pairs import Pairs
from .phrases import Drop, Say
from .series import ScoreColumn

_MOST_ROWS_SPOKEN = 3


def compare(now: ScoreColumn, before: ScoreColumn, name: str) -> Compared:
    """Pair the cases of two runs, and hold the change against the rule's limits."""
    rule, pairs = now.series.rule, Pairs(now, before)
    if not pairs.have_identity:
        return Compared.impossible(Say.ROWS_WITHOUT_IDENTITY(metric=name))
    figures = Comparison(
        pairs=len(pairs.scored),
        only_in_baseline=pairs.lost.count,
        only_in_input=pairs.added,
        unscored=pairs.unscored,
        vanished=pairs.lost,
        max_drop=None if rule.max_drop is None else float(rule.max_drop),
        max_new_failures=rule.max_new_failures,
    )
    if not pairs.scored or not before.valid:
        why = _unscored(pairs, name) if pairs.shared else Drop.NO_PAIRS(metric=name)
        return Compared.impossible(why, figures)
    drop = measure_drop(pairs, name)
    new_failures = pairs.new_failures() if now.series.has_passes else Rows()
    worsened, fell_most = _worsened(pairs)
    outcomes, notes = list(_unpaired(pairs, name)), list[Message]()
    if drop.outcome:
        outcomes.insert(0, drop.outcome)
    elif not rule.needs_baseline:
        notes.append(Drop.CHANGE_NOT_GATED(change=drop.change))
    if rule.max_new_failures is not None:
        outcomes.insert(0, _count_new_failures(pairs, new_failures, rule.max_new_failures, name))
    if pairs.added:
        notes.append(Drop.CASES_NEW(metric=name, count=pairs.added))
    if fell_most and not (rule.max_new_failures is not None and new_failures.count):
        spoken = ", ".join(
            f"{case} ({row.value:+.4g})"
            for case, row in zip(worsened.ids, fell_most[:_MOST_ROWS_SPOKEN], strict=False)
        )
        notes.append(Drop.FELL_MOST(metric=name, rows=spoken))
    found = drop.figures | {"fell_most": fell_most, "worsened": worsened, "new_failures": new_failures}
    return Compared(outcomes, figures.model_copy(update=found), notes)


def _count_new_failures(pairs: Pairs, failed: Rows, limit: int, name: str) -> RuleOutcome:
    facts = {"metric": name, "count": failed.count, "limit": limit, "cases": listed(failed)}
    if failed.count > limit:
        return RuleOutcome(Verdict.FAIL, Drop.NEW_FAILURES(**facts))
    unconfirmed = pairs.passes_unconfirmed()
    if failed.count + unconfirmed.count > limit:
        return RuleOutcome(Verdict.REVIEW, Drop.PASSES_UNCONFIRMED(metric=name, cases=listed(unconfirmed)))
    if failed.count:
        return RuleOutcome(Verdict.PASS, Drop.NEW_FAILURES_WITHIN_LIMIT(**facts))
    return RuleOutcome(Verdict.PASS, Drop.NO_NEW_FAILURES(metric=name, pairs=len(pairs.scored)))


def _unpaired(pairs: Pairs, name: str) -> Iterator[RuleOutcome]:
    rule = pairs.now.series.rule
    is_a_sample = rule.comparison == "interval" and rule.max_new_failures is None
    for rows, gap, is_allowed in (
        (pairs.lost, Drop.CASES_GONE, False),
        (pairs.with_fewer_repeats(), Drop.REPEATS_GONE, is_a_sample),
    ):
        if rows.count:
            why = Drop.BASELINE_INCOMPLETE(metric=name, gap=gap(cases=listed(rows)))
            outcome = RuleOutcome(Verdict.REVIEW, why)
            yield outcome.as_warning() if is_allowed or rule.unpaired == "warn" else outcome
    if pairs.unscored and not pairs.are_gaps_tolerated:
        yield RuleOutcome(Verdict.REVIEW, _unscored(pairs, name))


def _unscored(pairs: Pairs, name: str) -> Message:
    return Drop.BASELINE_INCOMPLETE(metric=name, gap=Drop.CASES_UNSCORED(count=pairs.unscored))


def _worsened(pairs: Pairs) -> tuple[Rows, list[RowScore]]:
    """The cases that got worse, the worst first: their names, and the ids and changes of the first few."""
    series, table = pairs.now.series, pairs.now.series.table
    changes = {} if table.is_summary else {row: now - before for row, (now, before) in pairs.scored.items()}
    rows = sorted(
        (r for r in changes if series.gain * changes[r] < 0), key=lambda r: series.gain * changes[r]
    )
    names = table.named(rows)
    return names, [
        RowScore(id=printable(table.ids[r]), value=float(changes[r])) for r in rows[: len(names.ids)]
    ]
