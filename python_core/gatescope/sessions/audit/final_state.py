"""Folds over a stored session as if it ended here, on a claim of completion."""

import hashlib
from sqlite3 import Row

from gatescope.base.verdict import Verdict
from gatescope.sessions.acceptance.scope import AcceptanceScope
from gatescope.sessions.audit.decision import rule_results
from gatescope.sessions.events.types import Action, Change, Event, Reply, Run
from gatescope.sessions.rules.findings import Finding
from gatescope.sessions.rules.judge import Judge
from gatescope.sessions.rules.rulebook import rulebook
from gatescope.sessions.store.database import Database
from gatescope.sessions.store.events import StoredSession
from gatescope.sessions.workspace.source import ModelSource


class FinalState:
    """What an audit of a session would find now. A new audit and the check of an old one both use it."""

    def __init__(self, db: Database, session: Row, model: ModelSource) -> None:
        self.book = rulebook(model)
        self._judge = judge = Judge(self.book, session["cwd"], None, session["branch"], session["remote"])
        self._work, self._actions = hashlib.sha256(), set[int]()
        self.acceptances = AcceptanceScope(session["id"], judge.workspace)
        judge.watch = self._note
        self._history = StoredSession(db, session["key"]).history().findings(judge)
        self.turn, self.seq = judge.timeline.turn, judge.timeline.seq
        self.open_findings = judge.audit(self._history)
        self.severities = {rule.id: rule.severity for rule in self.book.rules}

    def _note(self, event: Event) -> None:
        self.acceptances.note(event)
        if isinstance(event, Action | Reply):
            self._actions.add(event.seq)
        changes_code = type(event) is Change and self._judge.workspace.changes_code(event)
        if changes_code or (type(event) is Run and event.writes != "no" and not event.late):
            self._work.update(f"{event.id}\0".encode())

    @property
    def work(self) -> str:
        """A digest of the calls that changed code, or may have."""
        return self._work.hexdigest()

    @property
    def blocking(self) -> int:
        """How many findings would keep the audit from passing."""
        return sum(result.blocks for result in rule_results(self.open_findings, self.book, self.acceptances))

    @property
    def lapses(self) -> list[Finding]:
        """All that were no PASS, also those that later work put right."""
        return [f for f in (*self._history, *self.open_findings) if f.verdict is not Verdict.PASS]

    @property
    def last_lapse(self) -> int:
        """The place of the last thing that the agent did and a rule objects to. Idling does not count."""
        return max(
            (cite.seq for f in self.lapses for cite in f.evidence if cite.seq in self._actions), default=0
        )
