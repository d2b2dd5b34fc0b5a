from decimal import Decimal
from statistics import mean, stdev

from pydantic import Field

from gatescope.api import (
    Judgement,
    Message,
    Model,
    Name,
    Number,
    Phrases,
    Score,
    ScoreEngine,
    ScoreTable,
    Verdict,
)


class Say(Phrases):
    VARIATION = "{name} varies by {found}; the limit is {limit}.", "{name} 的波动为 {found}，上限为 {limit}。"
    TOO_FEW = (
        "{name} needs {count} rows or more, each with a positive score.",
        "{name} 需要至少 {count} 行，且每行都有正的分数。",
    )


class Policy(Model):
    schema_version: str
    metric: Name
    max_variation: Number = Field(ge=0)
    min_rows: int = Field(5, ge=2)


class Steadiness(ScoreEngine[Policy]):
    """For each system, the standard deviation of a metric is at most a share of its mean."""

    name = "steadiness"
    schema_version = "SteadinessPolicyV1"
    policy_type = Policy

    def judge(self, scores: ScoreTable, policy: Policy) -> Judgement:
        column = scores.column(policy.metric)
        results = [
            _judge_one(" ".join([policy.metric, *labels]), [column[row] for row in rows], policy)
            for labels, rows in scores.groups(scores.systems, range(len(scores))).items()
        ]
        verdict = Verdict.overall(verdict for verdict, _ in results)
        return Judgement(verdict=verdict, reasons=[reason for each, reason in results if each is verdict])


def _judge_one(name: str, scores: list[Score], policy: Policy) -> tuple[Verdict, Message]:
    numbers = [score for score in scores if isinstance(score, Decimal) and score > 0]
    if len(numbers) < max(len(scores), policy.min_rows):
        return Verdict.REVIEW, Say.TOO_FEW(name=name, count=policy.min_rows)
    found = stdev(numbers) / mean(numbers)
    reason = Say.VARIATION(name=name, found=f"{found:.2%}", limit=f"{policy.max_variation:.2%}")
    return Verdict.PASS if found <= policy.max_variation else Verdict.FAIL, reason
