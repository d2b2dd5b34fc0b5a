from msgspec import Struct, field

from gatescope.api import (
    Archetype,
    Event,
    Findings,
    Model,
    Phrases,
    Positive,
    Preset,
    Read,
    Retrievals,
    Search,
    TurnEnd,
    failed,
)


class Say(Phrases):
    TITLE = "Cost of re-reads", "重复读取的开销"
    REREAD_COST = (
        "Fetching {path} again cost about {tokens} tokens.",
        "再次获取 {path} 约消耗 {tokens} 个词元。",
    )
    REREAD_UNMEASURED = (
        "{path} was fetched again, at a cost that the log does not show.",
        "{path} 被再次获取，日志未记录其开销。",
    )


class RereadWasteCost(Archetype):
    """Puts a price in tokens on each repeated read or search. It only measures, so it never passes."""

    name = "reread-waste-cost"
    presets = [Preset("R8", Say.TITLE())]
    topic = "cost"

    class Params(Model):
        chars_per_token: Positive = 4
        within_calls: Positive = 5

    class State(Struct):
        retrievals: Retrievals = field(default_factory=Retrievals)

    params: Params
    state: State

    def on_read(self, event: Event) -> Findings | None:
        held = self.state.retrievals.note(event, self.workspace, self.params.within_calls)
        if not held or held.times == 1 or not isinstance(event, Read | Search):
            return None
        if isinstance(event, Search) and event.names_only:
            return None
        path = self.workspace.relative(event.path)
        if event.size is None:
            return [failed(Say.REREAD_UNMEASURED(path=path), held.first, event, tag="reread")]
        tokens = event.size // self.params.chars_per_token
        reason = Say.REREAD_COST(path=path, tokens=tokens)
        cost = failed(reason, held.first, event, waste=tokens, tag="reread", turn=event.turn)
        return self.state.retrievals.defer(cost, event)

    on_search = on_change = on_run = on_compaction = on_prompt = on_injection = on_read

    def on_turn_end(self, end: TurnEnd) -> Findings:
        return self.state.retrievals.due()


PROVIDES = [RereadWasteCost()]
