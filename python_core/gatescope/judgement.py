"""What an engine answers."""

from collections.abc import Sequence

from pydantic import Field

from gatescope.messages import Message, printable
from gatescope.models import Model
from gatescope.verdict import Verdict

_MOST_ROWS_NAMED = 20


class RowScore(Model):
    id: str
    value: float


class Rows(Model):
    """How many rows, and the ids of the first few."""

    count: int = 0
    ids: list[str] = []
    truncated: bool = False

    @classmethod
    def at(cls, positions: Sequence[int], ids: Sequence[str]) -> "Rows":
        named = [printable(ids[position]) for position in positions[:_MOST_ROWS_NAMED]]
        return cls(count=len(positions), ids=named, truncated=len(named) < len(positions))


class MetricResult(Model):
    """One rule's verdict on one metric. The floats are for display; verdicts come from the exact numbers."""

    metric: str
    verdict: Verdict
    reason_code: str
    unit: str | None = None
    operator: str | None = None
    threshold: float | None = None
    row_threshold: float | None = None
    total: int
    valid: int
    missing: int
    invalid: int
    mean: float | None = None
    """Of all rows, so null unless every row has a valid score."""
    mean_of_valid: float | None = None
    worst: RowScore | None = None
    missing_rows: Rows = Field(default_factory=Rows)
    invalid_rows: Rows = Field(default_factory=Rows)
    rows_past_threshold: Rows = Field(default_factory=Rows)
    rows_past_row_threshold: Rows = Field(default_factory=Rows)


class RuleResult(Model):
    """Where one rule stands in an audited session."""

    rule: str
    severity: str
    turn: int
    verdict: Verdict
    reason: Message


class Judgement(Model):
    verdict: Verdict
    reasons: list[Message]
    """Why, the deciding reasons first."""
    metrics: list[MetricResult] = []
    findings: list[RuleResult] = []
