"""A 95% interval for a mean change that holds for few pairs, and for rare large drops.

Each end is Gaffke's bound: a quantile of the randomly weighted mean of the changes and one more, the most
extreme possible. That extra change is why a few identical pairs prove nothing. For changes of only two
values it is the Clopper-Pearson bound. The quantile comes from three moments, so no random draw is needed.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence

Z = 1.959964
_MOST_PAIRS = 10**7


class Changes:
    """Changes between -1 and 1, as shares of the scores' range."""

    def __init__(self, changes: Sequence[float]) -> None:
        self.count = len(changes)
        self.mean = math.fsum(changes) / self.count
        self._second = math.fsum((change - self.mean) ** 2 for change in changes) / self.count
        self._third = math.fsum((change - self.mean) ** 3 for change in changes) / self.count

    def interval(self, count: int | None = None) -> tuple[float, float]:
        """For these changes, or for `count` changes distributed like them."""
        return self._end(-1, count or self.count), self._end(1, count or self.count)

    def _end(self, side: int, count: int) -> float:
        size = count + 1
        shift = (side - self.mean) / size
        extreme = shift * count
        second = (count * (self._second + shift**2) + extreme**2) / size
        third = (count * (self._third - 3 * shift * self._second - shift**3) + extreme**3) / size
        deviation = math.sqrt(second / (size + 1))
        if deviation < 1e-15:
            return side
        skew = side * 2 * third / ((size + 1) * (size + 2)) / deviation**3
        # The Wilson-Hilferty quantile of a distribution with this skew.
        step = (Z - skew / 6) / 6
        quantile = 6 * step + 6 * skew * step**2 + 2 * skew**2 * step**3
        return max(-1, min(1, self.mean + shift + side * quantile * deviation))


def more_needed(interval: Callable[[int], tuple[float, float]], count: int, floor: float) -> int | None:
    """How many more changes like these would put the interval on one side of the floor, to two digits."""

    def settles(more: int) -> bool:
        low, high = interval(count + more)
        return low >= floor or high < floor

    extra = range(1, _MOST_PAIRS)
    if (at := bisect_left(extra, True, key=settles)) == len(extra):
        return None
    unit = 10 ** max(0, len(str(extra[at])) - 2)
    return int(math.ceil(extra[at] / unit) * unit)
