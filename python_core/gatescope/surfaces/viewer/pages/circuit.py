"""The circuit of one turn, or of a whole session, and its gates."""

from dataclasses import dataclass
from sqlite3 import Row

from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.sessions.queries.circuit import Circuit, Recording
from gatescope.sessions.queries.gates import GateState, TierState, gates_and_tiers
from gatescope.sessions.queries.selection import find_session
from gatescope.sessions.queries.stored_events import replay
from gatescope.sessions.queries.subagents import Subagent, subagents
from gatescope.sessions.queries.turns import Turn
from gatescope.sessions.queries.verdicts import RuleVerdict, rulebook_of, session_verdicts
from gatescope.sessions.store.database import Database
from gatescope.surfaces.viewer.pages.cache import from_store, outline_of
from gatescope.surfaces.viewer.pages.common import PageRequest
from gatescope.surfaces.viewer.pages.sessions import Head, chosen_turn

_MOST_LAPSES = 10
_NEIGHBOURS = 7


class CircuitPage(Model):
    """A circuit with its gates, and the turns that can be stepped to."""

    head: Head
    turn: Turn | None
    """Null for the whole session."""
    nearby: list[Turn]
    earlier: int | None
    later: int | None
    circuit: Circuit
    gates: list[GateState]
    context_tiers: list[TierState]
    lapses: list[RuleVerdict]
    subagents: list[Subagent]


@dataclass(frozen=True)
class _Traced:
    recording: Recording
    verdicts: list[RuleVerdict]
    gates: list[GateState]
    tiers: list[TierState]


_latest: dict[object, _Traced] = {}
"""The session that was drawn last, so that stepping through its turns reads it once."""


@from_store
def circuit(db: Database, ask: PageRequest) -> CircuitPage:
    row = find_session(db, ask.subject)
    outline = outline_of(db, row["key"])
    return circuit_of(db, row, outline, chosen_turn(ask.query, outline))


def circuit_of(db: Database, row: Row, outline: list[Turn], position: int | None) -> CircuitPage:
    """The page for the turn at this position in the outline or, with None, for the whole session."""
    head, at = Head.of(db, row), -1 if position is None else position
    stamp = tuple(row), rulebook_of(db, row["key"]).source.digest, head.session.model_dump_json()
    if (traced := _latest.get(stamp)) is None:
        _latest.clear()
        traced = _latest[stamp] = _trace(db, row)
    turn = None if position is None else outline[position]
    verdicts = [each for each in traced.verdicts if turn is None or each.turn == turn.number]
    lapses = sorted((v for v in verdicts if v.verdict is not Verdict.PASS), key=lambda each: each.severity)
    start = max(0, min(at - _NEIGHBOURS, len(outline) - 2 * _NEIGHBOURS - 1))
    return CircuitPage(
        head=head,
        turn=turn,
        nearby=outline[start:][: 2 * _NEIGHBOURS + 1],
        earlier=outline[at - 1].number if at > 0 else None,
        later=outline[at + 1].number if at + 1 < len(outline) else None,
        circuit=traced.recording.circuit(turn.number if turn else None, verdicts),
        gates=traced.gates,
        context_tiers=traced.tiers,
        lapses=lapses[:_MOST_LAPSES],
        subagents=[each for each in subagents(db, row["key"]) if turn is None or each.turn == turn.number],
    )


def _trace(db: Database, row: Row) -> _Traced:
    book, verdicts = rulebook_of(db, row["key"]), list(session_verdicts(db, row["key"]))
    recording = Recording(workspace := book.workspace(row["cwd"]), book.model.context_tiers)
    events = recording.noting(replay(db, row["key"], book.analyser))
    gates, tiers = gates_and_tiers(book.model, workspace, events, verdicts)
    for _ in events:  # a model without gates reads none of them
        pass
    return _Traced(recording, verdicts, gates, tiers)
