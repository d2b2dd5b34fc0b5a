"""Counts sessions without judging them, which is all that tokens, cost and totals need, and indexes their text."""

from collections.abc import Iterable, Iterator

from gatescope.sessions.events.index import Index
from gatescope.sessions.events.timeline import Timeline
from gatescope.sessions.ingest.progress import Committer, Progress
from gatescope.sessions.ingest.workers import Workers
from gatescope.sessions.store.database import Database
from gatescope.sessions.store.events import StoredSession
from gatescope.sessions.store.findings import add_index, clear_index
from gatescope.sessions.store.history import SessionHistory
from gatescope.sessions.store.passages import unsearchable, write_passages

EVENTS_A_BATCH = 10_000
STREAMED_ABOVE = 2 * 2**20
"""Packed bytes. A worker returns all of a session's rows at once, so a larger one is folded in this process."""
_PACKED_BYTES_A_SECOND = 40 * 2**20


def index_sessions(db: Database, workers: Workers, progress: Progress) -> None:
    """Write the index rows of each session that no judging has written them for."""
    rows = db.execute(
        """SELECT key FROM sessions s WHERE indexed != revision
           AND NOT EXISTS (SELECT 1 FROM judgings j WHERE j.session = s.key AND j.revision = s.revision)"""
    )
    due, committer = {key: StoredSession(db, key) for (key,) in rows.fetchall()}, Committer(db)
    for done, (session, batches) in enumerate(_run(due, workers), 1):
        clear_index(db, session)
        for index in batches:
            add_index(db, session, index)
        db.execute("UPDATE sessions SET indexed = revision, counted = 0 WHERE key = ?", (session,))
        progress("counting", done, len(due))
        committer.now_and_then()


def _run(due: dict[int, StoredSession], workers: Workers) -> Iterator[tuple[int, Iterable[Index]]]:
    small = [key for key, stored in due.items() if stored.size() <= STREAMED_ABOVE]
    if len(small) > 1 and workers.worth_it(sum(due[key].size() for key in small) / _PACKED_BYTES_A_SECOND):
        results = workers.map(_batches, (due[key].history(load=True) for key in small))
        yield from zip(small, (batches for _, batches in results), strict=True)
        due = {key: stored for key, stored in due.items() if stored.size() > STREAMED_ABOVE}
    for key, stored in due.items():
        yield key, _batches(stored.history())


def index_text(db: Database, progress: Progress) -> None:
    """Make the sessions searchable. This waits for the first search, so that ingest stays fast."""
    due, committer = unsearchable(db), Committer(db)
    for done, session in enumerate(due, 1):
        write_passages(db, session)
        progress("counting", done, len(due))
        committer.now_and_then()


def _batches(history: SessionHistory) -> Iterator[Index]:
    timeline, index = Timeline(), Index()
    for count, event in enumerate(history.events(timeline), 1):
        timeline.feed(event)
        if event.seq:
            index.note(event, timeline)
        if count % EVENTS_A_BATCH == 0:
            yield index
            index = Index()
    yield index
