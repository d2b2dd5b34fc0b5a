"""From a stored session to a judgement and all that decided it."""

from sqlite3 import Row

import msgspec

from gatescope.base.redaction import masked
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.decision import BoundSession, Decision
from gatescope.plugin_host.registry import installed
from gatescope.sessions.acceptance.records import digest_of
from gatescope.sessions.audit.decision import decide, rule_results
from gatescope.sessions.audit.engines import engine_named, engines_of
from gatescope.sessions.audit.final_state import FinalState
from gatescope.sessions.logs.contracts import LogReader
from gatescope.sessions.queries.faults import damage
from gatescope.sessions.queries.verdicts import rulebook_of
from gatescope.sessions.store.database import Database
from gatescope.sessions.workspace.pins import with_floor
from gatescope.sessions.workspace.source import ModelSource


def model_of(db: Database, session: Row) -> ModelSource:
    """The model that last judged a session, held to all that were pinned while it ran."""
    return with_floor(session["id"], rulebook_of(db, session["key"]).source)


def judge_session(db: Database, session: Row, model: ModelSource, engine: str | None = None) -> Decision:
    """`engine` stands in for the one that the model selects."""
    engines = [engine_named(name) for name in ([engine] if engine else engines_of(model))]
    registry, seen = installed(), FinalState(db, session, model)
    damaged = damage(db, session["key"])
    judgement = decide(
        engines,
        rule_results(seen.open_findings, seen.book, seen.acceptances),
        damaged,
        seen.acceptances.refusals(),
    )
    readers = [
        registry.identity(reader) for reader in registry.all(LogReader) if reader.name == session["source"]
    ]
    kept = [
        f for f in seen.open_findings if f.verdict is not Verdict.PASS or seen.severities[f.rule] == "fail"
    ]
    findings = msgspec.json.encode({"schema_version": "GatescopeFindingsV1", "findings": masked(kept)})
    extracts = {"findings": findings, "model": model.text.encode()}
    extracts |= {"floor": msgspec.json.encode(model.floor)} if model.floor else {}
    return Decision(
        kind="session",
        judgement=judgement,
        files={},
        extracts={role: data for role, data in extracts.items() if data},
        judges=[*readers, *seen.book.judges, *map(registry.identity, engines)],
        session=BoundSession(
            source=session["source"],
            id=session["id"],
            turn=seen.turn,
            seq=seen.seq,
            work=seen.work,
            lapses=seen.blocking + len(damaged),
            model=model.digest,
            model_origin=model.origin,
            model_path=model.path,
            acceptances=digest_of(session["id"]),
        ),
    )
