"""The threshold gate: each metric of a file against its rule, and against a baseline."""

from typing import TypeVar

from pydantic import BaseModel

from gatescope.api import Judgement, Message, ScoreEngine, ScoreTable

from .arithmetic import EXACT, FLOATING
from .gate import ThresholdGate
from .loosening import loosenings
from .policy import Policy
from .veriscope import PolicyV1, PolicyV2

P = TypeVar("P", bound=Policy | PolicyV1 | PolicyV2)


class _Threshold(ScoreEngine[P]):
    arithmetic = EXACT
    fails_despite_gaps = False

    def judge(self, scores: ScoreTable, policy: P) -> Judgement:
        return self.compare(scores, None, policy)

    def compare(self, scores: ScoreTable, baseline: ScoreTable | None, policy: P) -> Judgement:
        return ThresholdGate(
            scores, baseline, policy.general(), self.arithmetic, self.fails_despite_gaps
        ).judge()

    def loosenings(self, before: BaseModel, after: P) -> list[Message]:
        if isinstance(before, Policy | PolicyV1 | PolicyV2):
            return loosenings(before.general(), after.general())
        return super().loosenings(before, after)


class Threshold(_Threshold[Policy]):
    """Applies Gatescope's own policy, in which a gap in the scores does not hide a FAIL."""

    name = "builtin-policy-v1"
    schema_version = "GatescopePolicyV1"
    policy_type = Policy
    fails_despite_gaps = True


class ThresholdV1(_Threshold[PolicyV1]):
    """Applies VeriScope's first policy, in floating point as VeriScope does."""

    name = "builtin-threshold-v1"
    schema_version = "GatePolicyV1"
    policy_type = PolicyV1
    arithmetic = FLOATING


class ThresholdV2(_Threshold[PolicyV2]):
    """Applies VeriScope's second policy, which adds a limit for each row."""

    name = "builtin-threshold-v2"
    schema_version = "GatePolicyV2"
    policy_type = PolicyV2


PROVIDES = [Threshold(), ThresholdV1(), ThresholdV2()]
