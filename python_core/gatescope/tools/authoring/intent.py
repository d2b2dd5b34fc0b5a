"""`intent`: a language model's opinion of a session, asked only with a person's consent."""

from collections.abc import Iterator

from pydantic import Field

from gatescope.authoring.intent import Opinion, ask, question, stored_opinion
from gatescope.authoring.llm import Provider
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.authoring import Llm
from gatescope.base.validation import Model
from gatescope.sessions.ingest.current import Need
from gatescope.sessions.queries.selection import find_session
from gatescope.tools.logs.common import store_for
from gatescope.tools.tool import Caller, ToolResult, tool


class IntentArguments(Model):
    session_id: str
    provider: str | None = None
    llm: str | None = None
    consent: bool = False
    request_digest: str | None = Field(None, description="Send only if the request is still the one shown.")


class Intent(ToolResult):
    """The request, whether it was sent, and the opinion if there is one."""

    request: str
    """All that is, or would be, sent."""
    request_digest: str
    destination: str | None
    """Null if no provider is set up."""
    sent: bool
    opinion: Opinion | None
    """The new one, or else the last."""
    notes: list[Message]

    def lines(self) -> Iterator[Message | str]:
        if not self.sent:
            yield from (Llm.WOULD_SEND(), self.request, "")
        if opinion := self.opinion:
            yield (Llm.ALIGNED if opinion.aligned else Llm.STRAYED)(model=opinion.model)
            yield from (f"  {text}" for text in (opinion.drift_note, opinion.rationale) if text)
            if opinion.rabbit_hole_turns:
                yield Llm.RABBIT_HOLES(turns=", ".join(map(str, opinion.rabbit_hole_turns)))
            yield Llm.DECIDES_NOTHING()
        yield from self.notes


@tool(group="authoring", read_only=False)
def judge_intent(arguments: IntentArguments, caller: Caller) -> Intent:
    """Ask a language model whether a session kept to what was asked. No host offers it: consent is a person's."""
    with store_for(caller, Need(arguments.session_id)) as db:
        session = find_session(db, arguments.session_id)
        asked = question(db, session)
    notes = [Llm.TURNS_CUT(count=asked.turns_left_out)] if asked.turns_left_out else []
    provider = None
    try:
        provider = Provider.chosen(arguments.provider, arguments.llm)
    except Problem as problem:
        notes.append(problem.message)
    agreed = arguments.consent and arguments.request_digest in (None, asked.digest)
    if provider and agreed:
        opinion: Opinion | None = ask(session, asked, provider)
    else:
        opinion = stored_opinion(session["source"], session["id"])
        if opinion and opinion.is_old(session, asked):
            notes.insert(0, Llm.OPINION_OLD(turn=opinion.turns))
        if provider:
            notes.append(Llm.CONSENT_NEEDED(size=len(asked.text), model=provider.model, host=provider.host))
    return Intent(
        request=asked.text,
        request_digest=asked.digest,
        destination=provider.host if provider else None,
        sent=bool(provider and agreed),
        opinion=opinion,
        notes=notes,
    )
