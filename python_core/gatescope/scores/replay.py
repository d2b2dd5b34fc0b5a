"""The replay gate: one engine, and the user's own gate script if there is one. PASS needs both."""

from dataclasses import replace

from gatescope.base.evidence import Evidence
from gatescope.base.judgement import Judgement
from gatescope.base.messages import Problem
from gatescope.base.phrases.replay import Script
from gatescope.plugin_host.decision import Decision
from gatescope.plugin_host.registry import blaming, installed
from gatescope.scores.contracts import ReplayEngine
from gatescope.scores.script.installation import setup
from gatescope.scores.script.run import run_script

DEFAULT_ENGINE = "builtin-replay-v1"


def judge_replay(
    archive: Evidence,
    baseline: Evidence | None,
    faith: float,
    ctx: float,
    engine_name: str | None = None,
    with_script: bool = True,
) -> Decision:
    """Judge an archive with an engine and, unless told otherwise, with the user's own script too."""
    engines = {engine.name: engine for engine in installed().all(ReplayEngine)}
    if not (engine := engines.get(engine_name or DEFAULT_ENGINE)):
        raise Problem(
            Script.ENGINE_MISSING(name=engine_name or DEFAULT_ENGINE, names=", ".join(engines) or "-")
        )
    with blaming(engine):
        judgement = Judgement.model_validate(engine.replay(archive, baseline, faith, ctx))
    decision = Decision(
        kind="replay",
        judgement=judgement,
        files={"input": archive} | ({"baseline": baseline} if baseline else {}),
        extracts={},
        judges=[installed().identity(engine)],
        settings={"faith": faith, "ctx": ctx},
    )
    if not with_script or not (environment := setup()):
        return decision
    script = run_script(archive, baseline, faith, ctx)
    scripts = Judgement(verdict=script.verdict, reasons=[script.why], notes=script.notes)
    return replace(
        decision,
        judgement=Judgement.combined([judgement, scripts]),
        extracts=script.logs,
        programs=script.programs,
        environment=environment,
        versions=script.versions,
    )
