"""The score gate: file and policy in, a judgement and all that decided it out."""

from gatescope.base.evidence import Evidence
from gatescope.base.judgement import Judgement
from gatescope.base.messages import Problem
from gatescope.base.phrases.scores import Scores
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.decision import Decision
from gatescope.plugin_host.registry import blaming, installed
from gatescope.scores.policy import read_policy
from gatescope.scores.reading import read_scores


def judge_scores(
    input: Evidence, policy: Evidence, format: str | None, baseline: Evidence | None = None
) -> Decision:
    """`format` is the input's. A baseline may be another export, so its format is always recognised."""
    engine, rules = read_policy(policy)
    reader, table = read_scores(input, format)
    files, readers, doubts = {"input": input, "policy": policy}, [reader], list(table.doubts)
    earlier = None
    if baseline:
        files["baseline"] = baseline
        try:
            earlier_reader, earlier = read_scores(baseline, None, preferred=reader.name)
            readers.append(earlier_reader)
            doubts += [Scores.BASELINE_UNREADABLE(cause=doubt) for doubt in earlier.doubts]
        except Problem as problem:
            doubts.append(Scores.BASELINE_UNREADABLE(cause=problem.message))
    with blaming(engine):
        answer = engine.judge(table, rules) if earlier is None else engine.compare(table, earlier, rules)
        judgement = Judgement.model_validate(answer)
    if not table and judgement.verdict is Verdict.PASS:
        doubts.append(Scores.EMPTY_DATA())
    notes = [*judgement.notes, *table.notes]
    if baseline and baseline.sha256 == input.sha256:
        notes.insert(0, Scores.BASELINE_IS_INPUT())
    return Decision(
        kind="scores",
        judgement=judgement.doubted(doubts).model_copy(update={"notes": notes}),
        files=files,
        extracts={"scores": table.to_json()},
        judges=[installed().identity(judge) for judge in (*dict.fromkeys(readers), engine)],
    )
