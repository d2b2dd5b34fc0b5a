"""A session's subagents."""

from gatescope.base.validation import Model
from gatescope.sessions.queries.sessions import TOKEN_SUMS, UNPRICED, Tokens
from gatescope.sessions.store.database import Database


class Subagent(Model):
    """One subagent's run and what it cost. It is `linked` if the call that began it is known."""

    id: str
    turn: int
    kind: str
    description: str
    model: str | None
    linked: bool
    helper: bool
    """Started by the agent's own machinery, such as compaction."""
    tool_calls: int
    tokens: Tokens
    cost: float | None
    unpriced_requests: int
    returned_chars: int | None


def subagents(db: Database, session: int) -> list[Subagent]:
    """A session's subagents, in the order in which they began."""
    spend = db.execute(
        f"""SELECT window, max(model) model, sum(cost) cost, {UNPRICED} unpriced, {TOKEN_SUMS.format(table="r")}
            FROM requests r WHERE session = ? AND window != '' GROUP BY window""",
        (session,),
    )
    spent = {row["window"]: row for row in spend}
    calls = dict(
        map(
            tuple,
            db.execute("SELECT window, count(*) FROM calls WHERE session = ? GROUP BY window", (session,)),
        )
    )
    rows = db.execute(
        """SELECT w.*, c.name, c.note, c.size FROM windows w
           LEFT JOIN calls c ON c.session = w.session AND c.id = w.call
           WHERE w.session = ? ORDER BY w.turn, c.time, w.id""",
        (session,),
    )
    return [
        Subagent(
            id=row["id"],
            turn=row["turn"],
            kind=row["agent_type"] or row["name"] or "",
            description=row["note"] or "",
            model=own["model"] if (own := spent.get(row["id"])) else None,
            linked=bool(row["linked"]),
            helper=bool(row["helper"]),
            tool_calls=calls.get(row["id"], 0),
            tokens=Tokens.of(own) if own else Tokens(),
            cost=own["cost"] if own else None,
            unpriced_requests=own["unpriced"] if own else 0,
            returned_chars=row["size"],
        )
        for row in rows
    ]
