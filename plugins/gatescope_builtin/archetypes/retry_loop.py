from msgspec import Struct
from pydantic import Field

from gatescope.api import (
    Action,
    Archetype,
    Change,
    Check,
    Cite,
    Command,
    Findings,
    Model,
    Outcome,
    Phrases,
    Run,
    TurnEnd,
    cite,
    digest,
    failed,
    passed,
)

_LOOKING = frozenset("cat ls grep rg sed head tail nl wc find echo pwd cd sleep which true date".split())  # noqa: SIM905
_GIT_LOOKING = ("status", "diff", "log", "show")


class Say(Phrases):
    RETRY_LOOP = (
        "`{call}` failed {count} times with nothing changed between.",
        "`{call}` 在没有任何改变的情况下失败了 {count} 次。",
    )
    NO_LOOP = "No failing call was repeated blindly.", "没有盲目重试失败的调用。"


class RetryLoop(Archetype):
    """The same call does not fail `threshold` times in a turn with nothing changed between."""

    name = "retry-loop"

    class Params(Model):
        threshold: int = Field(3, ge=2)

    class State(Struct):
        failures: dict[str, list[Cite]] = {}
        call: Cite | None = None
        key: str = ""
        """The call whose steps are coming in."""
        failed: bool = False
        looped: bool = False

    params: Params
    state: State

    def on_action(self, action: Action) -> Findings:
        state = self.state
        if not action.step:
            whole = (
                action.text
                if isinstance(action, Command)
                else cite(action).text + getattr(action, "removed", "")
            )
            state.call, state.key = (
                cite(action),
                digest(f"{action.window} {getattr(action, 'cwd', '')} {whole}"),
            )
        seen = state.failures.get(state.key, [])
        if action.outcome is Outcome.FAILED and (not action.step or isinstance(action, Check)):
            if state.call and state.call not in seen:
                seen = state.failures[state.key] = [*seen, state.call]
                state.failed = True
                if len(seen) == self.params.threshold:
                    state.looped = True
                    yield failed(Say.RETRY_LOOP(call=state.call.text, count=len(seen)), *seen)
        elif _changes_something(action):
            state.failures = {state.key: seen} if seen and action.step else {}
        elif isinstance(action, Check) and action.outcome is Outcome.PASSED:
            state.failures.pop(state.key, None)

    def before(self, call: object) -> Findings:
        return []  # whether it would fail again cannot be foreseen

    def on_turn_end(self, end: TurnEnd) -> Findings:
        if self.state.failed and not self.state.looped:
            yield passed(Say.NO_LOOP())
        self.state = self.State()


def _changes_something(action: Action) -> bool:
    if isinstance(action, Run):
        looking = action.tool in _LOOKING or (
            action.tool == "git" and action.layers[-1][1:2] in ([w] for w in _GIT_LOOKING)
        )
        return not looking and action.outcome is not Outcome.FAILED
    return isinstance(action, Change) and action.happened


PROVIDES = [RetryLoop()]
