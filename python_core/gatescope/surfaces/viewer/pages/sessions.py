"""The list of sessions, and the head that each session's pages share."""

from dataclasses import replace
from sqlite3 import Row
from typing import Self

from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.viewing import Serving
from gatescope.base.validation import Model
from gatescope.sessions.ingest.indexing import index_text
from gatescope.sessions.ingest.progress import silent
from gatescope.sessions.queries import sessions as stored
from gatescope.sessions.queries.faults import damage
from gatescope.sessions.queries.search import TextSearch
from gatescope.sessions.queries.selection import Selection
from gatescope.sessions.queries.sessions import SessionSummary
from gatescope.sessions.queries.turns import Turn
from gatescope.sessions.queries.usage import Spend, total_spend
from gatescope.sessions.queries.verdicts import AppliedModel, rulebook_of, rulebooks
from gatescope.sessions.store.database import Database, opened, sole_writer
from gatescope.sessions.store.passages import unsearchable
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
    """A page of the sessions that the filters and the search let through."""

    sessions: list[SessionSummary]
    words: list[str]
    """Those that were searched for."""
    paging: Paging
    orphans: int
    """Runs of subagents without their parent's log, which are listed apart."""
    rules: dict[str, Message]
    choices: Choices


def session_list(ask: PageRequest) -> SessionList:
    """Before a search, the text of any session that changed is indexed."""
    if ask.query.q:
        with opened() as db:
            if unsearchable(db):
                with sole_writer():
                    index_text(db, silent)
                    db.commit()
    return _session_list(ask)


@from_store
def _session_list(db: Database, ask: PageRequest) -> SessionList:
    query, search = ask.query, TextSearch(ask.query.q or "")
    selection = search.narrowed(db, replace(query.scope(db), rule=query.rule, verdict=query.verdict))
    orphans = 0
    if query.orphans:
        selection = replace(selection, orphaned=True)
    elif (
        selection == Selection(selection.source, selection.folders, query.since, query.until)
        and not query.sort
    ):
        count = stored.count(db, selection)
        # They would crowd out the sessions that a person had, unless there are no others.
        if 0 < (own := stored.count(db, replace(selection, orphaned=False))) < count:
            selection, orphans = replace(selection, orphaned=False), count - own
    return SessionList(
        sessions=stored.sessions(db, selection, PAGE_SIZE, query.offset, query.sort, search),
        words=search.words,
        paging=Paging.of(query, stored.count(db, selection)),
        orphans=orphans,
        rules=rule_titles(rulebooks(db, Selection()).values()),
        choices=Choices.of(db),
    )


class Head(Model):
    """What stands above each of a session's pages."""

    session: SessionSummary
    spend: Spend
    model: AppliedModel
    rules: dict[str, Message]
    damage: list[Message]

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
