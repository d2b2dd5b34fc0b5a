"""Spend by day, model, tool and subagent at once, for a process that is asked again and again.

Each session's sums are remembered until it changes, so a question costs a few rows a session.
"""

from collections import defaultdict
from collections.abc import Sequence
from sqlite3 import Row
from typing import Any, Literal, Self, get_args

from gatescope.base.validation import Model
from gatescope.sessions.queries.selection import Selection
from gatescope.sessions.queries.sessions import TOKEN_KINDS, TOKEN_SUMS, UNPRICED, Tokens
from gatescope.sessions.queries.usage import GROUP_KEYS
from gatescope.sessions.store.database import Database

Facet = Literal["day", "model", "tool", "subagent"]
_FACETS: tuple[Facet, ...] = get_args(Facet)
_Sums = Sequence[Any]
"""Requests, those without a price, dollars, and the four counts of tokens."""
_Line = tuple[str, tuple[Facet, str], _Sums]
"""A day, and one group's sums on that day."""

_remembered: dict[int, tuple[tuple[Any, ...], list[_Line]]] = {}


class Share(Model):
    key: str
    requests: int
    unpriced_requests: int
    cost: float | None
    """US dollars at list prices. It is a lower bound if any request is unpriced."""
    tokens: Tokens

    @classmethod
    def of(cls, key: str, parts: Sequence[_Sums]) -> Self:
        requests, unpriced, cost, *tokens = _added(parts) or (0,) * 7
        return cls(
            key=key,
            requests=requests,
            unpriced_requests=unpriced,
            cost=cost if cost or unpriced < requests else None,
            tokens=Tokens(**dict(zip(TOKEN_KINDS, tokens, strict=True))),
        )


class Spending(Model):
    """In each list the dearest comes first."""

    total: Share
    by_day: list[Share]
    by_model: list[Share]
    by_tool: list[Share]
    by_subagent: list[Share]


def spending(db: Database, selection: Selection) -> Spending:
    since, until = str(selection.since or ""), str(selection.until or "9999")
    groups: dict[tuple[Facet, str], list[_Sums]] = defaultdict(list)
    settled = not db.execute("SELECT 1 FROM requests WHERE NOT priced").fetchone()
    for session in db.execute(f"SELECT * FROM sessions s WHERE {selection.where()}", selection.values):
        for day, group, sums in _lines(db, session, settled):
            if since <= day <= until:
                groups[group].append(sums)
    shares: dict[str, list[Share]] = {f"by_{facet}": [] for facet in _FACETS}
    for (facet, key), parts in groups.items():
        shares[f"by_{facet}"].append(Share.of(key, parts))
    for each in shares.values():
        each.sort(key=lambda share: (-(share.cost or 0), -share.tokens.total, share.key))
    whole = [sums for (facet, _), parts in groups.items() if facet == "day" for sums in parts]
    return Spending(total=Share.of("", whole), **shares)


def _lines(db: Database, session: Row, settled: bool) -> list[_Line]:
    stamp, lines = _remembered.get(session["key"], ((), []))
    if stamp == tuple(session):
        return lines
    rows = db.execute(
        f"""SELECT {", ".join(GROUP_KEYS[facet] for facet in _FACETS)},
                   count(*), {UNPRICED}, total(cost), {TOKEN_SUMS.format(table="r")}
            FROM requests r WHERE r.session = ? AND NOT copied GROUP BY 1, 2, 3, 4""",
        (session["key"],),
    )
    groups: dict[tuple[str, Facet, str], list[_Sums]] = defaultdict(list)
    for row in rows:
        for facet, key in zip(_FACETS, row, strict=False):
            groups[row[0], facet, key].append(row[len(_FACETS) :])
    lines = [(day, (facet, key), _added(parts)) for (day, facet, key), parts in groups.items()]
    if settled and session["counted"]:
        _remembered[session["key"]] = tuple(session), lines
    return lines


def _added(parts: Sequence[_Sums]) -> _Sums:
    return tuple(map(sum, zip(*parts, strict=True)))
