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
        "After {minutes} idle minutes, {rewritten} tokens were sent anew and {read} read from the cache. "
        "Compacting before a pause, or a new session after it, costs less.",
        "空闲 {minutes} 分钟后，重新发送了 {rewritten} 个词元，只从缓存读取了 {read} 个。"
        "在停顿之前压缩上下文，或在之后新开会话，开销会更小。",
    )
    NO_EXPIRY = "The pause before this turn cost little or nothing.", "本轮之前的停顿几乎没有带来开销。"


class BudgetPattern(Archetype):
    """A large context is not taken up again after its prompt cache has expired."""

    name = "budget-pattern"
    presets = [Preset("R9", Say.TITLE())]

    class Params(Model):
        wakeup_window_sec: Positive = 300
        min_tokens: Positive = 100_000
        """People take breaks. A smaller loss is not worth a change of habit."""

    class State(Struct):
        cache: CacheWatch = field(default_factory=CacheWatch)

    params: Params
    state: State

    def on_request(self, event: Request | Compaction) -> Findings | None:
        use = self.state.cache.note(event)
        if not use or not use.new_turn:
            return None
        if use.lost and use.rewritten >= self.params.min_tokens and use.idle > self.params.wakeup_window_sec:
            reason = Say.CACHE_EXPIRED(
                minutes=round(use.idle / 60), rewritten=f"{use.rewritten:,}", read=f"{use.read:,}"
            )
            return [failed(reason, event, waste=use.rewritten, tag="ttl-expiry")]
        return [passed(Say.NO_EXPIRY(), event)]

    on_compaction = on_request


PROVIDES = [BudgetPattern()]
