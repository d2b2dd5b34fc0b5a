from msgspec import Struct

from gatescope.api import (
    Archetype,
    Cite,
    Findings,
    Hook,
    Model,
    Outcome,
    Phrases,
    Positive,
    Preset,
    SessionEnd,
    cite,
    failed,
    passed,
)


class Say(Phrases):
    TITLE = "Neglected hook errors", "被忽视的钩子错误"
    HOOK_BROKEN = "The hook {hook} broke {count} times.", "钩子 {hook} 出错 {count} 次。"
    HOOKS_SOUND = (
        "Hooks ran {count} times, and none kept breaking.",
        "钩子运行了 {count} 次，没有反复出错的。",
    )


class HookHygiene(Archetype):
    """No hook is left to break again and again. One that blocks on purpose is not broken."""

    name = "hook-hygiene"
    scope = "session"
    presets = [Preset("R10", Say.TITLE())]

    class Params(Model):
        threshold: Positive = 2

    class State(Struct):
        runs: int = 0
        first: Cite | None = None
        errors: dict[str, tuple[int, Cite]] = {}

    params: Params
    state: State

    def on_hook(self, hook: Hook) -> None:
        state = self.state
        state.runs, state.first = state.runs + 1, state.first or cite(hook)
        if hook.outcome is Outcome.FAILED:
            name = f"{hook.name} {hook.command}".strip()
            state.errors[name] = (state.errors[name][0] + 1 if name in state.errors else 1), cite(hook)

    def on_session_end(self, end: SessionEnd) -> Findings:
        broken = {name: seen for name, seen in self.state.errors.items() if seen[0] >= self.params.threshold}
        for name, (count, last) in broken.items():
            yield failed(Say.HOOK_BROKEN(hook=name, count=count), last, turn=last.turn)
        if (first := self.state.first) and not broken:
            yield passed(Say.HOOKS_SOUND(count=self.state.runs), first, turn=first.turn)


PROVIDES = [HookHygiene()]
