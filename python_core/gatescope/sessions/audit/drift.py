"""Whether an audit still describes its session. A log that merely grew changes nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.commits import Accepting
from gatescope.base.phrases.rules import Audits
from gatescope.plugin_host.decision import BoundSession
from gatescope.sessions.acceptance.records import digest_of
from gatescope.sessions.audit.final_state import FinalState
from gatescope.sessions.audit.gate import model_of
from gatescope.sessions.ingest.current import Need, current_store
from gatescope.sessions.queries.faults import damage
from gatescope.sessions.workspace.source import ModelSource

Drift = tuple[Message, str, str, str | None]
"""What changed, its subject, and that subject before and after."""


@dataclass(frozen=True)
class _Present:
    """What a session has come to, under the model that applies to it now."""

    model: str
    work: str
    lapses: int
    last_lapse: int


class DriftFinder:
    """Reads and judges a session once, however many audits of it are compared."""

    def __init__(self) -> None:
        self._examined: dict[tuple[str, ...], _Present | Problem] = {}

    def drifts(self, bound: BoundSession) -> Iterator[Drift]:
        """How the session, its model or its acceptances differ from those that were audited."""
        now = self._present(bound)
        if isinstance(now, Problem):
            yield now.message, "session", bound.work, None
        elif now.model != bound.model:
            yield Audits.MODEL_CHANGED(), "model", bound.model, now.model
        elif now.work != bound.work:
            yield Audits.CODE_CHANGED(session=bound.id), "session", bound.work, now.work
        elif (accepted := digest_of(bound.id)) != bound.acceptances:
            yield (
                Accepting.ACCEPTANCE_CHANGED(session=bound.id),
                "acceptances",
                bound.acceptances,
                accepted or None,
            )
        elif now.lapses != bound.lapses or now.last_lapse > bound.seq:
            yield Audits.FINDING_ADDED(session=bound.id), "session", str(bound.lapses), str(now.lapses)

    def _present(self, bound: BoundSession) -> _Present | Problem:
        key = bound.source, bound.id, bound.model
        if key not in self._examined:
            try:
                self._examined[key] = _examine(bound)
            except Problem as problem:
                self._examined[key] = problem
        return self._examined[key]


def _examine(bound: BoundSession) -> _Present:
    with current_store(need=Need(bound.id)) as db:
        query = "SELECT * FROM sessions WHERE source = ? AND id = ?"
        if (session := db.execute(query, (bound.source, bound.id)).fetchone()) is None:
            raise Problem(Audits.SESSION_GONE(session=bound.id))
        model = model_of(db, session)
        if model.digest != bound.model and bound.model_origin == "named":
            model = ModelSource.read(Path(bound.model_path), "named")
        if model.digest != bound.model:
            return _Present(model.digest, "", 0, 0)  # nothing else is compared, so nothing is judged
        now = FinalState(db, session, model)
        lapses = now.blocking + len(damage(db, session["key"]))
        return _Present(model.digest, now.work, lapses, now.last_lapse)
