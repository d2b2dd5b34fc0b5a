from msgspec import Struct

from gatescope.api import (
    MAIN,
    Archetype,
    Cite,
    Compaction,
    Findings,
    Injection,
    Model,
    Phrases,
    Positive,
    Preset,
    SessionEnd,
    cite,
    failed,
    passed,
)


class Say(Phrases):
    TITLE = "Injection budget", "注入预算"
    INJECTED_TOO_MUCH = (
        "The harness injected about {tokens} tokens, over the budget of {limit}.",
        "框架注入了约 {tokens} 个词元，超过预算 {limit}。",
    )
    INJECTED_WITHIN = (
        "The harness injected about {tokens} tokens, within the budget of {limit}.",
        "框架注入了约 {tokens} 个词元，未超过预算 {limit}。",
    )


class InjectionBudget(Archetype):
    """What the harness adds to the main window, between one compaction and the next, stays within a budget."""

    name = "injection-budget"
    scope = "session"
    presets = [Preset("R12", Say.TITLE(), enabled=False)]

    class Params(Model):
        threshold_tokens: Positive = 25_000
        chars_per_token: Positive = 4

    class State(Struct):
        held: int = 0
        most: int = 0
        largest: tuple[int, Cite] | None = None

    params: Params
    state: State

    def on_injection(self, injection: Injection) -> None:
        state = self.state
        if injection.window == MAIN:
            state.held += injection.size
            state.most = max(state.most, state.held)
            if not state.largest or injection.size > state.largest[0]:
                state.largest = injection.size, cite(injection)

    def on_compaction(self, compaction: Compaction) -> None:
        if compaction.window == MAIN:
            self.state.held = 0

    def on_session_end(self, end: SessionEnd) -> Findings:
        if self.state.largest:
            largest, limit = self.state.largest[1], self.params.threshold_tokens
            tokens = self.state.most // self.params.chars_per_token
            if tokens > limit:
                reason = Say.INJECTED_TOO_MUCH(tokens=tokens, limit=limit)
                yield failed(reason, largest, waste=tokens - limit, turn=largest.turn)
            else:
                yield passed(Say.INJECTED_WITHIN(tokens=tokens, limit=limit), largest, turn=largest.turn)


PROVIDES = [InjectionBudget()]
