"""A DSH session whose events the bridge sends as they happen."""

import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gatescope.base.messages import Problem
from gatescope.base.phrases.guard import Guarding
from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import AnyAction, Logged, Spawn
from gatescope.sessions.guard.live import Guard
from gatescope.sessions.guard.records import actions_of, reader_named
from gatescope.sessions.logs.hooks import PendingCall
from gatescope.sessions.logs.lines import lines_in, record_in
from gatescope.sessions.logs.parsing import Parsing
from gatescope.sessions.logs.scope import subagents_of, thread_of

Record = dict[str, Any]


class Stream:
    def __init__(self, session_id: str, cwd: str, logs: Path | None) -> None:
        self._id, self._logs, self._reader = session_id, logs, reader_named("dsh")
        self._cwd = resolve(cwd)
        self._start_over()

    def _start_over(self) -> None:
        self._guard = Guard(self._id, self._cwd)
        self._parsers: dict[str, Parsing] = {}
        self._reached: dict[str, int] = {}
        self._unjudged: dict[str, list[Logged]] = defaultdict(list)
        self._is_new = True

    def take(self, header: Record, records: Iterable[Record], after: int = -1) -> None:
        """One thread's records after the `seq` that was sent last. Those that come twice count once."""
        thread = header["id"]
        if thread == self._id and self._guard.is_outdated:
            self._start_over()  # the bridge is then asked for the whole history
        reached = self._reached.get(thread, -1)
        if after > reached:
            raise Problem(Guarding.EVENTS_MISSED())
        if (parser := self._parsers.get(thread)) is None:
            parser = self._parsers[thread] = Parsing(
                self._reader, self._reader.parser(Path(thread, "session.jsonl"))
            )
            parser.feed(json.dumps(header | {"type": "session"}).encode())
        fresh = [record for record in records if record.get("seq", -1) > reached]
        self._reached[thread] = fresh[-1]["seq"] if fresh else reached
        for record in fresh:
            parser.feed(json.dumps(record).encode())
        self._unjudged[parser.thread.agent] += parser.events()

    def guard(self, *, after_a_gap: bool = False) -> Guard:
        """Brought up to date. A long history comes in parts, which can only be woven once all are here."""
        has_spawned = any(type(event) is Spawn for events in self._unjudged.values() for event in events)
        if self._logs and has_spawned and (after_a_gap or self._is_new):
            self._take_earlier_subagents(self._logs)
        self._guard.follow(self._unjudged)
        self._unjudged, self._is_new = defaultdict(list), False
        return self._guard

    def actions(self, thread: str, tool: str, arguments: object) -> list[AnyAction]:
        parser = self._parsers[thread].parser
        return actions_of(self._reader, PendingCall(tool, arguments, parser.cwd), parser.thread.agent)

    def _take_earlier_subagents(self, logs: Path) -> None:
        """Those that ended while nobody followed the session are no longer in DSH's memory."""
        files = [path for path in logs.glob("*/*/session*.jsonl*") if not self._reader.superseded(path)]
        for path in subagents_of(self._id, {path: thread_of(self._reader, path) for path in files}):
            records = filter(None, map(record_in, lines_in(path)))
            self.take(next(records), records)
