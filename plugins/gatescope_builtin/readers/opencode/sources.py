"""The database and an export, as the same records."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec import Raw, Struct
from msgspec.json import Decoder, decode, encode

from gatescope.api import LogSource, Rewritten, digest

from .records import Times

Cursor = list[float]
"""How many messages are settled, and when the last of these was created."""

# Only a session's last messages are still written to, so only their parts are looked at.
_REVISIONS = """
    SELECT id, time_updated || ' ' || (SELECT count(*) FROM message WHERE session_id = s.id) || ' ' || (
        SELECT total(m.time_updated) || ' ' || total(p.time_updated) || ' ' || total(length(p.data))
        FROM message m LEFT JOIN part p ON p.message_id = m.id
        WHERE m.id IN (SELECT id FROM message WHERE session_id = s.id ORDER BY time_created DESC LIMIT 4))
    FROM session s ORDER BY time_created"""


class _ListedMessage(NamedTuple):
    created: float
    load: Callable[[], bytes]


class _Brief(Struct):
    role: str = ""
    time: Times | None = None


class _Heading(Struct):
    info: _Brief


_HEADING = Decoder(_Heading)


def _brief(record: bytes | Raw) -> _Brief:
    with suppress(ValueError):  # the parser counts the fault
        return _HEADING.decode(record).info
    return _Brief()


def _records(
    session: bytes, messages: list[_ListedMessage], revert: bytes, cursor: Cursor | None
) -> Iterator[tuple[bytes, Cursor]]:
    """The last response and what follows it may still change, so they come again each time."""
    cursor = cursor or [0, 0]
    settled = int(cursor[0])
    if settled and (settled > len(messages) or messages[settled - 1].created != cursor[1]):
        raise Rewritten  # /undo removes messages
    yield b'{"session": %b}' % session, cursor
    for at in range(settled, len(messages)):
        record = messages[at].load()
        if at and _brief(record).role == "assistant":
            cursor = [at, messages[at - 1].created]
        yield record, cursor
    if revert:
        yield b'{"revert": %b}' % revert, cursor


class SessionTables(LogSource):
    """The sessions in `opencode.db`."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._db = database
        self._has_newer_table = database.execute(
            "SELECT 1 FROM sqlite_master WHERE name = 'session_message'"
        ).fetchone()

    def revisions(self) -> Mapping[str, str]:
        return dict(self._db.execute(_REVISIONS))

    def records(self, name: str, cursor: Cursor | None) -> Iterator[tuple[bytes, Cursor]]:
        found = self._db.execute("SELECT * FROM session WHERE id = ?", (name,))
        row = dict(zip((column[0] for column in found.description), found.fetchone(), strict=True))
        query = "SELECT time_created, id FROM message WHERE session_id = ? ORDER BY time_created, id"
        messages = [
            _ListedMessage(time, partial(self._message, key))
            for time, key in self._db.execute(query, (name,))
        ]
        session = {key: row.get(key) for key in ("id", "directory", "title", "version")}
        session["parentID"] = row.get("parent_id")
        if self._has_newer_table and not messages:
            query = "SELECT 1 FROM session_message WHERE session_id = ? AND type IN ('user', 'assistant')"
            session["newer_tables"] = bool(self._db.execute(query, (name,)).fetchone())
        return _records(encode(session), messages, (row.get("revert") or "").encode(), cursor)

    def _message(self, key: str) -> bytes:
        (info,) = self._db.execute("SELECT CAST(data AS BLOB) FROM message WHERE id = ?", (key,)).fetchone()
        parts = self._db.execute(
            "SELECT CAST(data AS BLOB) FROM part WHERE message_id = ? ORDER BY id", (key,)
        )
        return b'{"info": %b, "parts": [%b]}' % (info, b",".join(part for (part,) in parts))


class SessionExport(LogSource):
    """The one session that `opencode export` wrote."""

    def __init__(self, members: Mapping[str, Raw]) -> None:
        self._session, self._messages = bytes(members["info"]), decode(members["messages"], type=list[Raw])

    def revisions(self) -> Mapping[str, str]:
        last = b"".join([self._session, *map(bytes, self._messages[-4:])]).decode(errors="replace")
        return {str(json.loads(self._session).get("id")): f"{len(self._messages)} {digest(last)}"}

    def records(self, name: str, cursor: Cursor | None) -> Iterator[tuple[bytes, Cursor]]:
        messages = [
            _ListedMessage((_brief(raw).time or Times()).created, partial(bytes, raw))
            for raw in self._messages
        ]
        revert = json.loads(self._session).get("revert")
        return _records(self._session, messages, encode(revert) if revert else b"", cursor)
