"""The git commits that a command created."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from gatescope.sessions.events.types import Action, Command, Commit, Outcome, Run
from gatescope.sessions.shell.arguments import split
from gatescope.sessions.shell.effects import GIT_VALUED

_ANNOUNCED = re.compile(
    r"^\[([^\s\[\]]+|detached HEAD)(?: \([^()\n]{1,30}\))? ([0-9a-f]{7,64})\] ([^\r\n]*)",
    re.MULTILINE,
)
_ALSO_COMMIT = {"am", "cherry-pick", "merge", "rebase", "revert"}
_NOTHING_TO_COMMIT = re.compile(r"^(nothing (added )?to commit|no changes added to commit)", re.MULTILINE)


def commits_in(command: Command, steps: Sequence[Action]) -> list[Commit]:
    """Those that git announced, or else one for each `git commit` that may have gone through in silence."""
    runs = [step for step in steps if type(step) is Run and (step.script or step.tool == "git")]
    asked = [run for run in runs if _verb(run) == "commit" and not run.idle]
    # Without such a program, the line is only being shown, as by `cat`.
    makers = asked or [run for run in runs if run.script or _verb(run) in _ALSO_COMMIT]
    if not makers:
        return []
    if announced := _ANNOUNCED.findall(command.output):
        made = Commit(
            tool="git", outcome=Outcome.PASSED, amends=any(map(_amends, asked)), ended=command.ended
        )
        return [replace(made, branch=branch, sha=sha, subject=subject) for branch, sha, subject in announced]
    silent = [] if _NOTHING_TO_COMMIT.search(command.output) else [run for run in asked if run.happened]
    return [
        Commit(tool="git", outcome=run.outcome, amends=_amends(run), ended=command.ended) for run in silent
    ]


def _amends(run: Run) -> bool:
    return "--amend" in run.layers[-1]


def _verb(run: Run) -> str:
    return "".join(split(run.layers[-1], GIT_VALUED, leading=True).operands[:1]) if run.tool == "git" else ""
