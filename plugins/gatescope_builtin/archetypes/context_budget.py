from typing import Self

from msgspec import Struct
from pydantic import model_validator

from gatescope.api import (
    Archetype,
    Cite,
    Findings,
    Model,
    Phrases,
    Positive,
    Problem,
    Request,
    TurnEnd,
    cite,
    failed,
    passed,
)


class Say(Phrases):
    NO_LIMIT = (
        "give max_context_tokens, max_turn_tokens or both",
        "请至少提供 max_context_tokens 或 max_turn_tokens",
    )
    CONTEXT_TOO_LARGE = (
        "A request held {tokens} tokens of context, over the limit of {limit}.",
        "某次请求的上下文有 {tokens} 个词元，超过上限 {limit}。",
    )
    TURN_TOO_COSTLY = (
        "The turn took {tokens} tokens, over the limit of {limit}.",
        "本轮用了 {tokens} 个词元，超过上限 {limit}。",
    )
    WITHIN_BUDGET = (
        "The largest context was {context} tokens, and the turn took {spent}.",
        "最大上下文为 {context} 个词元，本轮共用 {spent} 个。",
    )


class ContextBudget(Archetype):
    """No request's context passes one limit, and no turn's tokens the other. Subagents and cache reads count."""

    name = "context-budget"

    class Params(Model):
        max_context_tokens: Positive | None = None
        max_turn_tokens: Positive | None = None

        @model_validator(mode="after")
        def _has_a_limit(self) -> Self:
            if not (self.max_context_tokens or self.max_turn_tokens):
                raise Problem(Say.NO_LIMIT())
            return self

    class State(Struct):
        spent: int = 0
        context: int = 0
        largest: Cite | None = None

    params: Params
    state: State

    def on_request(self, request: Request) -> None:
        self.state.spent += request.context + request.output
        if request.context > self.state.context:
            self.state.context, self.state.largest = request.context, cite(request)

    def on_turn_end(self, end: TurnEnd) -> Findings:
        state, self.state = self.state, self.State()
        limits = [
            (Say.CONTEXT_TOO_LARGE, state.context, self.params.max_context_tokens),
            (Say.TURN_TOO_COSTLY, state.spent, self.params.max_turn_tokens),
        ]
        over = [
            phrase(tokens=tokens, limit=limit) for phrase, tokens, limit in limits if limit and tokens > limit
        ]
        yield from (failed(reason, state.largest) for reason in over)
        if state.largest and not over:
            yield passed(Say.WITHIN_BUDGET(context=state.context, spent=state.spent), state.largest)


PROVIDES = [ContextBudget()]
