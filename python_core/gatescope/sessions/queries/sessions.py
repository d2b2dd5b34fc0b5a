"""Sessions, counted up."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from sqlite3 import Row
from typing import Any, Literal, Self

from gatescope.base.messages import printable
from gatescope.base.validation import Model
from gatescope.sessions.acceptance.records import last_changed
from gatescope.sessions.events.preamble import headline
from gatescope.sessions.events.types import Opened
from gatescope.sessions.queries.search import SearchHit, TextSearch
from gatescope.sessions.queries.selection import JUDGED, OWN_TURN, Selection
from gatescope.sessions.queries.stored_events import placed
from gatescope.sessions.store.database import Database

Order = Literal["time", "cost", "waste"]

_LONGEST_TITLE = 120
TOKEN_KINDS = ("input", "output", "cache_read", "cache_write")
UNPRICED = "count(*) - count(cost) + sum(at_least)"
"""How many requests are not in a sum of costs, or not in full."""
TOKEN_SUMS = ", ".join(f"coalesce(sum({{table}}.{kind}), 0) {kind}" for kind in TOKEN_KINDS)


class Tokens(Model):
    """The four never overlap."""

    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0

    @classmethod
    def of(cls, row: Row | Mapping[str, Any]) -> Self:
        return cls(**{kind: row[kind] or 0 for kind in TOKEN_KINDS})

    @property
    def total(self) -> int:
        return self.input + self.output + self.cache_read + self.cache_write

    @property
    def hit_rate(self) -> float | None:
        """The share of all that was sent which came from the cache. None if nothing was sent."""
        sent = self.input + self.cache_read + self.cache_write
        return self.cache_read / sent if sent else None


class Counts(Model):
    """The size of one session, or of several together."""

    turns: int
    tool_calls: int
    tokens: Tokens

    @classmethod
    def of(cls, row: Row | Mapping[str, Any]) -> "Counts":
        return Counts(turns=row["turns"] or 0, tool_calls=row["tool_calls"] or 0, tokens=Tokens.of(row))


class SessionCommit(Model):
    """A commit that a session's log shows being created. Git names none that is made with `--quiet`."""

    sha: str | None
    branch: str | None
    subject: str | None
    turn: int
    seq: int
    time: datetime | None


class SessionSummary(Counts):
    """Calls, tokens and cost include those of its subagents. Within a range of dates, each figure is for that range."""

    id: str
    source: str
    title: str
    project: str
    branch: str | None
    remote: str | None
    """Such as `github.com/acme/shop`."""
    commits: list[SessionCommit]
    started: datetime | None
    ended: datetime | None
    subagents: int
    unlinked_subagents: int
    orphaned: bool
    """It is only the runs of subagents, whose parent has no log."""
    shared: Counts | None
    """History that it copied from another session, where it is counted."""
    failed: int | None
    unproven: int | None
    passed: int | None
    waste: int | None
    """These four are None in a list that did not wait for the session to be judged."""
    cache_hit_rate: float | None
    cost: float | None
    """US dollars at list prices, of the requests that have one."""
    unpriced_requests: int
    matches: list[SearchHit] = []
    """What a search found in it."""

    def without_verdicts(self) -> Self:
        return self.model_copy(update=dict.fromkeys(("failed", "unproven", "passed", "waste")))


def moment(seconds: float | None) -> datetime | None:
    """A stored time as a datetime. None if the log gave none, or an impossible one."""
    return datetime.fromtimestamp(seconds, UTC) if seconds and 0 < seconds < 32e9 else None


def sessions(
    db: Database,
    selection: Selection,
    limit: int = 0,
    offset: int = 0,
    order: Order | None = None,
    search: TextSearch | None = None,
) -> list[SessionSummary]:
    """A limit of 0 gives all. With no `order`, the best matches come first, and then the newest."""
    return [
        summary(db, row, selection).model_copy(
            update={"matches": search.matches(db, row["key"])} if search else {}
        )
        for row in page_of(db, selection, limit, offset, order)
    ]


def page_of(db: Database, selection: Selection, limit: int, offset: int, order: Order | None) -> list[Row]:
    """The rows of `sessions` alone, which can be had before the sessions are judged."""
    db.create_function("score", 1, (selection.scores or {}).get)
    first = {
        None: "score(s.key) DESC, " * bool(selection.scores),
        "time": "",
        "cost": f"(SELECT total(cost) {_own('requests', selection)}) DESC, ",
        "waste": f"({_waste(selection)}) DESC, s.output DESC, ",
    }
    rows = db.execute(
        f"""SELECT * FROM sessions s WHERE {selection.where()}
            ORDER BY {first[order]} ended DESC, id LIMIT :limit OFFSET :offset""",
        selection.values | {"limit": limit or -1, "offset": offset},
    )
    return rows.fetchall()


def _own(table: str, selection: Selection) -> str:
    """The rows of session `s` that lie within the dates, less those that it copied."""
    return f"FROM {table} WHERE session = s.key AND NOT copied AND {selection.during('time')}"


def _waste(selection: Selection) -> str:
    return f"""SELECT coalesce(sum(waste), 0) FROM {JUDGED}
               WHERE j.session = s.key AND waste AND {OWN_TURN} AND {selection.during("v.time")}"""


