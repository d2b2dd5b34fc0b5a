"""Writes down what was read. Stored events are only ever added to, whatever becomes of their file."""

import os
from collections import Counter
from sqlite3 import Row

from gatescope.base.checkout import remote_at, remote_name
from gatescope.sessions.events.codec import encode, unpack
from gatescope.sessions.events.types import Logged, Request
from gatescope.sessions.logs.batches import Job, ReadBatch, Skipped, SourceRead
from gatescope.sessions.logs.contracts import Thread
from gatescope.sessions.logs.parsing import Chunk
from gatescope.sessions.store.database import Database


class _Known:
    """The events that a thread has, to tell them from new ones when its file is read again."""

    def __init__(self, db: Database, thread: int) -> None:
        self._marks, self._outputs = Counter[int](), dict[str, int]()
        for (data,) in db.execute("SELECT events FROM chunks WHERE thread = ?", (thread,)):
            for event in unpack(data):
                if type(event) is Request and event.id:
                    self._outputs[event.id] = max(event.output, self._outputs.get(event.id, 0))
                else:
                    self._marks[hash(encode(event))] += 1

    def news(self, chunk: Chunk) -> Chunk | None:
        news = [event for event in unpack(chunk.events) if self._is_new(event)]
        return Chunk.of(news) if news else None

    def _is_new(self, event: Logged) -> bool:
        if type(event) is Request and event.id:
            return event.output > self._outputs.get(event.id, -1)
        mark = hash(encode(event))
        self._marks[mark] -= 1
        return self._marks[mark] < 0


def _container(job: Job) -> bytes | None:
    return os.fsencode(job.container) or None


