"""The marks on an axis that follows its data."""

import math


def round_ticks(values: list[float]) -> list[float]:
    """A few round numbers that enclose the values."""
    low, high = min(values), max(values)
    if high - low <= 1e-9 * abs(high) or not 1e-300 < high - low < 1e300:
        return [min(low, 0), max(high, 0) or 1]
    unit = 10 ** math.floor(math.log10((high - low) / 3))
    step = next(size * unit for size in (1, 2, 5, 10) if size * unit >= (high - low) / 4)
    return [step * n for n in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]