def summary(db: Database, row: Row, dates: Selection | None = None) -> SessionSummary:
    """One session's figures. Of `dates`, only the dates are used."""
    only = Selection(session=row["key"])
    only = replace(only, since=dates.since, until=dates.until) if dates else only
    values = only.values
    verdicts = (
        f"SELECT verdict, sum(count) FROM {JUDGED} WHERE j.session = :session AND {only.during('v.time')}"
    )
    tally = dict(map(tuple, db.execute(f"{verdicts} GROUP BY verdict", values)))
    cost, unpriced, waste, spawned = db.execute(
        f"""SELECT (SELECT sum(cost) {_own("requests", only)}), (SELECT {UNPRICED} {_own("requests", only)}),
                   ({_waste(only)}), (SELECT count(*) {_own("calls", only)} AND uses != '' AND uses = 'subagent')
            FROM sessions s WHERE key = :session""",
        values,
    ).fetchone()
    counts = _counts(db, only, copied=False) if only.is_dated else Counts.of(row)
    return SessionSummary(
        **dict(counts),
        id=row["id"],
        source=row["source"],
        title=title(db, row),
        project=row["cwd"],
        branch=row["branch"] or None,
        remote=row["remote"] or None,
        commits=commits_of(db, row["key"]),
        started=moment(row["started"]),
        ended=moment(row["ended"]),
        subagents=spawned if only.is_dated else row["subagents"] or 0,
        unlinked_subagents=row["unlinked"] or 0,
        orphaned=not row["turns"] and bool(count(db, replace(only, orphaned=True))),
        shared=Counts.of(json.loads(row["shared"])) if row["shared"] else None,
        failed=tally.get("FAIL", 0),
        unproven=tally.get("REVIEW", 0),
        passed=tally.get("PASS", 0),
        waste=waste,
        cache_hit_rate=counts.tokens.hit_rate,
        cost=cost and round(cost, 6),
        unpriced_requests=unpriced or 0,
    )


def commits_of(db: Database, session: int) -> list[SessionCommit]:
    """The commits that the log shows for certain, in order."""
    rows = db.execute(
        """SELECT nullif(sha, '') sha, nullif(branch, '') branch, nullif(subject, '') subject, turn, seq, time
           FROM commits WHERE session = ? AND certain ORDER BY seq, step""",
        (session,),
    )
    return [SessionCommit(**dict(row) | {"time": moment(row["time"])}) for row in rows]


def count(db: Database, selection: Selection) -> int:
    query = f"SELECT count(*) FROM sessions s WHERE {selection.where()}"
    return int(db.execute(query, selection.values).fetchone()[0])


def totals(db: Database, selection: Selection) -> tuple[int, Counts]:
    """How many sessions there are, and their counts with each thing counted once."""
    row = db.execute(
        f"""SELECT count(*) sessions, sum(turns) turns, sum(tool_calls) tool_calls, {TOKEN_SUMS.format(table="s")}
            FROM sessions s WHERE {selection.where()}""",
        selection.values,
    ).fetchone()
    return row["sessions"], _counts(db, selection, copied=False) if selection.is_dated else Counts.of(row)


def shared_totals(db: Database, selection: Selection) -> Counts:
    """The history that these sessions copied from others."""
    return _counts(db, selection, copied=True)


def _counts(db: Database, selection: Selection, *, copied: bool) -> Counts:
    """Row by row, which is slower than a session's own sums, but can keep to the dates."""
    found: dict[str, Any] = {}
    sums = {
        "turns": "count(*) turns",
        "calls": "count(*) tool_calls",
        "requests": TOKEN_SUMS.format(table="r"),
    }
    for table, columns in sums.items():
        query = f"""SELECT {columns} FROM sessions s CROSS JOIN {table} r ON r.session = s.key
                    WHERE {"shared NOTNULL AND" if copied else "NOT"} copied
                    AND {selection.where()} AND {selection.during("r.time")}"""
        found |= db.execute(query, selection.values).fetchone()
    return Counts.of(found)


def titles(db: Database, ids: Iterable[str]) -> dict[str, str]:
    """The title of each of these sessions that the store has, by id."""
    rows = (db.execute("SELECT * FROM sessions WHERE id = ?", (each,)).fetchone() for each in set(ids))
    return {row["id"]: title(db, row) for row in rows if row}


def title(db: Database, row: Row) -> str:
    """The log's own title, or else the first prompt, on one short line."""
    query = "SELECT prompt FROM turns WHERE session = ? ORDER BY copied, turn LIMIT 1"
    text = (
        row["title"] or "".join(db.execute(query, (row["key"],)).fetchone() or ()) or _brief(db, row["key"])
    )
    return printable(headline(text), _LONGEST_TITLE)


def _brief(db: Database, session: int) -> str:
    """What the first subagent is and what it was asked, for a session that has no prompt of its own."""
    opened = next((event for event in islice(placed(db, session), 100) if type(event) is Opened), None)
    return ": ".join(filter(None, (opened.agent_type, opened.prompt))) if opened else ""


def sources(db: Database) -> list[str]:
    """The agents of the stored sessions, the busiest first."""
    return [
        name for (name,) in db.execute("SELECT source FROM sessions GROUP BY 1 ORDER BY count(*) DESC, 1")
    ]


def revision(db: Database) -> str:
    """Changes whenever a session is added, grows, ends a turn, is judged anew, counted, priced or forgotten,
    and whenever a finding is accepted."""
    queries = (
        "SELECT count(*), total(key), total(revision), total(open_turn) FROM judgings",
        "SELECT count(*) FROM sessions WHERE NOT counted",
        "SELECT count(*) FROM requests WHERE NOT priced",
    )
    return str([tuple(db.execute(query).fetchone()) for query in queries] + [(last_changed(),)])
