"""What a session's main agent carried: how large its context grew, and what the harness put into it."""

from collections import Counter
from typing import NamedTuple

from gatescope.base.validation import Model
from gatescope.sessions.events.types import MAIN, Injection
from gatescope.sessions.queries.nodes import loads
from gatescope.sessions.queries.turns import CHARS_A_TOKEN
from gatescope.sessions.store.database import Database
from gatescope.sessions.store.events import StoredSession
from gatescope.sessions.workspace.model import ContextTier
from gatescope.sessions.workspace.view import Workspace


class ContextSize(NamedTuple):
    """The size of the context in one request."""

    turn: int
    tokens: int


class Growth(Model):
    """The main agent's context from request to request, against the model's limit."""

    requests: list[ContextSize]
    window: int | None
    """What the log says of the last model, or else the price list. Null if neither fits what was sent."""


def growth(db: Database, session: int) -> Growth:
    rows = db.execute(
        """SELECT turn, input + cache_read + cache_write sent, model, context_limit FROM requests
           WHERE session = ? AND window = '' AND purpose = 'chat' AND sent ORDER BY turn, time, sent""",
        (session,),
    ).fetchall()
    requests = [ContextSize(row[0], row[1]) for row in rows]
    window = (rows[-1]["context_limit"] or listed_window(rows[-1]["model"])) if rows else None
    fits = window and all(each.tokens <= window for each in requests)
    return Growth(requests=requests, window=window if fits else None)


def listed_window(model: str) -> int | None:
    """A model's context window as the price list has it, or None."""
    from genai_prices.data_snapshot import get_snapshot

    try:
        return get_snapshot().find_provider_model(model, None, None, None)[1].context_window
    except LookupError:
        return None


def injected(db: Database, session: int, workspace: Workspace, tiers: list[ContextTier]) -> dict[str, int]:
    """Estimated tokens, the most first: by context tier, or else by the file or the kind that they came as."""
    chars = Counter[str]()
    for event in StoredSession(db, session).history().threads.get(MAIN, ()):
        if type(event) is Injection:
            tier = next((tier.id for tier in tiers if loads(event, tier)), None)
            chars[tier or workspace.relative(event.source) or event.kind] += event.size
    return {name: size // CHARS_A_TOKEN for name, size in chars.most_common() if size >= CHARS_A_TOKEN}
