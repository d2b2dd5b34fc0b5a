"""The account of a task, a script or a hook, which may have run checks of several kinds."""

import re
from collections.abc import Iterable
from typing import get_args

from gatescope.sessions.events.types import CheckKind
from gatescope.sessions.shell.output.accounts import Account, Part, is_unstarted, read_part
from gatescope.sessions.shell.output.dialects import Dialect, named, of_kind, of_whole_tasks
from gatescope.sessions.shell.output.lines import FAILING_WORDS, Line
from gatescope.sessions.shell.output.summary import RunnerOutput, summarise
from gatescope.sessions.shell.output.task_echo import TaskEcho, checks_of_step, kind_of_task, task_echo
from gatescope.sessions.shell.output.view import ProgramOutput

_KINDS: tuple[CheckKind, ...] = get_args(CheckKind)
_FAILING_WORDS = re.compile(FAILING_WORDS)
_GOOD_NEWS = re.compile(
    r"(?i)\b(?:success(?:ful|fully)?|succeeded|(?:done|built|passed|completed?|finished) in)\b"
)
_NEGATION = re.compile(r"(?i)\bnot\b|n't")
_ENDING = 4
_HUSHED = {"-s", "--silent", "--reporter=silent", "--loglevel=silent", "--if-present"}


def task_account(view: ProgramOutput) -> Account:
    """Find which kinds of check a task ran, and read the output of each."""
    program = view.program
    echo = task_echo([] if view.beside_a_log else view.lines, program.name)
    whole = _read_whole(view)
    kinds = _kinds(view, echo, whole.summary)
    parts = {}
    for kind in kinds:
        summary = view.summary(_speaking_for(kind, kinds))
        # Where packages run side by side, one's pass says nothing of another's.
        prefixed = any(line.prefix for tally in summary.tallies for line in tally.lines)
        many = whole.said != "passed" and (prefixed or any(found.many for found in program.checks))
        part = parts[kind] = read_part(view, summary, many=many)
        part.ecosystem, part.swallowed = _ecosystem(kind, summary, echo), kind in echo.swallowed
        if many and part.said == "passed" and any(m.dialect.cancels for m in whole.summary.marked("broken")):
            part.said = None
    _read_steps(view, parts)
    _read_silent_parts(view, parts, echo, whole)
    for mark in whole.summary.marked("broken"):
        if (blamed := kind_of_task(mark.name)) in parts and not whole.suspected:
            parts[blamed].said = "failed"
    if not view.others and not whole.summary.says("passed") and echo.explains(view.lines):
        whole.said = "empty"
    summaries = [part.summary for part in parts.values()]
    if whole.said is None and not any(each.tallies for each in (*summaries, whole.summary)):
        whole.said = "passed" if _ends_in_good_news(view) else None
    return Account(view, parts, whole, is_unstarted(view, summaries))


def failing_words(account: Account) -> list[Line]:
    """The lines that speak of failure in words of their own, below the last summary that passed."""
    summaries = [part.summary for part in (*account.parts.values(), account.whole)]
    passing = {line for each in summaries for tally in each.says("passed") for line in tally.lines}
    lines = account.view.lines
    start = max((at + 1 for at, line in enumerate(lines) if line in passing), default=0)
    if account.view.beside_a_log or any(other.checks for other in account.view.others):
        lines = [line for line in lines[start:] if not line.marks]
        return [line for line in lines if not passing and _FAILING_WORDS.search(line.text)]
    said = (line for line in lines[start:] if not line.has("command", "started", "passed"))
    return [line for line in said if _FAILING_WORDS.search(line.text)]


def _read_whole(view: ProgramOutput) -> Part:
    summary = view.summary(of_whole_tasks())
    whole = Part(summary, summary.said, suspected=summary.shared)
    announcer = _announcer(view)
    if whole.said == "passed":
        hidden = view.may_hide_failure({tally.dialect for tally in summary.says("passed")})
        whole.said = None if hidden else "passed"
    if whole.said is None and announcer and not view.filters.lost_end and view.would_show([announcer]):
        # A `grep` that leaves nothing may have dropped the news that the task does not exist.
        picked = any(not grep.inverse for grep in view.filters.greps)
        if (not picked or any(line.marks for line in view.lines)) and _ends_well(view, announcer):
            whole.said, whole.silent = "passed", True
    return whole


def _announcer(view: ProgramOutput) -> Dialect | None:
    """The dialect of the task runner, if it is one that always says so when its task fails."""
    run = view.program.run
    if not run or not view.program.checks or not _HUSHED.isdisjoint(run.layers[-1]):
        return None
    return next((dialect for dialect in of_whole_tasks() if dialect.announcer == run.tool), None)


def _ends_well(view: ProgramOutput, announcer: Dialect) -> bool:
    """A runner that itself broke down, or words its failure anew, does not end without a complaint."""
    ending = [line for line in view.lines if line.text][-_ENDING:]
    if announcer.closing and not any(re.match(announcer.closing, line.text) for line in ending):
        return False
    if view.filters.lost_start and len(ending) < 3 and not any(line.has("command") for line in ending):
        return False  # a line or two may follow the news of a failure
    return not any(line.is_trouble for line in ending)


