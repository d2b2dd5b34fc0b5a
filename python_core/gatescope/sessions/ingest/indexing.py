"""Counts sessions without judging them, which is all that tokens, cost and totals need."""

from collections.abc import Iterator

from gatescope.sessions.events.index import Index
from gatescope.sessions.events.timeline import Timeline
from gatescope.sessions.ingest.progress import Committer, Progress
from gatescope.sessions.store.database import Database
from gatescope.sessions.store.events import StoredSession
from gatescope.sessions.store.findings import add_index, clear_index
from gatescope.sessions.store.history import History

EVENTS_A_BATCH = 10_000


def index_sessions(db: Database, progress: Progress) -> None:
    """Write the index rows of each session that no judging has written them for."""
    due = db.execute(
        """SELECT key FROM sessions s WHERE indexed != revision
           AND NOT EXISTS (SELECT 1 FROM judgings j WHERE j.session = s.key AND j.revision = s.revision)"""
    ).fetchall()
    committer = Committer(db)
    for done, (session,) in enumerate(due, 1):
        clear_index(db, session)
        for index in _batches(StoredSession(db, session).history()):
            add_index(db, session, index)
        db.execute("UPDATE sessions SET indexed = revision, counted = 0 WHERE key = ?", (session,))
        progress("counting", done, len(due))
        committer.now_and_then()


def _batches(history: History) -> Iterator[Index]:
    timeline, index = Timeline(), Index()
    for count, event in enumerate(history.events(timeline), 1):
        timeline.feed(event)
        if event.seq:
            index.note(event, timeline)
        if count % EVENTS_A_BATCH == 0:
            yield index
            index = Index()
    yield index
