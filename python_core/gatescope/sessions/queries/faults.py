"""What could not be read in the logs."""

from gatescope.base.messages import Message
from gatescope.base.phrases.reports import Gaps
from gatescope.base.validation import Model
from gatescope.sessions.store.database import Database
from gatescope.sessions.store.events import StoredSession


class Fault(Model):
    """One kind of record that a reader could not use, with how often and in which versions it came."""

    source: str
    kind: str
    """bad_line, wrong_type, unknown_record or invariant."""
    name: str
    count: int
    versions: list[str]

    def told(self) -> Message:
        return Gaps[self.kind.upper()](count=self.count)


def faults(db: Database, session: int | None = None) -> list[Fault]:
    """Those of one session's logs or, with None, of all logs."""
    rows = db.execute(
        """SELECT source, kind, name, sum(count), group_concat(DISTINCT nullif(version, ''))
           FROM faults JOIN files USING (path)
           WHERE ?1 IS NULL OR thread IN (SELECT key FROM threads WHERE session = ?1) GROUP BY 1, 2, 3""",
        (session,),
    )
    return [
        Fault(
            source=source,
            kind=kind,
            name=name,
            count=count,
            versions=sorted(filter(None, (versions or "").split(","))),
        )
        for source, kind, name, count, versions in rows
    ]


def damage(db: Database, session: int) -> list[Message]:
    """The ways in which a session's record may be incomplete."""
    absent = StoredSession(db, session).absent_subagents()
    return unread_parts(db, session) + ([Gaps.NO_SUBAGENT_LOG(count=absent)] if absent else [])


def unread_parts(db: Database, session: int) -> list[Message]:
    """What is wrong with the logs that the session has. An unknown type of record is no such fault."""
    found = [fault.told() for fault in faults(db, session) if fault.kind != "unknown_record"]
    row = db.execute(
        """SELECT max(f.rewritten) rewritten,
                  max(f.unfinished OR c.unfinished OR c.skipped IN ('empty', 'unrecognised')) unfinished
           FROM files f LEFT JOIN files c ON c.path = f.container
           WHERE f.thread IN (SELECT key FROM threads WHERE session = ?)""",
        (session,),
    ).fetchone()
    return found + [Gaps[flag.upper()]() for flag in ("rewritten", "unfinished") if row[flag]]
