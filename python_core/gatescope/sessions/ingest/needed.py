"""Which of the logs that have changed a question needs. The others are left for a later one."""

import os
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from gatescope.base.cancellation import checkpoint
from gatescope.base.confinement import Project
from gatescope.plugin_host.registry import installed
from gatescope.sessions.logs.batches import Job
from gatescope.sessions.logs.contracts import LogReader, Thread
from gatescope.sessions.logs.discovery import LogFiles
from gatescope.sessions.logs.recognition import reader_of_first_lines
from gatescope.sessions.logs.scope import Scope, thread_named_by, thread_of
from gatescope.sessions.store.database import Database


class ChangedLogs:
    """Tells whose each log is from the store, from its path or from its first records, whichever is cheapest."""

    def __init__(self, db: Database, log_files: LogFiles, jobs: list[Job]) -> None:
        self._jobs = jobs
        readers = {reader.name: reader for reader in installed().all(LogReader)}
        self._readers = {job.path: log_files.found_by.get(job.path) for job in jobs}
        self._stored: dict[object, Thread] = {}
        self._sources: dict[object, str] = {}
        rows = db.execute(
            """SELECT t.id, t.source, s.id session, cwd, copied_from, path
               FROM threads t JOIN sessions s ON s.key = t.session LEFT JOIN files f ON f.thread = t.key"""
        )
        for row in rows:
            key = os.fsdecode(row["path"] or row["id"])
            parent = row["session"] if row["session"] != row["id"] else ""
            self._stored[key] = Thread(
                id=row["id"], parent=parent, cwd=row["cwd"], copied_from=row["copied_from"]
            )
            self._sources[key] = row["source"]
            if key in self._readers:
                self._readers[key] = readers.get(row["source"])

    def of_session(self, prefix: str) -> list[Job]:
        """The logs of the session whose id starts like this, and of its relatives."""
        scope, threads, sources = Scope(prefix), dict(self._stored), dict(self._sources)
        for job in self._jobs:
            if (reader := self._readers[job.path]) and (named := thread_named_by(reader, Path(job.path))):
                threads[job.path, "now"], sources[job.path, "now"] = named, reader.name
        agents = {sources[key] for key in scope.pick(threads)}  # all of a session's logs are one agent's
        jobs = [
            job
            for job in self._jobs
            if not (agents and (r := self._readers[job.path]) and r.name not in agents)
        ]
        threads |= {(job.path, "now"): self._thread(job) for job in jobs if (job.path, "now") not in threads}
        needed = _picked(jobs, threads, scope)
        known = frozenset(threads[key].id for key in scope.pick(threads))
        for job in needed:
            job.scope = Scope(prefix, known)
        return needed

    def of_project(self, project: Project) -> list[Job]:
        """The logs of the project's sessions, and those whose folder cannot be told yet."""
        threads = self._stored | {(job.path, "now"): self._thread(job) for job in self._jobs}
        holds: Callable[[str], bool] = cache(project.holds)
        own = {thread.id for thread in threads.values() if not thread.cwd or holds(thread.cwd)}
        return _picked(self._jobs, threads, Scope(known=frozenset({*own, project.session_id or ""})))

    def _thread(self, job: Job) -> Thread:
        checkpoint()
        path = Path(job.path)
        if ".jsonl" not in path.name:  # only its reader can tell what a document or database holds
            return Thread()
        reader = self._readers[job.path] or reader_of_first_lines(job)
        return thread_of(reader, path) if reader else Thread()


def _picked(jobs: list[Job], threads: Mapping[object, Thread], scope: Scope) -> list[Job]:
    """Those that belong, or used to, and those of which that cannot be told without reading them."""
    keys = set(scope.pick(threads))
    return [job for job in jobs if {job.path, (job.path, "now")} & keys or not threads[job.path, "now"].id]


def beside(db: Database, sessions: list[int], jobs: list[Job]) -> list[Job]:
    """The logs in and below these sessions' folders, where the original of a fork or a resumed session lies."""
    query = """SELECT coalesce(container, path) FROM files f JOIN threads t ON t.key = f.thread
               WHERE session = ? AND window = ''"""
    paths = (os.fsdecode(path) for session in sessions for (path,) in db.execute(query, (session,)))
    folders = tuple({f"{Path(path).parent}{os.sep}" for path in paths})
    return [job for job in jobs if job.path.startswith(folders)]
