"""A session that calls the hook, followed through the logs that its agent writes."""

import time
from collections import defaultdict
from copy import deepcopy
from pathlib import Path

from gatescope.base.messages import Message
from gatescope.sessions.events.codec import unpack
from gatescope.sessions.events.types import Logged, Result, Spawn
from gatescope.sessions.guard.live import Guard
from gatescope.sessions.guard.records import reader_named
from gatescope.sessions.logs.batches import Job, ReadBatch, Skipped
from gatescope.sessions.logs.contracts import LogReader, Thread
from gatescope.sessions.logs.discovery import LogFiles
from gatescope.sessions.logs.reading import read_log
from gatescope.sessions.logs.scope import Scope, subagents_of, thread_of

_LONGEST_LAG_SECONDS = 0.5


class LoggedSession:
    """Keeps a guard up with a session's logs between the calls of its hook."""

    def __init__(self, session_id: str, path: Path | None, cwd: str) -> None:
        self._id, self._path, self._cwd = session_id, path, cwd
        self.awaited = ""
        """The call that went through last, until the log shows its result."""
        self._start_over()

    def _start_over(self) -> None:
        self._guard: Guard | None = None
        self._reader: LogReader | None = None
        self._thread = Thread()
        self._jobs: dict[Path, Job] = {}
        self._neighbours: dict[Path, Thread] = {}
        self._has_spawned = False
        self.problem: Message | None = None
        """Why a log could not be read."""

    def guard(self) -> Guard:
        """Brought up to date, at the cost of the new bytes only."""
        if self._guard and self._guard.is_outdated:
            self._start_over()
        threads: dict[str, list[Logged]] = defaultdict(list)
        if self._path and not (
            self._read_on(self._path, threads)
            and all(self._read_on(path, threads) for path in self._subagents(self._path))
        ):
            self._start_over()
            return self.guard()
        try:
            self._guard = self._guard or Guard(self._id, self._thread.cwd or self._cwd)
            self._guard.follow(threads)
        except Exception:
            self._start_over()  # or what was just read would never be judged
            raise
        return self._guard

    def settled_guard(self) -> Guard:
        """An agent may write its log a moment late, so a test that has just passed may not be in it yet."""
        guard, deadline = self.guard(), time.monotonic() + _LONGEST_LAG_SECONDS
        while self.awaited and self._reader and time.monotonic() < deadline:
            time.sleep(0.02)
            guard = self.guard()
        self.awaited = ""
        return guard

    def _read_on(self, path: Path, threads: dict[str, list[Logged]]) -> bool:
        """False if the file is no longer the one that was read so far."""
        if not path.is_file():
            return True  # an agent creates its log after the first hooks have run
        found = path.stat()
        stamp = found.st_size, found.st_mtime_ns
        job = self._jobs.setdefault(path, Job(str(path), (-1, 0), scope=Scope(known=frozenset([self._id]))))
        if job.cursor and stamp == job.stamp:
            return True
        job.stored_size, job.stamp, is_new = job.stamp[0], stamp, not (job.cursor or job.cursors)
        for part in read_log(deepcopy(job)):
            if isinstance(part, Skipped):
                self.problem = None if part.why == "empty" else part.reason
                return is_new
            if isinstance(part, ReadBatch):
                if part.start not in ("on", "new"):
                    return False
                self._take(job, part, threads)
        return True

    def _take(self, job: Job, part: ReadBatch, threads: dict[str, list[Logged]]) -> None:
        if part.job.container:
            job.cursors[part.job.path.removeprefix(f"{job.path}/")] = part.cursor
            if not part.thread.parent and part.thread.id != self._id:
                return  # the session that this one was copied from
            job.scope = Scope(known=frozenset([part.thread.id, *(job.scope.known if job.scope else ())]))
        else:
            job.cursor = part.cursor
        events = unpack(part.chunk.events) if part.chunk else []
        threads[part.thread.agent] += events
        self._has_spawned |= not part.job.container and any(type(event) is Spawn for event in events)
        if any(type(event) is Result and event.id == self.awaited for event in events):
            self.awaited = ""
        if Path(job.path) == self._path and not (part.job.container and part.thread.parent):
            self._reader, self._thread = reader_named(part.source), part.thread

    def _subagents(self, path: Path) -> list[Path]:
        if not (self._reader and self._has_spawned):
            return []
        companions = LogFiles()
        companions.add(self._reader.companions(path), self._reader)
        if companions.files:
            return sorted(map(Path, companions.files))
        for other in path.parent.glob(f"*{path.suffix}"):  # Codex, and Claude Code before 2.1
            if not self._neighbours.get(other, Thread()).id:
                self._neighbours[other] = thread_of(self._reader, other)
        return subagents_of(self._thread.id, self._neighbours)
