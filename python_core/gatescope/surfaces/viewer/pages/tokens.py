"""Where tokens and money go: over all sessions, and in one."""

from sqlite3 import Row

from gatescope.messages import Message
from gatescope.models import Model
from gatescope.reports.selection import Selection, find_session
from gatescope.reports.sessions import Session, sessions
from gatescope.reports.spending import Spending, spending
from gatescope.reports.subagents import Subagent, subagents
from gatescope.reports.trends import Trend, trend, waste_by_rule
from gatescope.reports.turns import Loss, Turn, context_window, losses, turns
from gatescope.reports.verdicts import rulebooks, session_verdicts
from gatescope.store.database import Database
from gatescope.surfaces.viewer.pages.common import Ask, Choices, rule_titles, snapshot
from gatescope.surfaces.viewer.pages.sessions import Head

_MOST_SESSIONS = 10


class AllTokens(Model):
    spending: Spending
    trend: Trend
    waste: dict[str, int]
    """By rule, the largest first."""
    sessions: list[Session]
    """The most wasteful."""
    rules: dict[str, Message]
    choices: Choices


def all_tokens(ask: Ask) -> AllTokens:
    with snapshot() as db:
        spent = spending(db, scope := ask.query.scope)
        return AllTokens(
            spending=spent,
            trend=trend(spent.by_day, {}),
            waste=waste_by_rule(db, scope),
            sessions=sessions(db, scope, _MOST_SESSIONS, order="waste"),
            rules=rule_titles(rulebooks(db, scope).values()),
            choices=Choices.of(db),
        )


class SessionTokens(Model):
    head: Head
    turns: list[Turn]
    losses: list[Loss]
    context_window: int | None
    spending: Spending
    subagents: list[Subagent]


def session_tokens(ask: Ask) -> SessionTokens:
    with snapshot() as db:
        return tokens_of(db, find_session(db, ask.subject))


def tokens_of(db: Database, row: Row) -> SessionTokens:
    key = row["key"]
    return SessionTokens(
        head=Head.of(db, row),
        turns=turns(db, key),
        losses=losses(db, key, session_verdicts(db, key, passes=False)),
        context_window=context_window(db, key),
        spending=spending(db, Selection(session=key)),
        subagents=sorted(subagents(db, key), key=lambda agent: -agent.tokens.total),
    )