class Recorder:
    """Takes the stretches of one file after another. Each is stored together with the cursor behind it."""

    def __init__(self, db: Database, readers: str) -> None:
        self._db, self._readers = db, readers
        self._known: _Known | None = None
        """While a file that may overlap a stored thread is read: the events that the thread has."""
        self._path, self._start, self._in_part = b"", "on", False

    def finish_source(self, done: SourceRead) -> None:
        """Note a document or database as read. One that was read only in part is tried again."""
        size, mtime = done.job.stamp
        self._db.execute(
            "INSERT OR REPLACE INTO files (path, size, mtime, readers, source) VALUES (?, ?, ?, ?, ?)",
            (os.fsencode(done.job.path), size if done.is_whole else -1, mtime, self._readers, done.source),
        )

    def skip(self, skipped: Skipped) -> None:
        """Note why a file gave nothing, so that it is not read again until it changes."""
        if skipped.why == "unreadable":  # it is tried again, and until then its record may be behind
            query = "UPDATE files SET size = -1, unfinished = 1 WHERE path = ?"
            self._db.execute(query, (os.fsencode(skipped.job.path),))
            return
        self._db.execute(
            """INSERT INTO files (path, size, mtime, readers, skipped) VALUES (?1, ?2, ?3, ?4, ?5)
               ON CONFLICT DO UPDATE SET size = ?2, mtime = ?3, readers = ?4, skipped = ?5,
                                         rewritten = rewritten OR thread IS NOT NULL""",
            (os.fsencode(skipped.job.path), *skipped.job.stamp, self._readers, skipped.why),
        )

    def add(self, stretch: ReadBatch) -> None:
        """Store a batch's new events, and its cursor."""
        path = os.fsencode(stretch.job.path)
        if path != self._path:
            self._path, self._start, self._known, self._in_part = path, stretch.start, None, False
        if stretch.thread.id and self._is_forgotten(stretch.source, stretch.thread):
            return self.skip_forgotten(stretch)
        thread = self._thread(stretch) if stretch.thread.id else None
        added = self._extend(thread, stretch) if thread else False
        rewritten = self._start == "rewritten" or (self._start == "again" and added)
        size, mtime = stretch.job.stamp
        self._db.execute(
            """INSERT INTO files (path, size, mtime, source, readers, thread, cursor, unfinished, rewritten, container)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
               ON CONFLICT DO UPDATE SET size = ?2, mtime = ?3, source = ?4, readers = ?5, cursor = ?7,
                   thread = coalesce(?6, thread), skipped = NULL, unfinished = ?8, rewritten = rewritten OR ?9""",
            (
                *(path, size if stretch.last else -1, mtime, stretch.source, self._readers),
                *(thread and thread["key"], stretch.cursor, stretch.unfinished, rewritten),
                _container(stretch.job),
            ),
        )
        return self._count_faults(stretch)

    def skip_forgotten(self, stretch: ReadBatch) -> None:
        """Keep a forgotten session's log from being stored again."""
        self._db.execute("INSERT OR IGNORE INTO forgotten VALUES (?, ?)", (stretch.source, stretch.thread.id))
        self._db.execute(
            """INSERT OR REPLACE INTO files (path, size, mtime, readers, container, skipped)
               VALUES (?, ?, ?, ?, ?, 'forgotten')""",
            (self._path, *stretch.job.stamp, self._readers, _container(stretch.job)),
        )

    def _is_forgotten(self, source: str, thread: Thread) -> bool:
        query = "SELECT 1 FROM forgotten WHERE source = ? AND id IN (?, ?)"
        return bool(self._db.execute(query, (source, thread.id, thread.parent)).fetchone())

    def _count_faults(self, stretch: ReadBatch) -> None:
        if stretch.start == "upgraded":
            self._db.execute("DELETE FROM faults WHERE path = ?", (self._path,))
        elif stretch.start not in ("on", "new"):
            self._db.execute("UPDATE faults SET this_reading = 0 WHERE path = ?", (self._path,))
        self._db.executemany(
            """INSERT INTO faults VALUES (?1, ?2, ?3, ?4, ?5, ?5)
               ON CONFLICT DO UPDATE SET this_reading = this_reading + ?5, count = max(count, this_reading + ?5)""",
            [(self._path, *fault, count) for fault, count in stretch.faults.items()],
        )

    def _thread(self, stretch: ReadBatch) -> Row:
        db, source, thread = self._db, stretch.source, stretch.thread
        query = "SELECT * FROM threads WHERE source = ? AND id = ?"
        row: Row | None = db.execute(query, (source, thread.id)).fetchone()
        if row is None:
            parent = db.execute(query, (source, thread.parent)).fetchone()
            session = parent["session"] if parent else self._session(source, thread.parent or thread.id)
            db.execute(
                "INSERT INTO threads (session, source, id, window, writer) VALUES (?, ?, ?, ?, ?)",
                (session, source, thread.id, thread.agent, self._path),
            )
            if thread.parent:
                self._adopt(source, thread.id, session)
            row = db.execute(query, (source, thread.id)).fetchone()
            assert row is not None
        if thread.parent:
            db.execute("UPDATE sessions SET cwd = ? WHERE key = ? AND cwd = ''", (thread.cwd, row["session"]))
        else:
            db.execute(
                """UPDATE sessions SET cwd = iif(?1 = '' OR (?6 AND cwd != ''), cwd, ?1), version = ?3,
                       title = iif(?2 = '', title, ?2), copied_from = iif(?4 = '', copied_from, ?4)
                   WHERE key = ?5""",
                (
                    thread.cwd,
                    thread.title,
                    thread.version,
                    thread.copied_from,
                    row["session"],
                    row["part"] is not None,
                ),
            )
            db.execute(
                """UPDATE sessions SET branch = iif(?1 = '', branch, ?1),
                       remote = iif(?2 != '', ?2, iif(remote = '', ?3, remote)) WHERE key = ?4""",
                (thread.branch, remote_name(thread.remote), remote_at(thread.cwd), row["session"]),
            )
        return row

    def _session(self, source: str, session_id: str) -> int:
        query = """INSERT INTO sessions (source, id) VALUES (?, ?)
                   ON CONFLICT DO UPDATE SET counted = 0 RETURNING key"""
        return int(self._db.execute(query, (source, session_id)).fetchone()[0])

    def _adopt(self, source: str, thread_id: str, session: int) -> None:
        """Children that came before this thread stood in a session under its id."""
        query = "SELECT key FROM sessions WHERE source = ? AND id = ? AND key != ?"
        if stand_in := self._db.execute(query, (source, thread_id, session)).fetchone():
            self._db.execute("UPDATE threads SET session = ? WHERE session = ?", (session, stand_in[0]))
            self._db.execute("DELETE FROM sessions WHERE key = ?", (stand_in[0],))
            self._refold(session)

    def _extend(self, thread: Row, stretch: ReadBatch) -> bool:
        db, key, part, chunk = self._db, thread["key"], thread["part"], stretch.chunk
        is_writer = thread["writer"] == self._path
        if stretch.start == "upgraded" and is_writer and not thread["pieced"]:
            # The file still holds all that is stored, and a newer reader understands it better.
            db.execute("DELETE FROM chunks WHERE thread = ?", (key,))
            self._refold(thread["session"])
            part = None
        elif self._known is None and part is not None and not (is_writer and stretch.start == "on"):
            self._known = _Known(db, key)
        if self._known is not None:
            chunk = self._known.news(chunk) if chunk else None
            if chunk and not self._in_part:
                part, self._in_part = chunk.started or part, True
                self._refold(thread["session"])
        if chunk:
            part = chunk.started if part is None else part
            row = key, part, chunk.started, chunk.ended, chunk.clues, chunk.events
            db.execute("INSERT INTO chunks VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
            db.execute(
                "UPDATE sessions SET revision = revision + 1, touched = max(touched, ?) WHERE key = ?",
                (stretch.job.stamp[1] / 1e9, thread["session"]),
            )
        # A comparison that is cut short names no writer, so that the next run takes it up again.
        writer = self._path if self._known is None or stretch.last else None
        pieced = self._known is not None and (self._in_part or not is_writer or self._start == "rewritten")
        db.execute(
            "UPDATE threads SET part = ?, writer = ?, pieced = pieced OR ? WHERE key = ?",
            (part, writer, pieced, key),
        )
        return chunk is not None

    def _refold(self, session: int) -> None:
        self._db.execute("UPDATE judgings SET last_chunk = 0, revision = -1 WHERE session = ?", (session,))
        self._db.execute("UPDATE sessions SET indexed = -1 WHERE key = ?", (session,))
