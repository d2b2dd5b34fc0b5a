"""Writes down what a fold over a session yielded: its index rows, its verdicts and its state."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from gatescope.base.verdict import Verdict
from gatescope.sessions.events.codec import encode
from gatescope.sessions.events.index import Index
from gatescope.sessions.rules.findings import Finding
from gatescope.sessions.store.database import Database
from gatescope.sessions.workspace.source import ModelSource

_INSTALLS_KEPT = 4


class FindingsBatch(Struct):
    """Only the last batch of a fold has a `state`."""

    index: Index
    verdicts: list[tuple[Any, ...]]
    state: bytes | None = None
    open_turn: int = 0


def verdict_rows(
    findings: Iterable[Finding], severities: Mapping[str, str], *, provisional: bool
) -> list[tuple[Any, ...]]:
    """A row for each finding, except that a rule's passes in one turn share a row."""
    groups: dict[object, list[Finding]] = {}
    for position, finding in enumerate(findings):
        key = (finding.rule, finding.turn) if finding.verdict is Verdict.PASS else position
        groups.setdefault(key, []).append(finding)
    return [
        (
            provisional,
            f.rule,
            severities[f.rule],
            f.turn,
            f.time,
            f.verdict.value,
            len(group),
            f.waste or 0,
            encode(group),
        )
        for group in groups.values()
        for f in group[:1]
    ]


def model_key(db: Database, source: ModelSource) -> int:
    """The key under which the store keeps a workspace model. It is added if it is new."""
    row = db.execute("SELECT key FROM models WHERE digest = ?", (source.digest,)).fetchone()
    values = source.digest, source.origin, source.path, source.text
    return int(
        (row or db.execute("INSERT INTO models VALUES (NULL, ?, ?, ?, ?) RETURNING key", values).fetchone())[
            0
        ]
    )


def stored_model(db: Database, key: int) -> ModelSource:
    return ModelSource(*db.execute("SELECT origin, path, text FROM models WHERE key = ?", (key,)).fetchone())


def begin(db: Database, session: int, install: str, model: int, *, afresh: bool) -> int:
    """Make way for new batches, and return the judging's key."""
    if not afresh:
        query = "SELECT key FROM judgings WHERE session = ? AND install = ?"
        judging: int = db.execute(query, (session, install)).fetchone()[0]
        db.execute("DELETE FROM verdicts WHERE judging = ? AND provisional = 1", (judging,))
        return judging
    clear_index(db, session)
    db.execute("DELETE FROM commits WHERE session = ?", (session,))
    db.execute(
        """DELETE FROM judgings WHERE session = ?1 AND (install = ?2 OR key NOT IN (
               SELECT key FROM judgings WHERE session = ?1 AND install != ?2 ORDER BY key DESC LIMIT ?3))""",
        (session, install, _INSTALLS_KEPT - 1),
    )
    query = "INSERT INTO judgings (session, install, model) VALUES (?, ?, ?) RETURNING key"
    return int(db.execute(query, (session, install, model)).fetchone()[0])


def clear_index(db: Database, session: int) -> None:
    """All but the commits, which only a judging finds."""
    for table in ("turns", "requests", "calls", "windows", "hooks"):
        db.execute(f"DELETE FROM {table} WHERE session = ?", (session,))


def add(db: Database, session: int, judging: int, batch: FindingsBatch) -> None:
    add_index(db, session, batch.index)
    _write(db, f"INSERT INTO verdicts VALUES ({_marks(10)})", judging, batch.verdicts)


def add_index(db: Database, session: int, index: Index) -> None:
    """Another install may have written the same rows already, so writing them twice changes nothing."""
    requests = f"""INSERT INTO requests (session, id, turn, window, time, inherited, tier, region, model, purpose,
                context_limit, input, cache_read, cache_write, cache_write_1h, output, tool)
            VALUES ({_marks(17)})
            ON CONFLICT DO UPDATE SET output = max(output, excluded.output), priced = 0,
                tier = max(tier, excluded.tier), region = max(region, excluded.region),
                tool = iif(tool = '', excluded.tool, tool)"""
    _write(db, f"INSERT OR IGNORE INTO turns VALUES ({_marks(6)}, 0)", session, index.turns)
    _write(db, requests, session, index.requests.values())
    _write(db, f"INSERT OR REPLACE INTO calls VALUES ({_marks(12)}, 0)", session, index.calls.values())
    _write(
        db, "UPDATE calls SET outcome = ?2, size = ?3 WHERE session = ?1 AND id = ?4", session, index.answers
    )
    _write(db, f"INSERT OR IGNORE INTO windows VALUES ({_marks(7)})", session, index.windows)
    _write(db, f"INSERT OR IGNORE INTO hooks VALUES ({_marks(6)})", session, index.hooks)
    _write(db, f"INSERT OR REPLACE INTO commits VALUES ({_marks(10)})", session, index.commits)
    db.execute("UPDATE sessions SET remote = ? WHERE key = ? AND remote = ''", (index.remote, session))


def finish(db: Database, session: int, judging: int, last_chunk: int, batch: FindingsBatch) -> None:
    """Save the fold's state and how far it came, so that the next ingest goes on from there."""
    db.execute(
        """UPDATE judgings SET state = ?, open_turn = ?, last_chunk = ?,
               revision = (SELECT revision FROM sessions WHERE key = session) WHERE key = ?""",
        (batch.state, batch.open_turn, last_chunk, judging),
    )
    db.execute("UPDATE sessions SET counted = 0 WHERE key = ?", (session,))


def _write(db: Database, statement: str, owner: int, rows: Iterable[Iterable[Any]]) -> None:
    """The owner's key is bound like the rest, so that SQLite compiles each statement once."""
    db.executemany(statement, [(owner, *row) for row in rows])


def _marks(count: int) -> str:
    return ", ".join("?" * count)
