"""Logs that are not lines: one JSON document, or a SQLite database."""

import sqlite3
from abc import ABC, abstractmethod
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Raw
from msgspec.json import Decoder

from gatescope.base.messages import Problem
from gatescope.base.phrases.logs import Logs
from gatescope.sessions.logs import lenient

MAX_DOCUMENT_BYTES = 1024 * 2**20
_SQLITE = b"SQLite format 3\0"
_JOURNAL_MODE, _WAL = 18, 2
_MEMBERS = Decoder(dict[str, Raw])


class LogFile:
    """A file that may hold logs. Each view of it is made once, however many readers ask."""

    def __init__(self, path: Path) -> None:
        self.path = path
        """Where it is."""
        with path.open("rb") as file:
            self._head = file.read(256)

    @cached_property
    def members(self) -> Mapping[str, Raw]:
        """If the file is one JSON object, its members, not yet decoded. Otherwise empty."""
        if not self._head.removeprefix(BOM_UTF8).lstrip().startswith(b"{"):
            return {}
        with self.path.open("rb") as file:
            first = file.readline(MAX_DOCUMENT_BYTES).removeprefix(BOM_UTF8)
            if members := _members(first):  # a whole object, so any more makes it a file of lines
                return {} if any(map(bytes.strip, file)) else members
            if _members(second := file.readline(MAX_DOCUMENT_BYTES)) and second.startswith(b"{"):
                return {}
            if self.path.stat().st_size > MAX_DOCUMENT_BYTES:
                raise Problem(Logs.DOCUMENT_TOO_LARGE(path=self.path, limit=MAX_DOCUMENT_BYTES >> 20))
            return _members(first + second + file.read())

    @cached_property
    def tables(self) -> frozenset[str]:
        """If the file is a SQLite database, the names of its tables. Otherwise empty."""
        if not self._head.startswith(_SQLITE):
            return frozenset()
        return frozenset(name for (name,) in self.database.execute("SELECT name FROM sqlite_master"))

    @cached_property
    def database(self) -> sqlite3.Connection:
        """One snapshot of it, read-only. The core closes it."""
        # Even a reader of a WAL database creates files beside it. If there are none, nobody is writing.
        at_rest = self._head[_JOURNAL_MODE] == _WAL and not Path(f"{self.path}-wal").exists()
        address = f"{self.path.absolute().as_uri()}?{'immutable=1' if at_rest else 'mode=ro'}"
        # A plugin may run on a helper thread, so that it can be given up on.
        database = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
        database.text_factory = lambda data: data.decode(errors="replace")
        database.execute("BEGIN")
        return database

    def close(self) -> None:
        if "database" in vars(self):
            self.database.close()


def _members(data: bytes) -> dict[str, Raw]:
    try:
        return _MEMBERS.decode(data)
    except (ValueError, RecursionError):
        with suppress(ValueError, RecursionError):
            return lenient.decode(data, _MEMBERS)[0]
    return {}


class LogSource(ABC):
    """Gives the records of each thread in a file. They go to the reader's parser, as lines would."""

    @abstractmethod
    def revisions(self) -> Mapping[str, str]:
        """For each thread, a name that lasts, and any text that changes whenever the thread does."""

    @abstractmethod
    def records(self, name: str, cursor: Any) -> Iterator[tuple[bytes, Any]]:
        """A thread's records after `cursor`, which is None at first, each with the cursor to go on from.

        A cursor is yours to choose: a number, a text, or a list of these. To get a record again because it
        may still change, give it the cursor of the one before, and let the parser emit only what is new.
        """


class Rewritten(Exception):
    """Raise it before the first record if what lay before the cursor has changed or gone.

    The thread is read again from its start. Nothing stored is lost, but its audits are REVIEW.
    """
