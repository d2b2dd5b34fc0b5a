"""Which engines decide an audit, and their joint judgement."""

from collections.abc import Sequence
from dataclasses import replace

from gatescope.base.judgement import Judgement, RuleResult
from gatescope.base.messages import Problem
from gatescope.base.phrases.rules import Audits
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.registry import blaming, installed
from gatescope.sessions.audit.contracts import SessionEngine
from gatescope.sessions.rules.rulebook import rulebook
from gatescope.sessions.workspace.source import ModelSource


def engines_of(model: ModelSource) -> list[str]:
    """The model's own, and that of each model in its floor, so that a session cannot swap its judge."""
    sources = replace(model, floor=()), *model.floor
    return list(dict.fromkeys(rulebook(source).model.engine for source in sources))


def engine_named(name: str) -> SessionEngine:
    """Raises a Problem that lists the installed session engines, unless one has this name."""
    engines = {engine.name: engine for engine in installed().all(SessionEngine)}
    if name not in engines:
        raise Problem(Audits.ENGINE_UNKNOWN(name=name, names=", ".join(engines)))
    return engines[name]


def gravest(engines: list[SessionEngine], results: Sequence[RuleResult], damage: Sequence[str]) -> Judgement:
    """Ask every engine, and keep the gravest answer. A crash, or a PASS on a damaged log, is REVIEW."""
    judgements = [_judgement(engine, results, damage) for engine in engines]
    verdict = Verdict.overall(judgement.verdict for judgement in judgements)
    return next(judgement for judgement in judgements if judgement.verdict is verdict)


def _judgement(engine: SessionEngine, results: Sequence[RuleResult], damage: Sequence[str]) -> Judgement:
    try:
        with blaming(engine):
            judgement = Judgement.model_validate(engine.judge([*results], [*damage]))
    except Problem as problem:  # it must not hide another engine's FAIL
        return Judgement(verdict=Verdict.REVIEW, reasons=[problem.message])
    if damage and judgement.verdict is Verdict.PASS:
        return Judgement(verdict=Verdict.REVIEW, reasons=[Audits.PASS_ON_DAMAGE(what=", ".join(damage))])
    return judgement
