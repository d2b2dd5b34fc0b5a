"""The logs on disk of a session's relatives, which DSH no longer holds in memory."""

import glob
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gatescope.sessions.logs.contracts import LogReader
from gatescope.sessions.logs.lines import lines_in, record_in
from gatescope.sessions.logs.scope import subagents_of, thread_of

Record = dict[str, Any]


class StoredLogs:
    """Finds a session's relatives in DSH's folder of logs."""

    def __init__(self, reader: LogReader, folder: Path | None) -> None:
        self._reader, self._folder = reader, folder

    def ancestors(self, parent: str | None) -> list[str]:
        """The sessions that a fork descends from, nearest first."""
        found: list[str] = []
        while parent and parent not in found:
            found.append(parent)
            path = next(self._files(glob.escape(Path(parent).name)), None)
            parent = thread_of(self._reader, path).copied_from if path else None
        return found

    def subagents(self, session_id: str, inherited: set[str]) -> Iterator[tuple[Record, Iterator[Record]]]:
        """The header and records of each subagent of the session, or of the history that it inherited."""
        threads = {path: thread_of(self._reader, path) for path in self._files("*")}
        for thread in threads.values():
            if thread.id in inherited:
                thread.parent = session_id
        for path in subagents_of(session_id, threads):
            records = filter(None, map(record_in, lines_in(path)))
            yield next(records), records

    def _files(self, session_pattern: str) -> Iterator[Path]:
        paths = self._folder.glob(f"*/{session_pattern}/session*.jsonl*") if self._folder else ()
        return (path for path in paths if not self._reader.superseded(path))
