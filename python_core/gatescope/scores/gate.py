"""The score gate: file and policy in, a judgement and all that decided it out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from gatescope.base.evidence import Evidence
from gatescope.base.judgement import Judgement
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.scores import Scores
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.decision import Decision
from gatescope.plugin_host.registry import blaming, installed
from gatescope.scores.contracts import ScoreEngine
from gatescope.scores.policy import UNNAMED, InputPolicy, read_policy
from gatescope.scores.reading import read_scores
from gatescope.scores.table import ScoreTable


def judge_scores(
    input: Evidence, policy: Evidence, format: str | None, baseline: Evidence | None = None
) -> Decision:
    """`format` is the input's. A baseline may be another export, so its format is always recognised."""
    section = replace(read_policy(policy)[UNNAMED], format=format)
    decision = judge_input(input, section, baseline)
    return replace(decision, files={"input": input, "policy": policy} | decision.files)


def judge_input(input: Evidence, section: InputPolicy, baseline: Evidence | None) -> Decision:
    """One file under its part of a policy."""
    engine, rules = section.engine, section.rules
    reader, table = read_scores(input, section.format)
    files, readers, doubts = {"input": input}, [reader], list(table.doubts)
    earlier = None
    if baseline:
        files["baseline"] = baseline
        try:
            earlier_reader, earlier = read_scores(baseline, None, preferred=reader.name)
            readers.append(earlier_reader)
            doubts += [Scores.BASELINE_UNREADABLE(cause=doubt) for doubt in earlier.doubts]
        except Problem as problem:
            doubts.append(Scores.BASELINE_UNREADABLE(cause=problem.message))
    judgement = _on_every_reading(engine, rules, table, earlier)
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


def _on_every_reading(
    engine: ScoreEngine[Any], rules: BaseModel, table: ScoreTable, earlier: ScoreTable | None
) -> Judgement:
    """Where a file can be read in two ways, a PASS must hold in both, and a FAIL must not pass in the other."""

    def judge(now: ScoreTable, before: ScoreTable | None) -> Judgement:
        with blaming(engine):
            answer = engine.judge(now, rules) if before is None else engine.compare(now, before, rules)
            return Judgement.model_validate(answer)

    judgement = judge(table, earlier)
    for why, now, before in _other_readings(table, earlier):
        verdicts = {judgement.verdict, judge(now, before).verdict}
        if Verdict.PASS in verdicts and len(verdicts) > 1:
            reasons = judgement.reasons if judgement.verdict is not Verdict.PASS else []
            return judgement.model_copy(update={"verdict": Verdict.REVIEW, "reasons": [why, *reasons]})
    return judgement


def _other_readings(
    table: ScoreTable, earlier: ScoreTable | None
) -> Iterator[tuple[Message, ScoreTable, ScoreTable | None]]:
    """Where both files are unclear in the same way, both are read the other way together."""
    in_baseline = {each.why.code: each for each in earlier.ambiguities} if earlier is not None else {}
    for each in table.ambiguities:
        alike = in_baseline.pop(each.why.code, None)
        yield each.why, each.other, alike.other if alike else earlier
    for each in in_baseline.values():
        yield Scores.IN_BASELINE(cause=each.why), table, each.other
