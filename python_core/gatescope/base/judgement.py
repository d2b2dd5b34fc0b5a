"""What an engine answers."""

from collections.abc import Sequence
from typing import Literal

from pydantic import AwareDatetime, Field

from gatescope.base.messages import Message, printable
from gatescope.base.phrases.commits import Accepting
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict

WARNING = "WARNING"
"""The code of a reason that would have blocked, had the policy not let it through."""
MOST_ROWS_NAMED = 20


class RowScore(Model):
    """One row's score, or its change since a baseline."""

    id: str
    value: float


class Rows(Model):
    """How many rows, and the ids of the first few."""

    count: int = 0
    ids: list[str] = []
    truncated: bool = False

    @classmethod
    def at(cls, positions: Sequence[int], ids: Sequence[str]) -> "Rows":
        """The rows at these positions of a table that has these ids."""
        named = [printable(ids[position]) for position in positions[:MOST_ROWS_NAMED]]
        return cls(count=len(positions), ids=named, truncated=len(named) < len(positions))


class Comparison(Model):
    """How a metric moved since a baseline. A change is the new score minus the old."""

    pairs: int
    """Cases scored in both runs. Repeats of a case count as one."""
    only_in_baseline: int
    only_in_input: int
    unscored: int
    """Cases in both runs that lack a score in either."""
    method: Literal["interval", "exact", "relative"] = "interval"
    before: float | None = None
    """The baseline's value, over the cases that are compared."""
    change: float | None = None
    low: float | None = None
    high: float | None = None
    """With `low`, a 95% interval for the mean change."""
    max_drop: float | None = None
    """Under the method `relative`, a share of `before`."""
    max_new_failures: int | None = None
    more_rows: int | None = None
    """Roughly how many more cases like these would settle an open verdict."""
    fell_most: list[RowScore] = []
    worsened: Rows = Field(default_factory=Rows)
    """The same cases in the same order, by a name that people know them by."""
    new_failures: Rows = Field(default_factory=Rows)
    """Cases that passed in the baseline and fail now."""
    vanished: Rows = Field(default_factory=Rows)
    """Cases that only the baseline has."""


class Trace(Model):
    """Whether an earlier judge's quotations occur in the rows' contexts. It decides nothing."""

    origin: Literal["historical_ai"] = "historical_ai"
    found: int
    not_found: int
    unreadable: int
    rows_not_found: Rows


class MetricResult(Model):
    """One rule's verdict on one metric. The floats are for display; verdicts come from the exact numbers."""

    metric: str
    verdict: Verdict
    reason_code: str
    input: str | None = None
    """Which of a policy's named inputs it is from."""
    where: dict[str, list[str]] = {}
    """The values that a row's labels must have, by the policy and the rule."""
    group: dict[str, str] = {}
    severity: Literal["fail", "warn"] = "fail"
    aggregation: str = "mean"
    value: float | None = None
    """The aggregate that was held against the threshold."""
    unit: str | None = None
    operator: str | None = None
    threshold: float | None = None
    row_threshold: float | None = None
    case_threshold: float | None = None
    total: int
    valid: int
    missing: int
    missing_is_worst: bool = False
    """A missing score counted as the worst possible."""
    invalid: int
    mean: float | None = None
    """Of all rows, so null unless every row has a valid score."""
    mean_of_valid: float | None = None
    worst: RowScore | None = None
    missing_rows: Rows = Field(default_factory=Rows)
    invalid_rows: Rows = Field(default_factory=Rows)
    rows_past_threshold: Rows = Field(default_factory=Rows)
    rows_past_row_threshold: Rows = Field(default_factory=Rows)
    baseline: Comparison | None = None

    @property
    def name(self) -> str:
        """What people call it, such as `[routing] correct [model=small]`."""
        groups = "".join(f" [{label}={value}]" for label, value in self.group.items())
        return (f"[{self.input}] " if self.input else "") + self.metric + groups

    @property
    def figure(self) -> float | None:
        """The aggregate to show. A rule that one row decided has no `value`."""
        return self.mean if self.value is None and self.aggregation == "mean" else self.value


Via = Literal["terminal", "viewer", "script"]


class Acceptance(Model):
    """A person's decision that a rule's finding in one turn may stand without blocking."""

    session: str
    rule: str
    turn: int
    reason: str
    by: str
    at: AwareDatetime
    until: AwareDatetime
    """It covers nothing that the agent did after this, by the log's clock."""
    via: Via

    def told(self) -> Message:
        """The sentence that says who accepted the finding, when and why."""
        return Accepting.ACCEPTED(**self._about, by=self.by, day=self.at.date(), reason=self.reason)

    def refused(self) -> Message:
        """The sentence that says why an acceptance that the session made itself does not count."""
        return Accepting.ACCEPTANCE_OWN(**self._about)

    @property
    def _about(self) -> dict[str, object]:
        return {"session": self.session[:8], "rule": self.rule, "turn": self.turn}


class RuleResult(Model):
    """Where one rule stands in an audited session."""

    rule: str
    severity: str
    turn: int
    verdict: Verdict
    reason: Message
    session: str | None = None
    accepted: Acceptance | None = None
    """An engine is given an accepted finding with the verdict PASS. A receipt has the one that the rule gave."""

    @property
    def blocks(self) -> bool:
        """Whether it keeps an audit from passing."""
        return self.severity == "fail" and self.verdict is not Verdict.PASS and not self.accepted


class CommitResult(Model):
    """Where one commit of an audited range stands."""

    sha: str
    subject: str
    verdict: Verdict | None = None
    """Null if it changes no code, or if it is unrecorded and that was allowed."""
    reasons: list[Message] = []
    sessions: list[str] = []
    findings: list[RuleResult] = []
    notes: list[Message] = []
    untouched: list[str] = []
    """Its code files that none of its sessions is seen to change."""
    unrecorded: bool = False
    """No recorded session wrote any of its code."""


class Judgement(Model):
    """A verdict with its reasons and particulars. An engine returns one, and a receipt keeps it."""

    verdict: Verdict
    reasons: list[Message]
    """Why, the deciding reasons first."""
    metrics: list[MetricResult] = []
    findings: list[RuleResult] = []
    commits: list[CommitResult] = []
    """Parents before their children."""
    notes: list[Message] = []
    """Warnings, and what was left out. They decide nothing."""
    trace: Trace | None = None

    @classmethod
    def combined(cls, parts: Sequence["Judgement"]) -> "Judgement":
        """One verdict from several. The reasons are those that keep it from a PASS, the gravest first."""
        verdict = Verdict.overall(part.verdict for part in parts)
        deciding = [part for part in parts if part.verdict is verdict]
        still_open = [part for part in parts if part.verdict is Verdict.REVIEW and verdict is Verdict.FAIL]
        reasons = [reason for part in deciding + still_open for reason in part.reasons]
        warnings = [r for part in parts for r in part.reasons if r.code == WARNING]
        return cls(
            verdict=verdict,
            reasons=list(dict.fromkeys(warnings + reasons)) if verdict is Verdict.PASS else reasons,
            metrics=[metric for part in parts for metric in part.metrics],
            notes=(warnings if verdict is not Verdict.PASS else [])
            + [n for part in parts for n in part.notes],
            trace=parts[0].trace,
        )

    def doubted(self, doubts: Sequence[Message]) -> "Judgement":
        """Any doubt spoils a PASS, and none hides a FAIL."""
        if not doubts:
            return self
        if self.verdict is Verdict.PASS:
            return self.model_copy(update={"verdict": Verdict.REVIEW, "reasons": list(doubts)})
        return self.model_copy(update={"reasons": [*self.reasons, *doubts]})
