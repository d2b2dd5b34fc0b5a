"""The threshold gate: each metric of a file against its rule."""

from gatescope.api import Judgement, ScoreEngine, ScoreTable, Verdict

from .arithmetic import EXACT, FLOATING, Arithmetic
from .policy import PolicyV1, PolicyV2, Rule
from .rule import judge_rule

_DECIDING_FIRST = [Verdict.FAIL, Verdict.REVIEW, Verdict.PASS]


def _judge(scores: ScoreTable, rules: list[Rule], arithmetic: Arithmetic) -> Judgement:
    judged = [judge_rule(scores, rule, arithmetic) for rule in rules]
    verdict = Verdict.overall(result.verdict for result, _ in judged)
    ranked = sorted(judged, key=lambda pair: _DECIDING_FIRST.index(pair[0].verdict))
    reasons = [why for result, why in ranked if result.verdict is not Verdict.PASS or verdict is Verdict.PASS]
    return Judgement(
        verdict=verdict, reasons=list(dict.fromkeys(reasons)), metrics=[result for result, _ in judged]
    )


class ThresholdV1(ScoreEngine[PolicyV1]):
    name = "builtin-threshold-v1"
    schema_version = "GatePolicyV1"
    policy_type = PolicyV1

    def judge(self, scores: ScoreTable, policy: PolicyV1) -> Judgement:
        return _judge(scores, [Rule(**dict(rule)) for rule in policy.rules], FLOATING)


class ThresholdV2(ScoreEngine[PolicyV2]):
    name = "builtin-threshold-v2"
    schema_version = "GatePolicyV2"
    policy_type = PolicyV2

    def judge(self, scores: ScoreTable, policy: PolicyV2) -> Judgement:
        return _judge(scores, policy.rules, EXACT)


PROVIDES = [ThresholdV1(), ThresholdV2()]
