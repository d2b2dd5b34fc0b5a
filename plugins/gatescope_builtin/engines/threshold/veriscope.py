"""GatePolicyV1 and GatePolicyV2, as VeriScope defines them."""

from collections import Counter
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from gatescope.api import Model, Name, Number, Operator, Problem

from .phrases import PolicyFault
from .policy import MetricRule, Policy, Range


class RuleV1(Model):
    """A threshold for one metric's mean."""

    metric: Name
    unit: Name
    operator: Operator
    threshold: Number
    range: Range | None = None

    @model_validator(mode="after")
    def _thresholds_lie_in_range(self) -> Self:
        if self.range:
            self.range.require(threshold=self.threshold, row_threshold=getattr(self, "row_threshold", None))
        return self


class RuleV2(RuleV1):
    """A threshold for one metric's mean, and optionally one for each row."""

    row_threshold: Number | None = None


R = TypeVar("R", bound=RuleV1)


def _one_rule_a_metric(rules: list[R]) -> list[R]:
    metric, count = Counter(rule.metric for rule in rules).most_common(1)[0]
    if count > 1:
        raise Problem(PolicyFault.METRIC_REPEATED(metric=metric))
    return rules


Rules = Annotated[list[R], Field(min_length=1, max_length=100), AfterValidator(_one_rule_a_metric)]


def _general(rules: list[R]) -> Policy:
    general = [MetricRule.model_construct(**dict(rule)) for rule in rules]
    return Policy.model_construct(schema_version="GatescopePolicyV1", rules=general)


class PolicyV1(Model):
    """VeriScope's first policy."""

    schema_version: Literal["GatePolicyV1"]
    aggregation: Literal["mean"]
    population: Literal["all_provided_rows"]
    rules: Rules[RuleV1]

    def general(self) -> Policy:
        """The same limits as a GatescopePolicyV1."""
        return _general(self.rules)


class PolicyV2(Model):
    """VeriScope's second policy."""

    schema_version: Literal["GatePolicyV2"]
    aggregation: Literal["mean"]
    population: Literal["all_provided_rows"]
    rules: Rules[RuleV2]

    def general(self) -> Policy:
        """The same limits as a GatescopePolicyV1."""
        return _general(self.rules)
