from msgspec import Struct, field

from gatescope.api import (
    MAIN,
    Archetype,
    CacheWatch,
    Cite,
    Compaction,
    Findings,
    Injection,
    Model,
    Phrases,
    Preset,
    Request,
    cite,
    failed,
    passed,
)

_SHORTEST_CACHE_SECONDS = 300


class Say(Phrases):
    TITLE = "Stable prefix", "保持前缀稳定"
    PREFIX_MUTATED = (
        "After {change}, {rewritten} tokens were sent anew and {read} read from the cache.",
        "{change} 之后，重新发送了 {rewritten} 个词元，只从缓存读取了 {read} 个。",
    )
    PREFIX_KEPT = "The cache outlived {change}.", "{change} 之后缓存仍然有效。"


class StablePrefixMutation(Archetype):
    """Tools and listings do not change in mid-session at the cost of the prompt cache."""

    name = "stable-prefix-mutation"
    presets = [Preset("R11", Say.TITLE())]

    class Params(Model):
        prefix_delta_kinds: list[str] = [
            "deferred_tools_delta",
            "agent_listing_delta",
            "mcp_instructions_delta",
            "tools_changed",
        ]

    class State(Struct):
        cache: CacheWatch = field(default_factory=CacheWatch)
        delta: Cite | None = None

    params: Params
    state: State

    def on_injection(self, injection: Injection) -> None:
        if injection.window == MAIN and injection.kind in self.params.prefix_delta_kinds:
            self.state.delta = cite(injection)

    def on_request(self, request: Request) -> Findings | None:
        use, delta = self.state.cache.note(request), self.state.delta
        if not delta or request.window != MAIN or not request.context:
            return None
        self.state.delta = None
        if not use or (use.lost and use.idle > _SHORTEST_CACHE_SECONDS):
            return None  # there was no cache to lose, or it may simply have expired
        if not use.lost:
            return [passed(Say.PREFIX_KEPT(change=delta.text), delta, request)]
        reason = Say.PREFIX_MUTATED(change=delta.text, rewritten=use.rewritten, read=use.read)
        return [failed(reason, delta, request, waste=use.rewritten, tag="prefix-mutation")]

    def on_compaction(self, compaction: Compaction) -> None:
        self.state.cache.note(compaction)


PROVIDES = [StablePrefixMutation()]
