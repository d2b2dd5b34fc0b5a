from msgspec import Struct, field
from pydantic import Field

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
    Tools,
    TurnEnd,
    failed,
    passed,
)


class Say(Phrases):
    TITLE = "Duplicate retrieval", "重复获取"
    READ_AGAIN = (
        "{path} was read {times} times with no change between.",
        "{path} 在没有变化的情况下被读取了 {times} 次。",
    )
    SEARCHED_AGAIN = (
        "The search for '{pattern}' ran {times} times with no change between.",
        "对“{pattern}”的搜索在没有变化的情况下执行了 {times} 次。",
    )
    NOT_REPEATED = "It was not fetched too often.", "没有过多地重复获取。"


_NOT_REPEATED = Say.NOT_REPEATED()


class DuplicateRetrieval(Archetype):
    """What a context window has just fetched, unchanged, is not read or searched for again."""

    name = "duplicate-retrieval"
    presets = [Preset("R3", Say.TITLE())]
    topic = "repeats"

    class Params(Model):
        read_tools: Tools = Tools(["Read"])
        search_tools: Tools = Tools(["Grep"])
        threshold: int = Field(2, ge=2)
        within_calls: Positive = 5
        """After more calls than this, a second look is taken to be needed."""

    class State(Struct):
        retrievals: Retrievals = field(default_factory=Retrievals)

    params: Params
    state: State

    def on_read(self, event: Event) -> Findings | None:
        held = self.state.retrievals.note(event, self.workspace, self.params.within_calls)
        if not held or not isinstance(event, Read | Search):
            return None
        if not (self.params.read_tools.cover(event) or self.params.search_tools.cover(event)):
            return None
        if held.times < self.params.threshold:
            return [passed(_NOT_REPEATED, held.first)]
        if isinstance(event, Read):
            reason = Say.READ_AGAIN(path=self.workspace.relative(event.path), times=held.times)
        else:
            reason = Say.SEARCHED_AGAIN(pattern=event.pattern, times=held.times)
        return self.state.retrievals.defer(failed(reason, held.first, event, turn=event.turn), event)

    on_search = on_change = on_run = on_compaction = on_prompt = on_injection = on_read

    def on_turn_end(self, end: TurnEnd) -> Findings:
        return self.state.retrievals.due()


PROVIDES = [DuplicateRetrieval()]
