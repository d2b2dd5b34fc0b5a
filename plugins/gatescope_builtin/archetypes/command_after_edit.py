from msgspec import Struct
from pydantic import Field

from gatescope.api import (
    Archetype,
    Audit,
    Change,
    Cite,
    Commands,
    Finding,
    Findings,
    Globs,
    Model,
    Outcome,
    Phrases,
    Run,
    TurnEnd,
    cite,
    failed,
    passed,
    unproven,
)


class Say(Phrases):
    FOLLOWED_UP = "`{command}` succeeded after {path} changed.", "修改 {path} 之后，`{command}` 已成功运行。"
    NOT_FOLLOWED_UP = (
        "{path} changed, and `{commands}` has not succeeded since.",
        "修改 {path} 之后，`{commands}` 没有成功运行过。",
    )
    FOLLOW_UP_UNKNOWN = (
        "The log does not show whether `{command}` succeeded.",
        "日志未能表明 `{command}` 是否成功。",
    )
    CHANGE_UNSURE = (
        "{path} may have changed, and `{commands}` has not succeeded since.",
        "{path} 可能已被修改，此后 `{commands}` 没有成功运行过。",
    )


class CommandAfterEdit(Archetype):
    """After the last change to matching paths, one of the commands succeeds before the turn ends."""

    name = "command-after-edit"
    wants_late = True

    class Params(Model):
        paths: Globs = Field(Globs(), description="Without any, a change to any code counts.")
        commands: Commands = Field(min_length=1)

    class State(Struct):
        change: Cite | None = None
        path: str = ""
        surely_changed: bool = False
        run: Cite | None = None
        outcome: Outcome = Outcome.FAILED
        due: bool = False

    params: Params
    state: State

    def on_change(self, change: Change) -> None:
        path, state = self.workspace.relative(change.path), self.state
        counts = self.params.paths.match(path) if self.params.paths else self.workspace.changes_code(change)
        if change.happened and counts:
            sure = change.outcome is Outcome.PASSED or (
                state.surely_changed and state.outcome is not Outcome.PASSED
            )
            self.state = self.State(cite(change), path, sure, due=True)

    def on_run(self, run: Run) -> None:
        state = self.state
        if state.change and run.place > state.change.place and self.params.commands.match(run):
            state.due |= state.outcome is not Outcome.PASSED
            if state.outcome is not Outcome.PASSED or run.outcome is Outcome.FAILED:
                state.run, state.outcome = cite(run), run.outcome

    def on_turn_end(self, end: TurnEnd) -> Findings:
        if self.state.due:
            self.state.due = False
            yield self._verdict()

    def on_audit(self, audit: Audit) -> Findings:
        if self.state.change:
            yield self._verdict()

    def _verdict(self) -> Finding:
        state, commands = self.state, "` or `".join(self.params.commands)
        if state.run and state.outcome is Outcome.PASSED:
            return passed(Say.FOLLOWED_UP(command=state.run.text, path=state.path), state.change, state.run)
        if state.run and state.outcome is not Outcome.FAILED:
            return unproven(Say.FOLLOW_UP_UNKNOWN(command=state.run.text), state.change, state.run)
        if not state.surely_changed:
            return unproven(Say.CHANGE_UNSURE(path=state.path, commands=commands), state.change)
        return failed(Say.NOT_FOLLOWED_UP(path=state.path, commands=commands), state.change, state.run)


PROVIDES = [CommandAfterEdit()]
