"""GatescopePolicyV1. VeriScope's two policies are read as special cases of it."""

from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from gatescope.api import Model, Name, Number, Operator, Problem, as_label

from .arithmetic import shown
from .phrases import PolicyFault

Aggregation = Literal["mean", "min", "max", "percentile", "pass_rate"]
Method = Literal["interval", "exact", "relative"]
Blocking = Literal["review", "warn"]
_INHERITED = {"comparison", "undecided", "unpaired"}


class Range(Model):
    """The values that a metric's scores may take. A score outside is invalid."""

    min: Number | None = None
    max: Number | None = None

    @model_validator(mode="after")
    def _is_a_range(self) -> Self:
        if self.min is None and self.max is None:
            raise Problem(PolicyFault.RANGE_EMPTY())
        if self.min is not None and not self.holds(self.min):
            raise Problem(PolicyFault.RANGE_REVERSED())
        return self

    def holds(self, number: Decimal) -> bool:
        return (self.min is None or number >= self.min) and (self.max is None or number <= self.max)

    def require(self, **limits: Decimal | None) -> None:
        """Raises a Problem that names the first of these limits to lie outside."""
        for key, limit in limits.items():
            if limit is not None and not self.holds(limit):
                raise Problem(PolicyFault.OUTSIDE_RANGE(key=key))


UNIT_RANGE = Range.model_construct(min=Decimal(0), max=Decimal(1))


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _label_values(value: object) -> list[str | None]:
    labels = [as_label(item) for item in (value if isinstance(value, list) else [value])]
    if not labels or None in labels:
        raise Problem(PolicyFault.NOT_A_LABEL())
    return labels


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise Problem(PolicyFault.NOT_A_COUNT())
    return value


_Scalar = str | float | bool
Where = dict[
    Name, Annotated[list[str], BeforeValidator(_label_values, json_schema_input_type=_Scalar | list[_Scalar])]
]


class MetricRule(Model):
    """The limits on one metric: on its aggregate, on each row, and on its change since a baseline."""

    metric: Name
    unit: Name | None = None
    operator: Operator
    threshold: Number | None = None
    row_threshold: Number | None = None
    case_threshold: Number | None = None
    range: Range | None = None
    aggregation: Aggregation = "mean"
    percentile: Number | None = None
    pass_at: Number | None = None
    tolerance: Number = Decimal(0)
    missing: Literal["review", "worst"] = "review"
    max_missing: Number = Decimal(0)
    severity: Literal["fail", "warn"] = "fail"
    max_drop: Number | None = None
    max_new_failures: Annotated[int, BeforeValidator(_not_a_flag), Field(ge=0)] | None = None
    comparison: Method = "interval"
    undecided: Blocking = "review"
    unpaired: Blocking = "review"
    where: Where = {}

    @property
    def has_limit(self) -> bool:
        """Whether it checks anything without a baseline."""
        return any(limit is not None for limit in (self.threshold, self.row_threshold, self.case_threshold))

    @property
    def needs_baseline(self) -> bool:
        return self.max_drop is not None or self.max_new_failures is not None

    @property
    def counts_passes(self) -> bool:
        """Whether each row must be read as a pass or a failure."""
        return self.aggregation == "pass_rate" or self.max_new_failures is not None

    @property
    def aggregation_name(self) -> str:
        return f"p{shown(self.percentile)}" if self.percentile else self.aggregation

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        is_rate = self.aggregation == "pass_rate"
        faults = {
            PolicyFault.CHECKS_NOTHING: not (self.has_limit or self.needs_baseline),
            PolicyFault.NEGATIVE: self.tolerance < 0 or (self.max_drop or 0) < 0,
            PolicyFault.PERCENTILE: (self.aggregation == "percentile") != (self.percentile is not None)
            or not (self.percentile is None or 0 < self.percentile <= 100),
            PolicyFault.PASS_AT_UNUSED: self.pass_at is not None and not self.counts_passes,
            PolicyFault.PASS_AT_NEEDED: self.counts_passes
            and self.pass_at is None
            and self.operator == "lte",
            PolicyFault.NOT_A_RATE: is_rate
            and not all(UNIT_RANGE.holds(n or Decimal(0)) for n in (self.threshold, self.case_threshold)),
            PolicyFault.NOT_A_SHARE: not 0 <= self.max_missing < 1,
            PolicyFault.MISSING_TWICE: self.max_missing > 0 and self.missing == "worst",
            PolicyFault.DROP_OF_ORDER: self.max_drop is not None
            and not is_rate
            and self.aggregation != "mean",
        }
        for fault, applies in faults.items():
            if applies:
                raise Problem(fault())
        if self.range:
            self.range.require(row_threshold=self.row_threshold, pass_at=self.pass_at)
            if not is_rate:
                self.range.require(threshold=self.threshold, case_threshold=self.case_threshold)
        return self


class Policy(Model):
    """The rules for one score file, and which of its rows they are about."""

    schema_version: Literal["GatescopePolicyV1"]
    aggregation: Literal["mean"] = "mean"
    population: Literal["all_provided_rows"] = "all_provided_rows"
    where: Where = {}
    group_by: Annotated[list[Name], BeforeValidator(_listed, json_schema_input_type=str | list[str])] = []
    expect_rows: int | None = Field(None, ge=1)
    comparison: Method = "interval"
    undecided: Blocking = "review"
    unpaired: Blocking = "review"
    rules: list[MetricRule] = Field(min_length=1, max_length=100)

    def general(self) -> "Policy":
        """Each rule takes the policy's way of comparing, unless it has its own."""
        rules = [
            rule.model_copy(update={key: getattr(self, key) for key in _INHERITED - rule.model_fields_set})
            for rule in self.rules
        ]
        return self.model_copy(update={"rules": rules})
