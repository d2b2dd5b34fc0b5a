"""The steps from a fresh install to rules that have something to say, each with its fix."""

import time
from collections.abc import Iterator, Sequence
from sqlite3 import Row
from typing import Literal

from gatescope.authoring.model_file import ModelFile
from gatescope.authoring.sessions import AMONG, keys
from gatescope.authoring.settings import Settings
from gatescope.base.messages import Message
from gatescope.base.phrases.authoring import Steps
from gatescope.base.validation import Model
from gatescope.sessions.queries.selection import JUDGED, Selection
from gatescope.sessions.store.database import Database

_DAY = 86_400
_DAYS_BEFORE_EXPIRY_WARNING = 23


class SetupStep(Model):
    """One step of the setup, with a fix if it is not done."""

    name: Literal["sessions", "mcp", "model", "applies", "rules", "opportunity"]
    state: Literal["ok", "failed", "skipped"]
    detail: Message
    fix: Message | None = None


class Readiness(Model):
    """Whether a repo's own rules are at work yet. It is ready unless a step failed."""

    ready: bool
    steps: list[SetupStep]
    sessions: int
    """The stored sessions that are judged by this model."""
    idle_rules: list[str]
    """Enabled, but without an opportunity in any of them."""
    disabled_rules: list[str]


def readiness(db: Database, model: ModelFile, settings: Settings, sessions: Sequence[Row]) -> Readiness:
    """Check each step against the store. `sessions` are those of the model's workspace."""
    values = Selection().values | keys(sessions) | {"digest": model.source.digest}
    by_it = f"j.session {AMONG} AND j.model = (SELECT key FROM models WHERE digest = :digest)"
    query = f"SELECT count(*) FROM judgings j WHERE j.install = :install AND {by_it}"
    judged = db.execute(query, values).fetchone()[0] if model.exists else 0
    with_findings = {
        rule for (rule,) in db.execute(f"SELECT DISTINCT rule FROM {JUDGED} WHERE {by_it}", values)
    }
    running = {rule.id for rule in model.book.rules if rule.enabled and rule.params is not None}
    own = [entry.id for entry in model.book.model.rules if entry.id in running]
    steps = [_sessions(db, sessions), _mcp(settings), *_model_steps(model, judged, own, with_findings)]
    return Readiness(
        ready=all(step.state != "failed" for step in steps),
        steps=steps,
        sessions=judged,
        idle_rules=[rule.id for rule in model.book.rules if rule.id in running - with_findings]
        if judged
        else [],
        disabled_rules=[rule.id for rule in model.book.rules if not rule.enabled],
    )


def _sessions(db: Database, ours: Sequence[Row]) -> SetupStep:
    query = "SELECT count(*), min(iif(source = 'claude-code', nullif(ended, 0), NULL)) FROM sessions"
    total, oldest = db.execute(query).fetchone()
    if not total:
        return SetupStep(
            name="sessions", state="failed", detail=Steps.NO_SESSIONS(), fix=Steps.FIX_SESSIONS()
        )
    expiring = oldest and time.time() - oldest > _DAYS_BEFORE_EXPIRY_WARNING * _DAY
    detail = Steps.SESSIONS(total=total, ours=len(ours), note=Steps.LOGS_EXPIRE() if expiring else "")
    return SetupStep(name="sessions", state="ok", detail=detail)


def _mcp(settings: Settings) -> SetupStep:
    if agents := sorted({entry.agent for entry in settings.entries if entry.serves_gatescope}):
        return SetupStep(name="mcp", state="ok", detail=Steps.MCP_FOUND(agents=", ".join(agents)))
    return SetupStep(name="mcp", state="skipped", detail=Steps.NO_MCP(), fix=Steps.FIX_MCP())


def _model_steps(
    model: ModelFile, judged: int, own: list[str], with_findings: set[str]
) -> Iterator[SetupStep]:
    """Each depends on the ones before it, so after a failure the rest say nothing new."""
    if not model.exists:
        yield SetupStep(name="model", state="failed", detail=Steps.NO_MODEL(), fix=Steps.FIX_MODEL())
        return
    if problems := model.book.problems:
        yield SetupStep(
            name="model", state="failed", detail=problems[0], fix=Steps.FIX_PROBLEMS(path=model.source.path)
        )
    else:
        yield SetupStep(name="model", state="ok", detail=Steps.MODEL_FOUND(path=model.source.path))
    if judged:
        yield SetupStep(name="applies", state="ok", detail=Steps.APPLIES(count=judged))
    else:
        fix = Steps.FIX_APPLIES(path=model.repo.root)
        yield SetupStep(name="applies", state="failed", detail=Steps.APPLIES_TO_NONE(), fix=fix)
    if not own:
        yield SetupStep(name="rules", state="failed", detail=Steps.NO_RULES(), fix=Steps.FIX_RULES())
        return
    yield SetupStep(
        name="rules", state="ok", detail=Steps.RULES(rules=len(own), roles=len(model.book.model.roles))
    )
    if active := with_findings.intersection(own):
        yield SetupStep(name="opportunity", state="ok", detail=Steps.HEARD(count=len(active)))
    elif judged:
        yield SetupStep(
            name="opportunity", state="failed", detail=Steps.NONE_HEARD(), fix=Steps.FIX_UNHEARD()
        )
