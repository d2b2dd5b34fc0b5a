"""A session turn by turn: what each did, spent and lost."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal

from gatescope.base.validation import Model
from gatescope.sessions.events.preamble import headline
from gatescope.sessions.queries.selection import JUDGED, Selection
from gatescope.sessions.queries.sessions import TOKEN_SUMS, UNPRICED, Tokens, moment
from gatescope.sessions.queries.verdicts import RuleVerdict
from gatescope.sessions.store.database import Database

CHARS_A_TOKEN = 4
LossKind = Literal["reread", "cache", "dead", "error", "other"]
_LOSS_BY_TAG: dict[str, LossKind] = {
    "reread": "reread",
    "ttl-expiry": "cache",
    "prefix-mutation": "cache",
    "avoidable-by-disclosure": "dead",
    "unknown": "dead",
}


class Turn(Model):
    """Calls, tokens and cost include those of its subagents."""

    number: int
    time: datetime | None = None
    prompt: str = ""
    copied: bool = False
    """A fork's copy of another session's turn."""
    running: bool = False
    calls: int = 0
    tokens: Tokens = Tokens()
    cost: float | None = None
    unpriced_requests: int = 0
    models: list[str] = []
    """Those of the main agent."""
    idle_seconds: float | None = None
    """From the last request of the turn before."""
    failed: int = 0
    unproven: int = 0


class Loss(Model):
    """Tokens that one turn spent for nothing, and on what."""

    turn: int
    kind: LossKind
    tokens: int | None
    calls: int = 0
    """How many failed, in an `error`."""
    finding: RuleVerdict | None = None


def turns(db: Database, session: int) -> list[Turn]:
    """A session's turns in order, from the store's index and without decoding any event."""
    values = Selection(session=session).values
    found: dict[int, dict[str, Any]] = defaultdict(dict)
    for query in (
        "SELECT turn, time, substr(prompt, 1, 200) prompt, copied FROM turns WHERE session = :session",
        "SELECT turn, count(*) calls FROM calls WHERE session = :session GROUP BY turn",
        f"""SELECT turn, {TOKEN_SUMS.format(table="r")}, sum(cost) cost, {UNPRICED} unpriced_requests,
                   max(time) last, group_concat(DISTINCT iif(window = '' AND model != '', model, NULL)) models
            FROM requests r WHERE session = :session GROUP BY turn""",
        f"""SELECT turn, sum(verdict = 'FAIL') failed, sum(verdict = 'REVIEW') unproven FROM {JUDGED}
            WHERE j.session = :session AND verdict != 'PASS' GROUP BY turn""",
        """SELECT open_turn turn, 1 running FROM judgings
           WHERE session = :session AND install = :install AND open_turn""",
    ):
        for row in db.execute(query, values):
            found[row[0]].update(zip(row.keys()[1:], row[1:], strict=True))
    ends = {number: facts.pop("last", None) for number, facts in found.items()}
    return [_turn(number, facts, ends.get(number - 1)) for number, facts in sorted(found.items())]


def _turn(number: int, facts: dict[str, Any], last_request: float | None) -> Turn:
    tokens = Tokens(**{kind: facts.pop(kind, 0) for kind in Tokens.model_fields})
    time, models = facts.pop("time", None), facts.pop("models", None)
    return Turn(
        number=number,
        tokens=tokens,
        time=moment(time),
        prompt=headline(facts.pop("prompt", "")),
        models=models.split(",") if models else [],
        idle_seconds=max(0, time - last_request) if time and last_request else None,
        **facts,
    )


def place_of(db: Database, session_id: str, turn: int) -> tuple[str, datetime | None]:
    """The folder that a session worked in, and when this turn began."""
    folder, time = db.execute(
        "SELECT cwd, time FROM sessions s LEFT JOIN turns ON session = s.key AND turn = ? WHERE s.id = ?",
        (turn, session_id),
    ).fetchone()
    return folder, moment(time)


def losses(db: Database, session: int, lapses: Iterable[RuleVerdict]) -> list[Loss]:
    """What rules found wasted, and what failed calls returned. The largest first."""
    found = [
        Loss(turn=each.turn, kind=_LOSS_BY_TAG.get(each.tag, "other"), tokens=each.waste, finding=each)
        for each in lapses
        if each.waste or each.tag in _LOSS_BY_TAG
    ]
    errors = db.execute(
        f"""SELECT turn, count(*), sum(size) / {CHARS_A_TOKEN} FROM calls
            WHERE session = ? AND outcome = 'failed' GROUP BY turn""",
        (session,),
    )
    found += [Loss(turn=turn, kind="error", calls=calls, tokens=tokens) for turn, calls, tokens in errors]
    return sorted(found, key=lambda loss: (-(loss.tokens or 0), loss.turn))
