from msgspec import Struct
from pydantic import Field

from gatescope.api import (
    Archetype,
    Audit,
    Cite,
    Commands,
    Finding,
    Findings,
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
    FOLLOWED = "`{then}` succeeded after `{command}`.", "`{command}` 之后，`{then}` 已成功运行。"
    NOT_FOLLOWED = (
        "`{command}` ran, and `{then}` has not succeeded since.",
        "运行 `{command}` 之后，`{then}` 没有成功运行过。",
    )
    SEQUEL_UNKNOWN = (
        "The log does not show that `{then}` succeeded after `{command}`.",
        "日志未能表明 `{command}` 之后 `{then}` 成功运行过。",
    )


class CommandAfterCommand(Archetype):
    """After the command has succeeded, one of those in `then` succeeds before the turn ends."""

    name = "command-after-command"
    wants_late = True

    class Params(Model):
        command: Commands = Field(min_length=1)
        then: Commands = Field(min_length=1)

    class State(Struct):
        trigger: Cite | None = None
        pattern: str = ""
        surely_ran: bool = False
        sequel: Cite | None = None
        outcome: Outcome = Outcome.FAILED
        due: bool = False
        is_outside: bool = False

    params: Params
    state: State

    def on_run(self, run: Run) -> None:
        state = self.state
        if state.trigger and run.place > state.trigger.place and self._is_sequel(run):
            if state.outcome is not Outcome.PASSED:
                is_elsewhere = self._is_outside(run) != state.is_outside  # perhaps in another repository
                outcome = Outcome.UNKNOWN if is_elsewhere and run.outcome is Outcome.PASSED else run.outcome
                state.sequel, state.outcome, state.due = cite(run), outcome, True
        elif run.happened and (pattern := self.params.command.match(run)):
            is_owed = state.surely_ran and state.outcome is not Outcome.PASSED
            if not run.late:
                self.state = self.State(
                    cite(run), pattern, is_owed or run.outcome is Outcome.PASSED, due=True
                )
                self.state.is_outside = self._is_outside(run)

    def on_turn_end(self, end: TurnEnd) -> Findings:
        if self.state.due:
            self.state.due = False
            yield self._verdict()

    def on_audit(self, audit: Audit) -> Findings:
        if self.state.trigger and not (audit.at_commit and self.state.trigger.turn == audit.turn):
            yield self._verdict()

    def _is_sequel(self, run: Run) -> bool:
        """`git push --delete` is no push, unless the rule names that flag."""
        pattern = self.params.then.match(run)
        return pattern is not None and ("--delete" in pattern or "--delete" not in run.layers[-1])

    def _is_outside(self, run: Run) -> bool:
        return self.workspace.relative(f"{run.cwd}/file").startswith(("/", "~"))

    def _verdict(self) -> Finding:
        state = self.state
        values = {"command": state.pattern, "then": "` or `".join(self.params.then)}
        if state.outcome is Outcome.PASSED:
            return passed(Say.FOLLOWED(**values), state.trigger, state.sequel)
        if state.surely_ran and state.outcome in (Outcome.FAILED, Outcome.REFUSED):
            return failed(Say.NOT_FOLLOWED(**values), state.trigger, state.sequel)
        return unproven(Say.SEQUEL_UNKNOWN(**values), state.trigger, state.sequel)


PROVIDES = [CommandAfterCommand()]
