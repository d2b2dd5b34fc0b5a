"""The list of sessions, and the head that each session's pages share."""

from sqlite3 import Row
from typing import Self

from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.viewing import Serving
from gatescope.base.validation import Model
from gatescope.sessions.queries import sessions as stored
from gatescope.sessions.queries.faults import damage
from gatescope.sessions.queries.selection import Selection
from gatescope.sessions.queries.sessions import SessionSummary
from gatescope.sessions.queries.turns import Turn
from gatescope.sessions.queries.usage import Spend, total_spend
from gatescope.sessions.queries.verdicts import AppliedModel, rulebook_of, rulebooks
from gatescope.sessions.store.database import Database
from gatescope.surfaces.viewer.pages.cache import from_store
from gatescope.surfaces.viewer.pages.common import (
    PAGE_SIZE,
    Choices,
    PageRequest,
    Paging,
    Query,
    rule_titles,
)


class SessionList(Model):
    sessions: list[SessionSummary]
    paging: Paging
    rules: dict[str, Message]
    choices: Choices


@from_store
def session_list(db: Database, ask: PageRequest) -> SessionList:
    return SessionList(
        sessions=stored.sessions(db, ask.query.search, PAGE_SIZE, ask.query.offset),
        paging=Paging.of(ask.query, stored.totals(db, ask.query.search)[0]),
        rules=rule_titles(rulebooks(db, Selection()).values()),
        choices=Choices.of(db),
    )


class Head(Model):
    session: SessionSummary
    spend: Spend
    model: AppliedModel
    rules: dict[str, Message]
    damage: list[str]

    @classmethod
    def of(cls, db: Database, row: Row) -> Self:
        book = rulebook_of(db, row["key"])
        return cls(
            session=stored.summary(db, row),
            spend=total_spend(db, Selection(session=row["key"])),
            model=AppliedModel.of(book),
            rules=rule_titles([book]),
            damage=damage(db, row["key"]),
        )


def chosen_turn(query: Query, turns: list[Turn]) -> int | None:
    """The position of the turn that was asked for."""
    if query.turn is None or not turns:
        return None
    if query.turn == "latest":
        return len(turns) - 1
    for position, turn in enumerate(turns):
        if turn.number == query.turn:
            return position
    raise Problem(Serving.TURN_UNKNOWN(turn=query.turn))
