"""GatePolicyV1 and GatePolicyV2, as VeriScope defines them."""

from collections import Counter
from decimal import Decimal
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from gatescope.api import Model, Name, Number, Problem

from .wording import Fault


class Range(Model):
    min: Number | None = None
    max: Number | None = None

    @model_validator(mode="after")
    def _is_a_range(self) -> Self:
        if self.min is None and self.max is None:
            raise Problem(Fault.RANGE_EMPTY())
        if self.min is not None and not self.holds(self.min):
            raise Problem(Fault.RANGE_REVERSED())
        return self

    def holds(self, number: Decimal) -> bool:
        return (self.min is None or number >= self.min) and (self.max is None or number <= self.max)


class RuleV1(Model):
    metric: Name
    unit: Name
    operator: Literal["gte", "lte"]
    threshold: Number
    range: Range | None = None

    @model_validator(mode="after")
    def _thresholds_lie_in_range(self) -> Self:
        for key in ("threshold", "row_threshold"):
            limit = getattr(self, key, None)
            if self.range and limit is not None and not self.range.holds(limit):
                raise Problem(Fault.OUTSIDE_RANGE(key=key))
        return self


class Rule(RuleV1):
    row_threshold: Number | None = None


R = TypeVar("R", bound=RuleV1)


def _one_rule_a_metric(rules: list[R]) -> list[R]:
    metric, count = Counter(rule.metric for rule in rules).most_common(1)[0]
    if count > 1:
        raise Problem(Fault.METRIC_REPEATED(metric=metric))
    return rules


Rules = Annotated[list[R], Field(min_length=1, max_length=100), AfterValidator(_one_rule_a_metric)]


class PolicyV1(Model):
    schema_version: Literal["GatePolicyV1"]
    aggregation: Literal["mean"]
    population: Literal["all_provided_rows"]
    rules: Rules[RuleV1]


class PolicyV2(Model):
    schema_version: Literal["GatePolicyV2"]
    aggregation: Literal["mean"]
    population: Literal["all_provided_rows"]
    rules: Rules[Rule]
