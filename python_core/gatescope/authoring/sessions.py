"""The stored sessions of a workspace."""

import json
from collections.abc import Sequence
from sqlite3 import Row

from gatescope.sessions.events.paths import within
from gatescope.sessions.store.database import Database

AMONG = "IN (SELECT value FROM json_each(:keys))"


def sessions_under(db: Database, roots: Sequence[str]) -> list[Row]:
    """Newest first. Letter case does not matter, as when a model is found for a session."""
    folders = [cwd for (cwd,) in db.execute("SELECT DISTINCT cwd FROM sessions")]
    ours = [cwd for cwd in folders if any(within(cwd.lower(), root.lower()) for root in roots)]
    query = f"SELECT * FROM sessions WHERE cwd {AMONG} ORDER BY ended DESC, key"
    return db.execute(query, {"keys": json.dumps(ours)}).fetchall()


def keys(sessions: Sequence[Row]) -> dict[str, str]:
    """The value that AMONG asks for."""
    return {"keys": json.dumps([session["key"] for session in sessions])}
