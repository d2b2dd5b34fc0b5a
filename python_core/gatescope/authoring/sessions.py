"""The stored sessions of a workspace."""

import json
from collections.abc import Sequence
from pathlib import Path
from sqlite3 import Row

from gatescope.base.checkout import Checkout
from gatescope.sessions.events.paths import relative, resolve, within
from gatescope.sessions.queries.projects import INNER_WORKTREE
from gatescope.sessions.store.database import Database
from gatescope.sessions.workspace.checkouts import top_of

AMONG = "IN (SELECT value FROM json_each(:keys))"


def sessions_under(db: Database, roots: Sequence[str]) -> list[Row]:
    """Those in these folders, in whichever checkout. Newest first."""
    places = db.execute("SELECT DISTINCT cwd, remote FROM sessions").fetchall()
    ours = {(cwd, remote) for cwd, remote in places if any(counterpart(root, cwd, remote) for root in roots)}
    query = f"SELECT * FROM sessions WHERE cwd {AMONG} ORDER BY ended DESC, key"
    rows = db.execute(query, {"keys": json.dumps([cwd for cwd, _ in ours])})
    return [row for row in rows if (row["cwd"], row["remote"]) in ours]


def counterpart(root: str, cwd: str, remote: str) -> str | None:
    """The folder that stands for `root` in a session's own checkout. None if the session worked elsewhere.

    Letter case does not matter, as when a model is found for a session.
    """
    home, inner = Checkout.around(Path(root)), INNER_WORKTREE.match(cwd)
    is_below = within(cwd.lower(), root.lower())
    if home and home.holds(cwd, remote):
        top = inner[0] if inner else top_of(cwd, home)
        if within(cwd, there := resolve(relative(root, resolve(str(home.root))), top)):
            return there
    return cwd[: len(root)] if is_below else None


def keys(sessions: Sequence[Row]) -> dict[str, str]:
    """The value that AMONG asks for."""
    return {"keys": json.dumps([session["key"] for session in sessions])}
