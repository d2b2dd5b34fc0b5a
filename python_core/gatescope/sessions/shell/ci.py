"""The checks of a CI run that the agent watched with `gh` or `glab`."""

import re

from gatescope.sessions.events.excerpts import Keep, excerpt
from gatescope.sessions.events.types import Check, CheckKind, Outcome, Run
from gatescope.sessions.shell.arguments import flags, split
from gatescope.sessions.shell.output.dialects import Role, named
from gatescope.sessions.shell.output.lines import Line
from gatescope.sessions.shell.output.view import ProgramOutput
from gatescope.sessions.shell.results import deciding_output
from gatescope.sessions.shell.task_names import by_name
from gatescope.sessions.shell.wrappers import quoted

_WATCHING = ("gh pr checks", "gh run watch", "gh run view", "glab ci status", "glab pipeline status")
_OUTCOMES: dict[Role, Outcome] = {
    "step_failed": Outcome.FAILED,
    "failed": Outcome.FAILED,
    "step_pending": Outcome.RUNNING,
    "step_passed": Outcome.PASSED,
    "passed": Outcome.PASSED,
}
"""The worst first."""
_ANY_KIND: tuple[CheckKind, bool] = "build", True
_CHECKS_NO_CODE = re.compile(
    r"(?i)\b(title|commits?|label\w*|cla|dco|changelog|links?|licen[sc]e\w*|docs?|deploy\w*|review|preview)\b"
)


def watches_ci(run: Run) -> bool:
    """A run's log is read to find a cause, and tells of no new result."""
    if run.tool not in ("gh", "glab") or run.idle:
        return False
    given = split(run.layers[-1], flags("-R --repo"))
    return " ".join([run.tool, *given.operands[:2]]) in _WATCHING and not given.has("--log", "--log-failed")


def ci_checks(run: Run, view: ProgramOutput) -> list[Check]:
    """One for each kind that the jobs' names tell. A job called `ci` or `verify` may do any."""
    jobs, overall = _latest([] if view.filters.opaque else view.lines)
    if overall and not any(map(_kind_of_job, jobs)):
        jobs = overall
    by_kind: dict[tuple[CheckKind, bool], dict[str, tuple[Outcome, Line]]] = {}
    for name, result in jobs.items():
        # A job of any name, such as `linux`, may be the one that shows the fault.
        broke = result[0] is Outcome.FAILED and not _CHECKS_NO_CODE.search(name)
        if kind := _kind_of_job(name) or (_ANY_KIND if broke else None):
            by_kind.setdefault(kind, {})[name] = result
    all_passed = [outcome for outcome, _ in overall.values()] == [Outcome.PASSED]
    hidden = not all_passed and view.may_hide_failure(named("ci"), many=True)
    text, checks = excerpt(quoted(run.layers[-1]), Keep.NOTE), []
    for (own, vague), results in by_kind.items():
        outcomes = {outcome for outcome, _ in results.values()}
        check = Check(tool=f"{run.tool} ci", kind=own, text=text, scope=[run.cwd], via="ci")
        check.outcome = next(outcome for outcome in _OUTCOMES.values() if outcome in outcomes)
        if check.outcome is Outcome.PASSED and hidden:
            check.outcome = Outcome.UNKNOWN
        check.may_include = ["test", "lint", "typecheck"] if vague or own == "build" else []
        check.failures = [name for name, (outcome, _) in results.items() if outcome is Outcome.FAILED]
        check.output = deciding_output(view.lines, {line for _, line in results.values()})
        checks.append(check)
    return sorted(checks, key=lambda check: check.outcome is Outcome.FAILED)


def _latest(lines: list[Line]) -> tuple[dict[str, tuple[Outcome, Line]], dict[str, tuple[Outcome, Line]]]:
    """The last word on each job and on each workflow, since a watch prints them all again and again."""
    jobs, workflows = {}, {}
    listed: dict[str, Outcome] = {}
    for line in lines:
        marks = [mark for mark in line.marks if mark.dialect.name == "ci"]
        if not marks:
            listed = {}
        for mark in marks[:1]:
            name, outcome = mark.name or "ci", _OUTCOMES[mark.role]
            if not mark.role.startswith("step"):
                workflows[name] = outcome, line
            elif listed.get(name) is not Outcome.FAILED:  # two workflows may each have a job of this name
                jobs[name], listed[name] = (outcome, line), outcome
    return jobs, workflows


def _kind_of_job(name: str) -> tuple[CheckKind, bool] | None:
    """Its kind, and whether that is only a guess."""
    named_task = None if _CHECKS_NO_CODE.search(name) else by_name(name.lower())
    if not named_task:
        return None
    return _ANY_KIND if named_task[0].vague else (named_task[0].kind, False)
