"""VeriScope's comparison with a baseline: a seeded percentile bootstrap of paired differences."""

import random
import statistics

from gatescope.api import Comparison, RowScore, checkpoint

from .archive import Archive

NOISE_FLOORS = {"faithfulness": 0.0167, "context_precision": 0.04}
_DRAWS = 10_000
_MOST_PAIRS_DRAWN = 2000
_MOST_ROWS_NAMED = 20


def compare(now: Archive, before: Archive, metric: str) -> Comparison:
    """How a metric moved over the rows that both archives have."""
    new, old = now.positives(), before.positives()
    shared = [
        (new[key], now.score(new[key], metric), before.score(old[key], metric)) for key in new if key in old
    ]
    changes = {row: round(a - b, 4) for row, a, b in shared if a is not None and b is not None}
    low, high = _interval(list(changes.values())) if changes else (None, None)
    fell, ids = sorted((row for row in changes if changes[row] < 0), key=changes.__getitem__), now.ids
    return Comparison(
        pairs=len(changes),
        only_in_baseline=len(old) - len(shared),
        only_in_input=len(new) - len(shared),
        unscored=len(shared) - len(changes),
        change=round(statistics.fmean(changes.values()), 12) if changes else None,
        low=low,
        high=high,
        max_drop=NOISE_FLOORS[metric],
        fell_most=[RowScore(id=ids[row], value=changes[row]) for row in fell[:_MOST_ROWS_NAMED]],
    )


def _interval(changes: list[float]) -> tuple[float, float]:
    count = len(changes)
    if count > _MOST_PAIRS_DRAWN:  # the bootstrap has reached its normal limit
        mean, margin = statistics.fmean(changes), 1.96 * statistics.pstdev(changes) / count**0.5
        return mean - margin, mean + margin
    units = [round(change * 10_000) for change in changes]  # whole numbers add alike on every machine
    draw, sums = random.Random(0), []
    for _ in range(_DRAWS):
        checkpoint()
        sums.append(sum(draw.choices(units, k=count)))
    cuts = statistics.quantiles(sums, n=40, method="inclusive")
    return cuts[0] / count / 10_000, cuts[-1] / count / 10_000