def _ends_in_good_news(view: ProgramOutput) -> bool:
    """A build in unknown words stops at its first failure, so a last line that tells of success is a pass."""
    checks = view.program.checks
    is_a_build = all(found.check.kind == "build" or found.runner.vague for found in checks)
    is_alone = not (
        view.beside_a_log or any(found.many for found in checks) or any(o.checks for o in view.others)
    )
    if not (checks and is_a_build and is_alone and view.shows_end and view.complete):
        return False
    last = next((line.text for line in reversed(view.lines) if line.text and not line.has("noise")), "")
    return not view.shows_trouble() and bool(_GOOD_NEWS.search(last)) and not _NEGATION.search(last)


def _kinds(view: ProgramOutput, echo: TaskEcho, whole: RunnerOutput) -> list[CheckKind]:
    """In the order in which they were started, as far as that shows."""
    checks = view.program.checks
    own = [found.check.kind for found in checks if not found.runner.vague or found.check.kind == "build"]
    shown = [*echo.checks]
    for mark in whole.marked("broken"):
        shown += filter(None, [kind_of_task(mark.name)] if not whole.shared else [])
    if (any(found.runner.vague for found in checks) or not checks) and not view.beside_a_log:
        shown += _summarised_kinds(view)
    beside = [found for other in view.others for found in other.checks]
    theirs = _KINDS if any(found.runner.vague for found in beside) else [f.check.kind for f in beside]
    kinds = [kind for kind in shown if kind in own or kind not in theirs] + own
    if not any(found.runner.suite == "hooks" for found in beside):
        steps = summarise(view.lines, named("hooks")).marked("step_passed", "step_failed")
        kinds += [kind for step in steps if _runs_hooks(view) for kind in checks_of_step(step)]
    return list(dict.fromkeys(kinds)) or [found.check.kind for found in checks[:1]]


def _summarised_kinds(view: ProgramOutput) -> Iterable[CheckKind]:
    for kind in _KINDS:
        summary = summarise(view.lines, {dialect for dialect in of_kind(kind) if dialect.kinds[0] == kind})
        if summary.says("passed") or summary.says("failed") or summary.marked("ran"):
            yield kind


def _speaking_for(kind: CheckKind, kinds: list[CheckKind]) -> set[Dialect]:
    """A dialect speaks for the first of its kinds that the task has."""
    return {d for d in of_kind(kind) if next(own for own in d.kinds if own in kinds) == kind}


def _ecosystem(kind: CheckKind, summary: RunnerOutput, echo: TaskEcho) -> str | None:
    found = {tally.dialect.ecosystem for tally in summary.tallies} - {""}
    if (echoed := echo.ecosystem(kind)) is not None:
        found.add("" if echoed == "other" else echoed)
    return found.pop() if len(found) == 1 else "" if found else None


def _runs_hooks(view: ProgramOutput) -> bool:
    checks = view.program.checks
    return not checks or any(found.runner.vague or found.check.kind == "lint" for found in checks)


def _read_steps(view: ProgramOutput, parts: dict[CheckKind, Part]) -> None:
    """A hook runner's own word on a step outranks what the step printed."""
    hooks = named("hooks")
    steps = summarise(view.lines, hooks) if _runs_hooks(view) else RunnerOutput()
    for kind, part in parts.items():
        own = [note for note in steps.notes if kind in checks_of_step(note[1])]
        if not own:
            continue
        ecosystems = {checks_of_step(mark)[kind] for _, mark in own}
        part.ecosystem = ecosystems.pop() if len(ecosystems) == 1 else ""
        part.summary.notes += own
        if part.summary.marked("step_failed"):
            part.said = "failed"
        else:
            part.said = None if view.may_hide_failure(hooks) else "passed"
    unplaced = steps.marked("step_failed") and all(part.said != "failed" for part in parts.values())
    if unplaced and view.program.checks and "lint" in parts:
        parts["lint"].said = "failed"


def _read_silent_parts(
    view: ProgramOutput, parts: dict[CheckKind, Part], echo: TaskEcho, whole: Part
) -> None:
    """A compiler that printed nothing passed, if nothing went wrong or the task went on past it."""
    side_by_side = any(line.prefix and line.has("command") for line in view.lines)
    for at, (kind, part) in enumerate(parts.items()):
        inner = [found for found in echo.checks.get(kind, ()) if not found.task]
        borrowed = not inner and kind in ("build", "lint") and len(echo.programs) == 1
        if borrowed:
            inner = echo.programs[0].checks  # such as a build that is just `tsc`
        if inner:
            quiet = all(found.runner.silent for found in inner)
            spoken = named(*(name for found in inner for name in found.runner.summary[:1]))
        else:
            checks = [found.check for found in view.program.checks]
            quiet = not echo.programs and [(c.kind, c.ecosystem) for c in checks] == [("typecheck", "node")]
            spoken = named("tsc")
        if part.said or not quiet or not view.would_show(spoken) or side_by_side:
            continue
        later = [other for other in list(parts)[at + 1 :] if echo.checks.get(other)]
        went_on = bool(inner) and not borrowed and any(parts[other].summary.said for other in later)
        sound = whole.said != "failed" and all(other.said != "failed" for other in parts.values())
        after_a_pass = any(other.said == "passed" and not other.silent for other in parts.values())
        if went_on or (sound and (view.is_silent() or (after_a_pass and _ends_quietly(view)))):
            part.said, part.silent = "passed", not went_on


def _ends_quietly(view: ProgramOutput) -> bool:
    return not view.filters.lost_end and not view.shows_trouble()
