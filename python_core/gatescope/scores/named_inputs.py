"""One gate over several files: each named input under its own rules, and one verdict from them all."""

from collections.abc import Mapping
from dataclasses import replace

from gatescope.base.evidence import Evidence
from gatescope.base.judgement import Judgement
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.scores import Inputs, Scores
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.decision import Decision, role_of
from gatescope.scores.gate import judge_input
from gatescope.scores.policy import InputPolicy, about, read_policy

Found = Mapping[str, Evidence | Message]
"""By role, a file or why there is none."""


def judge_named_inputs(policy: Evidence, found: Found) -> Decision:
    """Judge each input under its own section of the policy, and combine the verdicts."""
    parts = {name: _judged(name, section, found) for name, section in read_policy(policy).items()}
    judgements = [_named(name, part.judgement) for name, part in parts.items()]
    return Decision(
        kind="scores",
        judgement=Judgement.combined(judgements),
        files={"policy": policy} | {role: file for role, file in found.items() if isinstance(file, Evidence)},
        extracts={
            role_of(role, name): data for name, part in parts.items() for role, data in part.extracts.items()
        },
        judges=list(dict.fromkeys(judge for part in parts.values() for judge in part.judges)),
    )


def _judged(name: str, section: InputPolicy, found: Found) -> Decision:
    """One input's fault is a REVIEW of its own, so that it hides no other's FAIL."""
    scores, baseline = (
        found.get(role_of("input", name), Inputs.NOT_GIVEN()),
        found.get(role_of("baseline", name)),
    )
    if isinstance(scores, Message):
        return _unjudged(Inputs.INPUT_ABSENT(cause=scores))
    try:
        decision = judge_input(scores, section, baseline if isinstance(baseline, Evidence) else None)
    except Problem as problem:
        return _unjudged(problem.message)
    if not isinstance(baseline, Message):
        return decision
    # Whether this input can do without a baseline is for its rules to say.
    notes = [Scores.BASELINE_UNREADABLE(cause=baseline), *decision.judgement.notes]
    return replace(decision, judgement=decision.judgement.model_copy(update={"notes": notes}))


def _unjudged(reason: Message) -> Decision:
    return Decision("scores", Judgement(verdict=Verdict.REVIEW, reasons=[reason]), {}, {}, [])


def _named(name: str, judgement: Judgement) -> Judgement:
    return Judgement(
        verdict=judgement.verdict,
        reasons=[about(name, reason) for reason in judgement.reasons],
        metrics=[metric.model_copy(update={"input": name}) for metric in judgement.metrics],
        notes=[about(name, note) for note in judgement.notes],
    )
