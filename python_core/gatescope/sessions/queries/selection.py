"""Which sessions a question is about."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from sqlite3 import Row
from typing import Any

from gatescope.base.messages import Problem, printable
from gatescope.base.phrases.logs import Store
from gatescope.sessions.rules.rulebook import install_id
from gatescope.sessions.store.database import Database
from gatescope.sessions.store.events import sessions_named

JUDGED = "judgings j JOIN verdicts v ON v.judging = j.key AND v.turn != j.open_turn AND j.install = :install"
"""The verdicts of this install, less those of a turn that is still running."""


@dataclass(frozen=True)
class Selection:
    source: str | None = None
    project: str | None = None
    """Part of the session's folder."""
    since: date | None = None
    until: date | None = None
    """Both days count, in local time."""
    session: int | None = None
    text: str | None = None
    """Part of the session's id, title or prompts."""
    rule: str | None = None
    verdict: str | None = None

    def where(self, when: str | None = None) -> str:
        """A condition on `sessions s`. `when` is the column that the dates bound, if not the session's span."""
        found = "AND v.rule = :rule" * bool(self.rule) + " AND v.verdict = :verdict" * bool(self.verdict)
        conditions = [
            (self.source, "s.source = :source"),
            (self.project, "instr(lower(s.cwd), lower(:project))"),
            (self.since, f"{when or 's.ended'} >= :since"),
            (self.until, f"{when or 's.started'} < :until"),
            (self.session, "s.key = :session"),
            (
                self.text,
                """(instr(lower(s.id || ' ' || s.title), lower(:text)) OR EXISTS (
                    SELECT 1 FROM turns WHERE session = s.key AND instr(lower(prompt), lower(:text))))""",
            ),
            (found, f"EXISTS (SELECT 1 FROM {JUDGED} WHERE j.session = s.key {found})"),
        ]
        return " AND ".join(["1", *(condition for given, condition in conditions if given)])

    @property
    def values(self) -> dict[str, Any]:
        since, until = (day and datetime.combine(day, time()).timestamp() for day in (self.since, self.until))
        end = until and until + timedelta(days=1).total_seconds()
        texts = {name: printable(value) for name, value in vars(self).items() if isinstance(value, str)}
        return {**vars(self), **texts, "since": since, "until": end, "install": install_id()}


def find_session(db: Database, prefix: str) -> Row:
    """The session with this id, or a unique start of it. A subagent's id finds its session."""
    prefix = printable(prefix).strip()
    rows = sessions_named(db, prefix)
    if not rows or not prefix:
        raise Problem(Store.SESSION_NOT_FOUND(session=prefix))
    if len(rows) > 1 and rows[0]["id"] != prefix:
        raise Problem(Store.SESSION_AMBIGUOUS(session=prefix, names=", ".join(row["id"] for row in rows)))
    return rows[0]
