"""A Claude Code or Codex session, followed through the logs that it writes."""

import time
from collections import defaultdict
from pathlib import Path

from gatescope.base.messages import Message
from gatescope.sessions.events.codec import unpack
from gatescope.sessions.events.types import Logged, Result, Spawn
from gatescope.sessions.guard.live import Guard
from gatescope.sessions.guard.records import descendants, reader_named, thread_of
from gatescope.sessions.logs.contracts import LogReader, Thread
from gatescope.sessions.logs.discovery import LogFiles, Stamp
from gatescope.sessions.logs.reading import Job, Skipped, read_log

_LONGEST_LAG_SECONDS = 0.5


class LoggedSession:
    def __init__(self, session_id: str, path: Path | None, cwd: str) -> None:
        self._id, self._path, self._cwd = session_id, path, cwd
        self.awaited = ""
        """The call that went through last, until the log shows its result."""
        self._start_over()

    def _start_over(self) -> None:
        self._guard: Guard | None = None
        self._reader: LogReader | None = None
        self._thread = Thread()
        self._read: dict[Path, tuple[Stamp, bytes]] = {}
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
        """Claude Code writes its log a moment late, so a test that has just passed may not be in it yet."""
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
        earlier, cursor = self._read.get(path, ((-1, 0), None))
        if stamp == earlier:
            return True
        for part in read_log(Job(str(path), stamp, cursor, earlier[0])):
            if isinstance(part, Skipped):
                self.problem = None if part.why == "empty" else part.reason
                return cursor is None
            if cursor and part.start != "on":
                return False
            events = unpack(part.chunk.events) if part.chunk else []
            threads[part.thread.agent] += events
            self._has_spawned |= any(type(event) is Spawn for event in events)
            if any(type(event) is Result and event.id == self.awaited for event in events):
                self.awaited = ""
            self._read[path] = stamp, part.cursor
            if path == self._path:
                self._reader, self._thread = reader_named(part.source), part.thread
        return True

    def _subagents(self, path: Path) -> list[Path]:
        if not (self._reader and self._has_spawned):
            return []
        survey = LogFiles()
        survey.add(self._reader.companions(path))
        if survey.files:
            return sorted(map(Path, survey.files))
        for other in path.parent.glob(f"*{path.suffix}"):  # Codex, and Claude Code before 2.1
            if not self._neighbours.get(other, Thread()).id:
                self._neighbours[other] = thread_of(self._reader, other)
        return descendants(self._thread.id, self._neighbours)
