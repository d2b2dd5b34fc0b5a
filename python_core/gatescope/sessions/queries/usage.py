"""Tokens and cost, grouped."""

from datetime import datetime
from typing import Literal

from gatescope.base.validation import Model
from gatescope.sessions.events.excerpts import digest
from gatescope.sessions.queries.projects import projects
from gatescope.sessions.queries.selection import Selection
from gatescope.sessions.queries.sessions import TOKEN_SUMS, UNPRICED, Tokens, moment
from gatescope.sessions.store.database import Database

Grouping = Literal["day", "project", "model", "agent", "tool", "session", "subagent", "request"]

_GROUP_KEYS: dict[Grouping | None, str] = {
    "day": "iif(r.time, date(r.time, 'unixepoch', 'localtime'), '')",
    "project": "project_of(s.cwd)",
    "model": "r.model",
    "agent": "s.source",
    "tool": "r.tool",
    "session": "s.source || ':' || s.id",
    "subagent": """iif(r.window = '', '', coalesce((
        SELECT coalesce(nullif(w.agent_type, ''), nullif(c.name, '')) FROM windows w
        LEFT JOIN calls c ON c.session = w.session AND c.id = w.call
        WHERE w.session = r.session AND w.id = r.window), 'subagent'))""",
    "request": "s.source || ':' || r.id",
    None: "''",
}


class Spend(Model):
    """The tokens and cost of a group of requests, which `key` names."""

    id: str
    """The same on any machine that holds the same requests."""
    key: str
    requests: int
    tokens: Tokens
    cache_hit_rate: float | None
    cost: float | None
    """US dollars at list prices, of the requests that have one."""
    unpriced_requests: int
    first: datetime | None
    agent: str | None
    project: str | None
    session: str | None
    model: str | None
    """These four are null unless the whole group shares one."""


def usage(db: Database, selection: Selection, by: Grouping | None) -> list[Spend]:
    """Each request counts once, in the session that made it. With no grouping there is one row, or none."""
    if by == "project":
        known = projects(db)
        db.create_function("project_of", 1, lambda cwd: known.get(cwd, ""))
    shared = ", ".join(
        f"iif(min({column}) = max({column}), min({column}), NULL) {name}"
        for name, column in {
            "agent": "s.source",
            "project": _GROUP_KEYS["project"] if by == "project" else "s.cwd",
            "session_id": "s.id",
            "model": "r.model",
        }.items()
    )
    rows = db.execute(
        f"""SELECT {_GROUP_KEYS[by]} grouped, count(*) requests, {TOKEN_SUMS.format(table="r")}, sum(cost) cost,
                   {shared},
                   {UNPRICED} unpriced, min(r.time) first, min(r.id) || max(r.id) || count(*) members
            FROM sessions s JOIN requests r ON r.session = s.key WHERE NOT r.copied AND {selection.where("r.time")}
            GROUP BY grouped ORDER BY {"first" if by in ("day", "request") else "cost DESC, output DESC"}, grouped""",
        selection.own_values,
    )
    return [
        Spend(
            id=row["grouped"]
            if by in ("request", "session")
            else f"{by or 'all'}:{digest(row['grouped'] + row['members'])}",
            key=row["grouped"],
            requests=row["requests"],
            tokens=(tokens := Tokens.of(row)),
            cache_hit_rate=tokens.hit_rate,
            cost=None if row["cost"] is None else round(row["cost"], 6),
            unpriced_requests=row["unpriced"],
            first=moment(row["first"]),
            agent=row["agent"],
            project=row["project"],
            session=row["session_id"],
            model=row["model"],
        )
        for row in rows
    ]


def total_spend(db: Database, selection: Selection) -> Spend:
    """Of no request, if there is none."""
    unknown = dict.fromkeys(("cache_hit_rate", "cost", "first", "agent", "project", "session", "model"))
    nothing = Spend(id="", key="", requests=0, tokens=Tokens(), unpriced_requests=0, **unknown)
    return next(iter(usage(db, selection, None)), nothing)
