"""Counts sessions up. History that a fork or resume copied is credited to the original alone."""

import json

from gatescope.sessions.store.database import Database

COUNTS = ("turns", "tool_calls", "requests", "input", "output", "cache_read", "cache_write")
_TABLES = ("turns", "requests", "calls")


def count_up(db: Database) -> None:
    """Work out the totals of each session that changed, and of all that share history with it."""
    stale = {key for (key,) in db.execute("SELECT key FROM sessions WHERE NOT counted")}
    while stale:
        family = family_of(db, stale.pop())
        stale -= family
        elders: list[int] = []
        for session in sorted(family, key=lambda key: _seniority(db, key, family)):
            _mark_copies(db, session, elders)
            _total(db, session)
            elders.append(session)


def family_of(db: Database, session: int) -> set[int]:
    """The sessions that share history with this one, directly or not, and itself."""
    family, ahead = {session}, [session]
    while ahead:
        rows = db.execute(
            """SELECT b.session FROM requests a JOIN requests b ON b.id = a.id AND b.session != ?1
               WHERE a.session = ?1
               UNION SELECT b.session FROM turns a JOIN turns b ON b.id = a.id AND b.session != ?1
               WHERE a.session = ?1""",
            (ahead.pop(),),
        )
        found = {key for (key,) in rows} - family
        family |= found
        ahead += found
    return family


def _seniority(db: Database, session: int, family: set[int]) -> tuple[object, ...]:
    """Nothing here depends on the order of reading. Where copies keep their times, who went on first wins."""
    if len(family) == 1:
        return ()
    session_id, origin = db.execute(
        """SELECT s.id, o.key FROM sessions s LEFT JOIN sessions o ON o.id = s.copied_from AND o.source = s.source
           WHERE s.key = ?""",
        (session,),
    ).fetchone()
    rows = db.execute(
        """SELECT time FROM turns WHERE session = ?1
           UNION ALL SELECT time FROM requests WHERE session = ?1 AND window = '' ORDER BY 1""",
        (session,),
    )
    return origin in family, [time for (time,) in rows], session_id


def _mark_copies(db: Database, session: int, elders: list[int]) -> None:
    for table in _TABLES:
        copied = "inherited"
        if elders:
            copied += f""" OR EXISTS (SELECT 1 FROM {table} e WHERE e.id = {table}.id AND NOT e.inherited
                                      AND e.session IN ({", ".join(map(str, elders))}))"""
        db.execute(
            f"UPDATE {table} SET copied = NOT copied WHERE session = ? AND copied != ({copied})", (session,)
        )


def _total(db: Database, session: int) -> None:
    own, shared = parts = [dict.fromkeys(COUNTS, 0), dict.fromkeys(COUNTS, 0)]
    for query in (
        "SELECT copied, count(*) turns FROM turns",
        "SELECT copied, count(*) tool_calls FROM calls",
        """SELECT copied, count(*) requests, sum(input) input, sum(output) output,
                  sum(cache_read) cache_read, sum(cache_write) cache_write FROM requests""",
    ):
        for row in db.execute(f"{query} WHERE session = ? GROUP BY copied", (session,)):
            parts[row["copied"]].update((name, row[name]) for name in row.keys()[1:])
    db.execute(
        f"""UPDATE sessions SET counted = 1, shared = :shared, {", ".join(f"{c} = :{c}" for c in COUNTS)},
                (started, ended) = (
                    SELECT min(nullif(c.started, 0)), max(c.ended)
                    FROM threads t JOIN chunks c ON c.thread = t.key WHERE t.session = :key),
                unlinked = (SELECT count(*) FROM windows WHERE session = :key AND NOT linked AND NOT helper),
                subagents = max(
                    (SELECT count(*) FROM calls WHERE session = :key AND uses = 'subagent' AND NOT copied
                        AND outcome NOT IN ('failed', 'refused')),
                    (SELECT count(*) FROM windows w LEFT JOIN calls c ON c.session = :key AND c.id = w.call
                        WHERE w.session = :key AND NOT helper AND NOT coalesce(c.copied, 0)))
            WHERE key = :key""",
        own | {"key": session, "shared": json.dumps(shared) if any(shared.values()) else None},
    )
