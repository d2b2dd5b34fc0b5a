"""The score gate: file and policy in, a judgement and all that decided it out."""

from gatescope.catalog.scores import Scores
from gatescope.evidence import Evidence
from gatescope.judgement import Judgement
from gatescope.receipts.receipt import Decision
from gatescope.registry import blaming, installed
from gatescope.scores.policy import read_policy
from gatescope.scores.reading import read_scores
from gatescope.verdict import Verdict


def judge_scores(input: Evidence, policy: Evidence, format: str | None) -> Decision:
    engine, rules = read_policy(policy)
    reader, table = read_scores(input, format)
    with blaming(engine):
        judgement = Judgement.model_validate(engine.judge(table, rules))
    if not table and judgement.verdict is Verdict.PASS:
        judgement = Judgement(verdict=Verdict.REVIEW, reasons=[Scores.EMPTY_DATA()])
    return Decision(
        kind="scores",
        judgement=judgement,
        files={"input": input, "policy": policy},
        extracts={"scores": table.to_json()},
        judges=[installed().identity(reader), installed().identity(engine)],
    )
