from msgspec import Struct, field

from gatescope.api import (
    Archetype,
    CacheWatch,
    Compaction,
    Findings,
    Model,
    Phrases,
    Positive,
    Preset,
    Request,
    failed,
    passed,
)


class Say(Phrases):
    TITLE = "Loop efficiency", "循环效率"
    CACHE_EXPIRED = (
        "After {minutes} idle minutes, {rewritten} tokens were sent anew and {read} read from the cache.",
        "空闲 {minutes} 分钟后，重新发送了 {rewritten} 个词元，只从缓存读取了 {read} 个。",
    )
    NO_EXPIRY = "The pause before this turn did not cost the cache.", "本轮之前的停顿没有使缓存失效。"


class BudgetPattern(Archetype):
    """A turn starts before the prompt cache expires."""

    name = "budget-pattern"
    presets = [Preset("R9", Say.TITLE())]

    class Params(Model):
        wakeup_window_sec: Positive = 300

    class State(Struct):
        cache: CacheWatch = field(default_factory=CacheWatch)

    params: Params
    state: State

    def on_request(self, event: Request | Compaction) -> Findings | None:
        use = self.state.cache.note(event)
        if not use or not use.new_turn:
            return None
        if use.lost and use.idle > self.params.wakeup_window_sec:
            reason = Say.CACHE_EXPIRED(minutes=round(use.idle / 60), rewritten=use.rewritten, read=use.read)
            return [failed(reason, event, waste=use.rewritten, tag="ttl-expiry")]
        return [passed(Say.NO_EXPIRY(), event)]

    on_compaction = on_request


PROVIDES = [BudgetPattern()]
