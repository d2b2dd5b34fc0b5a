"""A 95% interval for the change of a pass rate between paired runs.

It is Tango's score interval. Where few cases flip, their count is skewed and the plain interval is too narrow on
one side, so that side is widened by the Cornish-Fisher term.
"""

import math
from collections.abc import Sequence

from .interval import Z

FEWEST_PAIRS = 10
"""With fewer, it errs more than one time in twenty."""
_HALVINGS = 40


class Flips:
    """Changes of -1, 0 and 1: a pass that became a failure, no change, and a failure that became a pass."""

    def __init__(self, changes: Sequence[float]) -> None:
        self._count = len(changes)
        self._down, self._up = changes.count(-1) / self._count, changes.count(1) / self._count

    def interval(self, count: int | None = None) -> tuple[float, float]:
        """For these changes, or for `count` changes distributed like them."""
        count = count or self._count
        return -_highest(self._down, self._up, count), _highest(self._up, self._down, count)


def _highest(up: float, down: float, count: int) -> float:
    """The highest true change that these shares of flips do not rule out."""
    possible, impossible = up - down, 1.0
    for _ in range(_HALVINGS):
        middle = (possible + impossible) / 2
        if _is_too_high(middle, up, down, count):
            impossible = middle
        else:
            possible = middle
    return impossible


def _is_too_high(change: float, up: float, down: float, count: int) -> bool:
    # The likeliest chances of a flip, if the true change is this.
    linear = (2 - up + down) * change - up - down
    falls = (math.sqrt(max(0, linear**2 + 8 * down * change * (1 - change))) - linear) / 4
    rises = falls + change
    variance = rises + falls - change**2
    if variance <= 0:
        return False
    third = change - 3 * change * (rises + falls) + 2 * change**3
    skew = third / variance**1.5 / math.sqrt(count)
    return (change - (up - down)) * math.sqrt(count / variance) > Z + max(0, -skew) * (Z**2 - 1) / 6
