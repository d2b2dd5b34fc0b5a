"""Tier B: what would be sent to a language model about a session, and its opinion."""

import time
from urllib.parse import quote

from gatescope.authoring.intent import Opinion, Question, question, stored_opinion
from gatescope.authoring.llm import Provider
from gatescope.base.lru import LruCache
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.viewing import Serving
from gatescope.base.validation import Model
from gatescope.sessions.queries.selection import find_session
from gatescope.sessions.store.database import Database
from gatescope.surfaces.viewer.pages.cache import from_store
from gatescope.surfaces.viewer.pages.common import PageRequest, snapshot
from gatescope.surfaces.viewer.pages.sessions import Head
from gatescope.tools.authoring.intent import IntentArguments, judge_intent
from gatescope.tools.tool import Caller

_outcomes = LruCache[Message | None](100)
"""By form: why it was not sent, if it was not."""


class IntentPage(Model):
    """The question that would be sent and where to, or the `obstacle` to sending it."""

    head: Head
    question: Question | None
    digest: str
    host: str | None
    model: str | None
    """Both are null if no provider is set up."""
    opinion: Opinion | None
    is_old: bool
    """The session has gone on since the opinion."""
    ticket: str
    """A form is sent once, however often it is posted."""
    obstacle: Message | None


@from_store
def _question(db: Database, ask: PageRequest) -> Question:
    return question(db, find_session(db, ask.subject))


def intent(ask: PageRequest) -> IntentPage:
    asked = provider = obstacle = None
    with snapshot() as db:
        row = find_session(db, ask.subject)
        try:
            asked = _question(ask)
            provider = Provider.chosen()
        except Problem as problem:
            obstacle = problem.message
        return IntentPage(
            head=Head.of(db, row),
            question=asked,
            digest=asked.digest if asked else "",
            host=provider.host if provider else None,
            model=provider.model if provider else None,
            opinion=(opinion := stored_opinion(row["source"], row["id"])),
            is_old=bool(opinion and asked and opinion.is_old(row, asked)),
            ticket=str(time.time_ns()),
            obstacle=obstacle,
        )


def judge(ask: PageRequest, form: dict[str, str]) -> IntentPage | str:
    """The digest is that of the text which the person saw. Any other text is not sent."""
    digest = form.get("digest", "")
    # A second click waits for the first, and gets its outcome.
    obstacle = _outcomes.get(
        (ask.subject, digest, form.get("ticket", time.time_ns())), lambda: _send(ask, digest)
    )
    if obstacle is None:
        return f"intent/{quote(ask.subject, safe='')}"
    page = intent(ask)
    return page.model_copy(update={"obstacle": page.obstacle or obstacle})


def _send(ask: PageRequest, digest: str) -> Message | None:
    arguments = IntentArguments(session_id=ask.subject, consent=True, request_digest=digest)
    try:
        sent = judge_intent.run(arguments, Caller(is_person=True, model=ask.site.model)).sent
    except Problem as problem:
        return problem.message
    return None if sent else Serving.SESSION_GREW()
