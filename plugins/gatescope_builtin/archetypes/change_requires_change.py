import re

from msgspec import Struct
from pydantic import Field

from gatescope.api import (
    Archetype,
    Audit,
    Change,
    Cite,
    Command,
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
    resolve,
    unproven,
)

_PATH = re.compile(r"[\w./-]{3,300}")
_WROTE = re.compile(r"generat|creat|writ|wrote|added|updated|^\s*\+ ", re.IGNORECASE)


class Say(Phrases):
    ACCOMPANIED = "{path} changed together with {requires}.", "{path} 已与 {requires} 一同修改。"
    UNACCOMPANIED = "{path} changed, and {requires} did not.", "修改了 {path}，但没有修改 {requires}。"
    COMPANION_UNKNOWN = (
        "The log does not show that {requires} changed together with {path}.",
        "日志未能表明 {requires} 与 {path} 一同修改过。",
    )


class ChangeRequiresChange(Archetype):
    """A turn that changes matching paths also changes one that matches `requires`, itself or by a generator."""

    name = "change-requires-change"

    class Params(Model):
        paths: Globs = Field(min_length=1)
        requires: Globs = Field(min_length=1)
        generators: Commands = Field(Commands(), description="Commands that make the required change.")

    class State(Struct):
        change: Cite | None = None
        path: str = ""
        surely_changed: bool = False
        companion: Cite | None = None
        companion_path: str = ""
        """Empty if a program made it, which cannot have seen a later change."""
        doubt: Cite | None = None
        """A script that may have made the required change, or such a change in an earlier turn."""
        reported: bool = False
        """The output of the command at hand says that it wrote a required file."""
        due: bool = False

    params: Params
    state: State

    def on_change(self, change: Change) -> None:
        path, state = self.workspace.relative(change.path), self.state
        if not change.happened or path.startswith(("/", "~")):  # outside the workspace
            return
        if self.params.requires.match(path):
            if change.operation not in ("delete", "move"):
                self._accompany(change, is_sure=change.outcome is Outcome.PASSED)
            elif state.companion and change.operation == "delete" and self._is_companion(path):
                state.companion, state.doubt, state.due = None, cite(change), bool(state.change)
        elif self.params.paths.match(path):
            if state.companion and (state.companion.turn < change.turn or not state.companion_path):
                self.state = state = self.State(doubt=state.companion)
            state.change, state.path, state.due = cite(change), path, True
            state.surely_changed |= change.outcome is Outcome.PASSED

    def on_command(self, command: Command) -> None:
        lines = filter(_WROTE.search, command.output.splitlines()) if self.state.change else ()
        named = (resolve(word, command.cwd) for line in lines for word in _PATH.findall(line))
        self.state.reported = any(self.params.requires.match(self.workspace.relative(path)) for path in named)

    def on_run(self, run: Run) -> None:
        is_generator = bool(self.params.generators.match(run))
        if (self.state.change or is_generator) and run.happened and (is_generator or run.script):
            is_shown = is_generator or self.state.reported
            self._accompany(run, is_sure=is_shown and run.outcome is Outcome.PASSED)

    def on_turn_end(self, end: TurnEnd) -> Findings:
        if self.state.due:
            self.state.due = False
            yield self._verdict()

    def on_audit(self, audit: Audit) -> Findings:
        if self.state.change:
            yield self._verdict()

    def _accompany(self, action: Change | Run, *, is_sure: bool) -> None:
        state = self.state
        state.due |= bool(state.change and not state.companion and is_sure)
        state.companion, state.doubt = (cite(action), None) if is_sure else (state.companion, cite(action))
        if is_sure:
            state.companion_path = self.workspace.relative(action.path) if type(action) is Change else ""

    def _is_companion(self, path: str) -> bool:
        return not self.state.companion_path or f"{self.state.companion_path}/".startswith(f"{path}/")

    def _verdict(self) -> Finding:
        state = self.state
        values = {"path": state.path, "requires": ", ".join(self.params.requires)}
        if state.companion:
            return passed(Say.ACCOMPANIED(**values), state.change, state.companion)
        if state.doubt or not state.surely_changed:
            return unproven(Say.COMPANION_UNKNOWN(**values), state.change, state.doubt)
        return failed(Say.UNACCOMPANIED(**values), state.change)


PROVIDES = [ChangeRequiresChange()]
