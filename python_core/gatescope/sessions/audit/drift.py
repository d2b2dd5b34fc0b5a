"""Whether an audit still describes its session. A log that merely grew changes nothing."""

from collections.abc import Iterator
from pathlib import Path

from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.rules import Audits
from gatescope.plugin_host.decision import BoundSession
from gatescope.sessions.audit.final_state import FinalState
from gatescope.sessions.audit.gate import model_of
from gatescope.sessions.ingest.update import current_store
from gatescope.sessions.queries.faults import damage
from gatescope.sessions.store.database import Database
from gatescope.sessions.workspace.source import ModelSource

Drift = tuple[Message, str, str, str | None]
"""What changed, its subject, and that subject before and after."""


def drifts(bound: BoundSession) -> list[Drift]:
    try:
        with current_store() as db:
            return list(_drifts(db, bound))
    except Problem as problem:
        return [(problem.message, "session", bound.work, None)]


def _drifts(db: Database, bound: BoundSession) -> Iterator[Drift]:
    query = "SELECT * FROM sessions WHERE source = ? AND id = ?"
    if (session := db.execute(query, (bound.source, bound.id)).fetchone()) is None:
        raise Problem(Audits.SESSION_GONE(session=bound.id))
    model = model_of(db, session)
    if model.digest != bound.model and bound.model_origin == "named":
        model = ModelSource.read(Path(bound.model_path), "named")
    if model.digest != bound.model:
        yield Audits.MODEL_CHANGED(), "model", bound.model, model.digest
        return
    now = FinalState(db, session, model)
    lapses = now.blocking + len(damage(db, session["key"]))
    if now.work != bound.work:
        yield Audits.CODE_CHANGED(session=bound.id), "session", bound.work, now.work
    elif lapses != bound.lapses or now.lapsed_after(bound.seq):
        yield Audits.FINDING_ADDED(session=bound.id), "session", str(bound.lapses), str(lapses)
