"""Where tokens and money go: over all sessions, and in one."""

from sqlite3 import Row
from typing import Self

from gatescope.base.messages import Message
from gatescope.base.validation import Model
from gatescope.sessions.queries.context import Growth, growth, injected
from gatescope.sessions.queries.selection import Selection, find_session
from gatescope.sessions.queries.sessions import Counts, SessionSummary, sessions, shared_totals
from gatescope.sessions.queries.subagents import Subagent, subagents
from gatescope.sessions.queries.trends import Repeats, Trend, repeats, trend, waste_by_rule
from gatescope.sessions.queries.turns import Loss, Turn, losses
from gatescope.sessions.queries.usage import Spend, total_spend, usage
from gatescope.sessions.queries.verdicts import rulebook_of, rulebooks, session_verdicts
from gatescope.sessions.store.database import Database
from gatescope.surfaces.viewer.pages.cache import from_store, outline_of
from gatescope.surfaces.viewer.pages.common import Choices, PageRequest, rule_titles
from gatescope.surfaces.viewer.pages.sessions import Head

_MOST_SESSIONS = 10
_MOST_CELLS = 120


class Spending(Model):
    """One total, grouped in four ways."""

    total: Spend
    by_day: list[Spend]
    by_model: list[Spend]
    by_tool: list[Spend]
    by_subagent: list[Spend]

    @classmethod
    def of(cls, db: Database, selection: Selection) -> Self:
        groups = {f"by_{by}": usage(db, selection, by) for by in ("day", "model", "tool", "subagent")}
        return cls(total=total_spend(db, selection), **groups)


class AllTokens(Model):
    """The page of spend and waste over the selected sessions."""

    spending: Spending
    by_project: list[Spend]
    trend: Trend
    waste: dict[str, int]
    """By rule, the largest first."""
    sessions: list[SessionSummary]
    """The most wasteful."""
    dearest: list[SessionSummary]
    repeats: list[Repeats]
    """Of the latest sessions."""
    shared: Counts
    """What forks copied. It is counted once, in the original."""
    rules: dict[str, Message]
    choices: Choices


@from_store
def all_tokens(db: Database, ask: PageRequest) -> AllTokens:
    spent = Spending.of(db, scope := ask.query.scope(db))
    books = rulebooks(db, scope).values()
    repeating = [rule.id for book in books for rule in book.rules if rule.topic == "repeats"]
    return AllTokens(
        spending=spent,
        by_project=usage(db, scope, "project"),
        trend=trend(spent.by_day, {}),
        waste=waste_by_rule(db, scope),
        sessions=sessions(db, scope, _MOST_SESSIONS, order="waste"),
        dearest=sessions(db, scope, _MOST_SESSIONS, order="cost"),
        repeats=repeats(db, scope, repeating[0], _MOST_CELLS) if repeating else [],
        shared=shared_totals(db, scope),
        rules=rule_titles(books),
        choices=Choices.of(db),
    )


class SessionTokens(Model):
    """The page of one session's spend, losses and context."""

    head: Head
    turns: list[Turn]
    losses: list[Loss]
    context: Growth
    injected: dict[str, int]
    spending: Spending
    subagents: list[Subagent]


@from_store
def session_tokens(db: Database, ask: PageRequest) -> SessionTokens:
    return tokens_of(db, find_session(db, ask.subject))


def tokens_of(db: Database, row: Row) -> SessionTokens:
    key, book = row["key"], rulebook_of(db, row["key"])
    return SessionTokens(
        head=Head.of(db, row),
        turns=outline_of(db, key),
        losses=losses(db, key, session_verdicts(db, key, passes=False)),
        context=growth(db, key),
        injected=injected(db, key, book.workspace(row["cwd"]), book.model.context_tiers),
        spending=Spending.of(db, Selection(session=key)),
        subagents=sorted(subagents(db, key), key=lambda agent: -agent.tokens.total),
    )
