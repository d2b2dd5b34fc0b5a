"""The steps inside a call: what a command did, and what an unknown tool may have done."""

from msgspec.structs import replace

from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import Action, Change, Command, Event, McpCall, Outcome, Run, ToolCall
from gatescope.sessions.events.unknown_tools import may_write
from gatescope.sessions.shell.analysis import Analyser
from gatescope.sessions.shell.commits import commits_in

COMPOSITE = (Command, McpCall, ToolCall)


def steps_of(call: Event, analyser: Analyser, cwd: str) -> list[Action]:
    """The runs, reads, changes, checks and commits inside a call, in order. Other events have none."""
    if isinstance(call, Command):
        steps = analyser.steps(call)
        steps = _with_changes(steps, call.changes) if call.changes is not None else steps
        return _inside(call, [*steps, *commits_in(call, steps)])
    if isinstance(call, McpCall | ToolCall) and call.happened and (files := may_write(call)) is not None:
        changes: list[Action] = [Change(tool=call.tool, path=resolve(file, cwd)) for file in files]
        return _inside(call, changes or [Run(tool=call.tool, layers=[[call.tool]], cwd=cwd, writes="maybe")])
    return []


def _with_changes(steps: list[Action], seen: list[Change]) -> list[Action]:
    """Adds the changes that the host saw and that the command's text does not explain.

    The host does not say which program made them. They are put down to the last that may write, and are
    sure only if no other could have made them on the other side of a check.
    """
    told = {step.path for step in steps if type(step) is Change}
    runs = [at for at, step in enumerate(steps) if type(step) is Run]
    writers = [at for at, step in enumerate(steps) if type(step) is Run and step.writes != "no"]
    if any(steps[at].tool in ("git", "gh") for at in writers):
        return steps  # moving between branches changes files, but writes no new code
    suspects = writers or runs[:1] or [-1]
    sure = all(type(step) in (Run, Change) for step in steps[suspects[0] : suspects[-1]])
    outcome, after = Outcome.PASSED if sure else Outcome.UNKNOWN, suspects[-1] + 1
    found = [replace(change, outcome=outcome) for change in seen if change.path not in told]
    if sure:  # the list says all that they wrote
        steps = [replace(step, writes="no") if type(step) is Run else step for step in steps]
    return [*steps[:after], *found, *steps[after:]]


def _inside(call: Action, steps: list[Action]) -> list[Action]:
    for number, step in enumerate(steps, 1):
        step.id, step.time, step.window, step.inherited = call.id, call.time, call.window, call.inherited
        step.turn, step.seq, step.step, step.inner, step.late = call.turn, call.seq, number, True, call.late
    return steps
