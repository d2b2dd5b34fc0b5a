"""What one limit of a rule came to, before the gate weighs them all."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from gatescope.api import Comparison, Message, Rows, Verdict

from .phrases import Say

_DECIDING_FIRST = [Verdict.FAIL, Verdict.REVIEW, Verdict.PASS]
_MOST_ROWS_SPOKEN = 5


@dataclass(frozen=True)
class RuleOutcome:
    """A verdict on one limit, why, and the value that was held against it."""

    verdict: Verdict
    why: Message
    value: Decimal | Fraction | None = None

    @property
    def is_warning(self) -> bool:
        return self.why.code == Say.WARNING.name

    def as_warning(self) -> "RuleOutcome":
        """The same as a PASS that warns, for a limit that must not block."""
        if self.verdict is Verdict.PASS:
            return self
        return RuleOutcome(Verdict.PASS, Say.WARNING(reason=self.why), self.value)

    def rank(self) -> tuple[int, bool]:
        """What decides comes first, and a warning before a plain pass."""
        return _DECIDING_FIRST.index(self.verdict), not self.is_warning


@dataclass(frozen=True)
class Compared:
    """What a comparison with a baseline came to."""

    outcomes: list[RuleOutcome]
    """They decide only if the rule has a limit against a baseline."""
    figures: Comparison | None = None
    notes: list[Message] = field(default_factory=list)

    @classmethod
    def impossible(cls, why: Message, figures: Comparison | None = None) -> "Compared":
        """REVIEW, since the two runs cannot be compared."""
        return cls([RuleOutcome(Verdict.REVIEW, why)], figures)


def listed(rows: Rows) -> Message | str:
    """The first few rows by name, and how many more there are."""
    names, more = ", ".join(rows.ids[:_MOST_ROWS_SPOKEN]), rows.count - _MOST_ROWS_SPOKEN
    return Say.AND_MORE(names=names, count=more) if more > 0 else names
