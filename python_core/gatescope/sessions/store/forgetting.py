"""Removes a session for good."""

from gatescope.sessions.store.database import Database
from gatescope.sessions.store.fork_totals import count_up, family_of


def forget(db: Database, session: int) -> None:
    """Only its ids and file names stay, so that its log is not read again."""
    relatives = family_of(db, session)
    db.execute(
        """INSERT OR IGNORE INTO forgotten
           SELECT source, id FROM threads WHERE session = ?1 UNION SELECT source, id FROM sessions WHERE key = ?1""",
        (session,),
    )
    its_files = "thread IN (SELECT key FROM threads WHERE session = ?)"
    db.execute(f"DELETE FROM faults WHERE path IN (SELECT path FROM files WHERE {its_files})", (session,))
    db.execute(
        f"""UPDATE files SET thread = NULL, cursor = NULL, source = NULL, unfinished = 0, rewritten = 0,
                skipped = 'forgotten' WHERE {its_files}""",
        (session,),
    )
    db.execute("DELETE FROM sessions WHERE key = ?", (session,))
    db.executemany("UPDATE sessions SET counted = 0 WHERE key = ?", [(key,) for key in relatives])
    count_up(db)
    db.commit()
    db.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")  # freed pages would still hold its text
