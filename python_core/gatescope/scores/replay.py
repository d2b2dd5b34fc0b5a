"""The replay gate: the built-in engine, and the user's own gate script if there is one. PASS needs both."""

from dataclasses import replace

from gatescope.base.evidence import Evidence
from gatescope.base.judgement import Judgement
from gatescope.base.messages import Problem
from gatescope.base.phrases.replay import Script
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.decision import Decision
from gatescope.plugin_host.registry import blaming, installed
from gatescope.scores.contracts import ReplayEngine
from gatescope.scores.script.installation import setup
from gatescope.scores.script.run import run_script


def judge_replay(
    archive: Evidence, baseline: Evidence | None, faith: float, ctx: float, with_script: bool = True
) -> Decision:
    engines = installed().all(ReplayEngine)
    if not engines:
        raise Problem(Script.ENGINE_MISSING())
    judgements = []
    for engine in engines:
        with blaming(engine):
            judgements.append(Judgement.model_validate(engine.replay(archive, baseline, faith, ctx)))
    decision = Decision(
        kind="replay",
        judgement=_together(judgements),
        files={"input": archive} | ({"baseline": baseline} if baseline else {}),
        extracts={},
        judges=[installed().identity(engine) for engine in engines],
        settings={"faith": faith, "ctx": ctx},
    )
    if not with_script or not (environment := setup()):
        return decision
    script = run_script(archive, baseline, faith, ctx)
    judgements.append(Judgement(verdict=script.verdict, reasons=[script.why], notes=script.notes))
    return replace(
        decision,
        judgement=_together(judgements),
        extracts=script.logs,
        programs=script.programs,
        environment=environment,
        versions=script.versions,
    )


def _together(judgements: list[Judgement]) -> Judgement:
    verdict = Verdict.overall(judgement.verdict for judgement in judgements)
    deciding = [judgement for judgement in judgements if judgement.verdict is verdict]
    open_too = [j for j in judgements if j.verdict is Verdict.REVIEW and verdict is Verdict.FAIL]
    return Judgement(
        verdict=verdict,
        reasons=[reason for judgement in deciding + open_too for reason in judgement.reasons],
        metrics=[metric for judgement in judgements for metric in judgement.metrics],
        notes=[note for judgement in judgements for note in judgement.notes],
        trace=judgements[0].trace,
    )
