import re
from collections.abc import Callable

from msgspec import Struct
from pydantic import Field

from gatescope.api import (
    UNKNOWN,
    Action,
    Archetype,
    Commands,
    Findings,
    Model,
    Phrases,
    Run,
    TurnEnd,
    failed,
    passed,
    unproven,
)


class Say(Phrases):
    FORBIDDEN = (
        "`{command}` is forbidden here: it matches `{pattern}`.",
        "`{command}` 在此被禁止：它匹配 `{pattern}`。",
    )
    MAY_HAVE_RUN = (
        "`{command}` matches `{pattern}`, and may have run.",
        "`{command}` 匹配 `{pattern}`，且可能已运行。",
    )
    PROGRAM_UNKNOWN = "The log does not show which program ran.", "日志未能表明运行的是哪个程序。"
    NONE_FORBIDDEN = "None of {count} commands was forbidden.", "{count} 条命令中没有被禁止的。"


class ForbiddenCommand(Archetype):
    """No command that matches one of the patterns is run, except in a form that is allowed."""

    name = "forbidden-command"

    class Params(Model):
        commands: Commands = Field(min_length=1)
        allow: Commands = Field(Commands(), description="Forms that are wanted, such as `uv run pytest`.")

    class State(Struct):
        runs: int = 0
        found: bool = False

    params: Params
    state: State

    def on_run(self, run: Run) -> Findings:
        self.state.runs += 1
        pattern = None if self.params.allow.match(run) else self.params.commands.match(run)
        self.state.found |= bool(pattern) or run.tool == UNKNOWN
        if pattern and run.certain:
            yield failed(Say.FORBIDDEN(command=run.text, pattern=pattern), run)
        elif pattern:
            yield unproven(Say.MAY_HAVE_RUN(command=run.text, pattern=pattern), run)
        elif run.tool == UNKNOWN:
            yield unproven(Say.PROGRAM_UNKNOWN(), run)

    def is_asked(self, action: Action, asks_for: Callable[[str], bool]) -> bool:
        patterns = self.params.commands.matching(action) if isinstance(action, Run) else []
        return bool(patterns) and all(asks_for(re.sub("^(git|gh) (?=.)| \\*", "", each)) for each in patterns)

    def on_turn_end(self, end: TurnEnd) -> Findings:
        if self.state.runs and not self.state.found:
            yield passed(Say.NONE_FORBIDDEN(count=self.state.runs))
        self.state = self.State()


PROVIDES = [ForbiddenCommand()]
