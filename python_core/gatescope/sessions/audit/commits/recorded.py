"""A session's record, whether the store has it or only a checkpoint does."""

from dataclasses import dataclass, replace
from pathlib import Path
from sqlite3 import Row
from tempfile import TemporaryDirectory
from typing import Self

from gatescope.base.evidence import MIB
from gatescope.base.folders import writable_state
from gatescope.base.git import Git
from gatescope.base.messages import Message
from gatescope.sessions.audit.commits.checkpoints import CheckpointLog
from gatescope.sessions.ingest.progress import silent
from gatescope.sessions.ingest.reading import read_logs
from gatescope.sessions.ingest.workers import Workers
from gatescope.sessions.logs.discovery import LogFiles
from gatescope.sessions.queries.faults import unread_parts
from gatescope.sessions.rules.judge import Judge
from gatescope.sessions.rules.rulebook import Rulebook
from gatescope.sessions.store.database import Database, scratch_store
from gatescope.sessions.store.events import StoredSession
from gatescope.sessions.store.history import SessionHistory

MAX_LOG_BYTES = 1024 * MIB


@dataclass(frozen=True, eq=False)
class RecordedSession:
    """A session's events, and the gaps in its log."""

    id: str
    source: str
    cwd: str
    branch: str
    remote: str
    ended: float
    history: SessionHistory
    damage: list[Message]

    @classmethod
    def stored(cls, db: Database, row: Row) -> Self:
        """Load a session from the store whole, since it is folded more than once."""
        key, place = row["key"], (row["cwd"], row["branch"], row["remote"])
        query = "SELECT max(ended) FROM chunks WHERE thread IN (SELECT key FROM threads WHERE session = ?)"
        ended, history = db.execute(query, (key,)).fetchone()[0], StoredSession(db, key).history(load=True)
        return cls(row["id"], row["source"], *place, ended or 0, history, unread_parts(db, key))

    @classmethod
    def from_checkpoint(cls, git: Git, log: CheckpointLog) -> Self | None:
        """None if no reader knows the log. It stays out of the user's store, since anyone may have written it."""
        if not 0 < log.size <= MAX_LOG_BYTES:
            return None
        with TemporaryDirectory(dir=writable_state("drafts")) as folder, scratch_store() as db:
            path, files = Path(folder, "session.jsonl"), LogFiles()
            with path.open("ab", buffering=0) as file:
                for part in log.parts:
                    git.read("cat-file", "blob", part, to=file)
                    file.write(b"\n")
            files.add_named(path)
            read_logs(db, files, Workers(), silent, force=False)
            row = db.execute("SELECT * FROM sessions ORDER BY key").fetchone()
            # Entire's own redaction may have taken the id out of the log.
            return replace(cls.stored(db, row), id=log.session_id) if row else None

    def judge(self, book: Rulebook, saved: bytes | None = None) -> Judge:
        return Judge(book, self.cwd, saved, self.branch, self.remote)
