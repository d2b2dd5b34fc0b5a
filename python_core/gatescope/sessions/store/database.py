"""Opening the store, in its current format, and taking turns to write to it."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from gatescope.base.cancellation import checkpoint
from gatescope.base.folders import writable_state
from gatescope.base.messages import Problem, announce
from gatescope.base.phrases.logs import Store
from gatescope.sessions.events.codec import zstd
from gatescope.sessions.store.format1 import mended

Database = sqlite3.Connection

MIGRATIONS = ["schema.sql", "format2.sql"]
"""The script at position N takes a store from format N to N + 1. Released ones are never edited."""
MOST_SECONDS_WAITED = 300
_SECONDS_IN_SILENCE = 2
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


def store_path() -> Path:
    return writable_state() / "sessions.sqlite3"


@contextmanager
def opened() -> Iterator[Database]:
    """The store. What was not committed on leaving is rolled back, and its faults become Problems."""
    path = store_path()
    if not path.exists():
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    try:
        with closing(sqlite3.connect(path, timeout=30)) as db:
            db.row_factory = sqlite3.Row
            if _format(db) < len(MIGRATIONS):
                _migrate(db)
            db.executescript(
                "PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32000"
            )
            yield db
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").startswith(_DAMAGE):
            raise Problem(Store.STORE_DAMAGED(path=path)) from error
        raise Problem(Store.STORE_UNUSABLE(path=path, cause=error)) from error
    except (zstd.ZstdError, msgspec.DecodeError) as error:
        raise Problem(Store.STORE_DAMAGED(path=path)) from error


@contextmanager
def scratch_store() -> Iterator[Database]:
    """An empty store in memory, for logs that are to be read and not kept."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.row_factory = sqlite3.Row
        for number in range(len(MIGRATIONS)):
            _step(db, number)
        yield db


def _format(db: Database) -> int:
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    if found > len(MIGRATIONS):
        raise Problem(Store.STORE_TOO_NEW(path=store_path(), found=found, known=len(MIGRATIONS)))
    return found


def _migrate(db: Database) -> None:
    with sole_writer():
        db.execute("PRAGMA journal_mode = WAL")
        for number in range(_format(db), len(MIGRATIONS)):
            _step(db, number)


def _step(db: Database, number: int) -> None:
    script = Path(__file__).with_name(MIGRATIONS[number]).read_text(encoding="utf-8")
    db.create_function("mended", 1, mended)
    db.executescript(f"BEGIN; {script}; PRAGMA user_version = {number + 1}; COMMIT")


@contextmanager
def sole_writer() -> Iterator[None]:
    """Wait for any other writer. SQLite's own lock serves: it is portable, and ends with its process."""
    holder, began, has_told = writable_state() / "writer-pid.lock", time.monotonic(), False
    with closing(sqlite3.connect(writable_state() / "writer.lock", timeout=0, isolation_level=None)) as lock:
        while not _try_to_take(lock):
            checkpoint()
            if (waited := time.monotonic() - began) > MOST_SECONDS_WAITED:
                raise Problem(Store.STORE_BUSY(pid=_pid_in(holder), seconds=MOST_SECONDS_WAITED))
            if waited > _SECONDS_IN_SILENCE and not has_told:
                announce(Store.WAITING(pid=_pid_in(holder)))
                has_told = True
            time.sleep(0.02)
        with suppress(OSError):  # it only makes the notice more helpful
            holder.write_text(str(os.getpid()))
        yield


def _try_to_take(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def _pid_in(holder: Path) -> str:
    with suppress(OSError, ValueError):
        return str(int(holder.read_text()))
    return "?"


def setting(db: Database, name: str) -> Any:
    """A value that the store keeps about itself, or None."""
    row = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return row[0] if row else None


def set_setting(db: Database, name: str, value: object) -> None:
    db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))
