"""The two ways of adding scores up, and showing a result without misleading."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from decimal import MAX_PREC, Context, Decimal, localcontext
from fractions import Fraction

from gatescope.api import is_workable

PRECISE = Context(prec=60)
"""For quotients, which have no exact decimal."""


@dataclass(frozen=True)
class Arithmetic:
    """Which numbers count, and how their mean is taken."""

    number: Callable[[Decimal], Decimal]
    """The value that a written number stands for."""
    accepts: Callable[[Decimal], bool]
    mean: Callable[[list[Decimal]], Fraction]
    takes_as_written: Callable[[list[Decimal]], bool] = lambda numbers: False
    """True only if all are accepted and stand for themselves."""


def _exact_mean(values: list[Decimal]) -> Fraction:
    with localcontext(Context(prec=MAX_PREC)):
        return Fraction(sum(values)) / len(values)


def _all_workable(numbers: list[Decimal]) -> bool:
    """Quicker than `is_workable` for each, and stricter."""
    narrow = Context(prec=100, Emax=900, Emin=-900, traps=[])
    deque(map(narrow.plus, numbers), maxlen=0)
    return not any(narrow.flags.values())


def _as_double(number: Decimal | float) -> Decimal:
    """A double's shortest decimal. These order exactly as the doubles do."""
    return Decimal(repr(float(number)))


def _floating_mean(values: list[Decimal]) -> Fraction:
    try:
        return Fraction(_as_double(math.fsum(map(float, values)) / len(values)))
    except OverflowError:
        return _exact_mean(values)


EXACT = Arithmetic(
    number=lambda written: written, accepts=is_workable, mean=_exact_mean, takes_as_written=_all_workable
)
FLOATING = Arithmetic(number=_as_double, accepts=lambda _: True, mean=_floating_mean)


def shown(value: Fraction | Decimal, beside: Decimal | None = None) -> str:
    """Four digits, or enough to stand on the true side of `beside`. Alone, a Decimal is shown whole."""
    if beside is None and isinstance(value, Decimal):
        return _plain(value)
    exact = Fraction(value)
    limit = exact if beside is None else Fraction(beside)
    digits = max(4, len(str(abs(int(exact)))) + 1)
    while True:
        rounded = Context(prec=digits).divide(Decimal(exact.numerator), Decimal(exact.denominator))
        if beside is None or (
            (rounded < beside) == (exact < limit) and (rounded > beside) == (exact > limit)
        ):
            return _plain(rounded)
        digits += 1 + digits // 20


def _plain(number: Decimal) -> str:
    number = number.normalize(Context(prec=MAX_PREC))
    return format(number, "f" if -10 < number.adjusted() < 21 else "e")
