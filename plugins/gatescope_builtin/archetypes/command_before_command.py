from msgspec import Struct
from pydantic import Field

from gatescope.api import (
    Archetype,
    Change,
    Cite,
    Commands,
    Findings,
    Model,
    Outcome,
    Phrases,
    Run,
    cite,
    failed,
    passed,
    unproven,
)


class Say(Phrases):
    PREPARED = "`{required}` succeeded before `{command}`.", "`{command}` 之前，`{required}` 已成功运行。"
    UNPREPARED = (
        "`{command}` needs `{required}` to have succeeded since the last code change.",
        "`{command}` 要求在最后一次修改代码之后成功运行过 `{required}`。",
    )
    PREPARATION_UNKNOWN = (
        "The log does not show that `{required}` succeeded on the code that `{command}` ran on.",
        "日志未能表明 `{required}` 在 `{command}` 所用的代码上成功运行过。",
    )


class CommandBeforeCommand(Archetype):
    """When the command runs, one of the required ones has succeeded since the last code change."""

    name = "command-before-command"
    wants_late = True

    class Params(Model):
        command: Commands = Field(min_length=1)
        requires: Commands = Field(min_length=1)

    class State(Struct):
        change: Cite | None = None
        required: Cite | None = None
        outcome: Outcome = Outcome.FAILED
        doubt: Cite | None = None
        wrote_docs: bool = False

    params: Params
    state: State

    def on_change(self, change: Change) -> None:
        if self.workspace.changes_code(change):
            if change.outcome is Outcome.PASSED:
                self.state = self.State(cite(change))
            else:
                self.state.doubt = cite(change)
        else:
            self.state.wrote_docs = True

    def on_run(self, run: Run) -> Findings:
        state = self.state
        if self.params.requires.match(run):
            if not run.late or (state.required and state.required.place == run.place):
                state.required, state.outcome = cite(run), run.outcome
                state.doubt = state.doubt if run.late else None
        elif run.late:
            return
        elif self.params.command.match(run):
            if state.change or state.doubt or state.required or not state.wrote_docs:
                yield from self._judge(run)
        elif run.writes != "no":
            state.doubt = cite(run)

    def _judge(self, run: Run) -> Findings:
        state = self.state
        values = {"command": run.text, "required": "` or `".join(self.params.requires)}
        if state.outcome is Outcome.PASSED and not state.doubt:
            yield passed(Say.PREPARED(**values), state.required, run)
        elif state.outcome is Outcome.FAILED and run.certain and (state.change or state.required):
            yield failed(Say.UNPREPARED(**values), state.change, state.required, run)
        else:
            yield unproven(Say.PREPARATION_UNKNOWN(**values), state.required, state.doubt, run)


PROVIDES = [CommandBeforeCommand()]
