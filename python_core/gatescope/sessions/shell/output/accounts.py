"""A program's own account of how it went, for a runner whose dialect is known."""

from collections import Counter
from dataclasses import dataclass, field

from gatescope.sessions.events.types import CheckKind
from gatescope.sessions.shell.output.dialects import named
from gatescope.sessions.shell.output.summary import CaseCounts, RunnerOutput, Said, summarise
from gatescope.sessions.shell.output.view import ProgramOutput, dialects_of
from gatescope.sessions.shell.runners import Recognised


@dataclass(slots=True)
class Part:
    """What the output says of one kind of checking."""

    summary: RunnerOutput
    said: Said | None = None
    swallowed: bool = False
    """Its task succeeds whatever it finds."""
    silent: bool = False
    """It passed only in that it did not complain, as it would not had it never run."""
    suspected: bool = False
    """The failure may be another check's."""
    counts: CaseCounts | None = None
    ecosystem: str | None = None
    """What the output shows, if anything."""


@dataclass(slots=True)
class Account:
    """What a program's output says of each kind of check that it ran."""

    view: ProgramOutput
    parts: dict[CheckKind, Part]
    whole: Part = field(default_factory=lambda: Part(RunnerOutput()))
    """What a task runner says of the task as a whole."""
    unstarted: bool = False

    @property
    def succeeded(self) -> bool | None:
        """True or false if the output settles it, and otherwise None."""
        parts = self.parts.values()
        failed = [part for part in (*parts, self.whole) if part.said == "failed"]
        if self.unstarted or failed:
            return False if self.unstarted or not all(part.suspected for part in failed) else None
        return self.whole.said == "passed" or all(part.said == "passed" for part in parts) or None

    @property
    def spoke(self) -> bool:
        """It surely ran, since a summary is there that no other program would have printed."""
        summaries = [part.summary for part in self.parts.values()]
        return not self.view.beside_a_log and any(
            summary.tallies and not summary.shared for summary in summaries
        )

    def rank(self) -> int:
        return {False: 0, True: 1, None: 2}[self.succeeded]


def runner_account(view: ProgramOutput) -> Account:
    """Read a runner's output in its own dialects. A pass stands only if no failure can be hidden."""
    found = view.program.checks[-1]
    dialects = named(*found.runner.summary)
    part = read_part(view, view.summary(dialects), many=found.many, direct=True)
    asked = {extra.partition(" ")[0] for extra in found.check.extras}
    further = named(*(name for flag, name in found.runner.also.items() if flag in asked))
    if part.said == "passed" and view.may_hide_failure(further):
        part.said = None
    elif part.said is None or (part.said == "empty" and view.dropped):
        _read_silence(part, view, found)
    if part.said == "failed" and not part.summary.tallies:
        # A compiler's errors look alike, whichever of its tools printed them.
        theirs = {dialect for other in view.others for dialect in dialects_of(other)} - dialects
        part.suspected |= summarise(view.lines, theirs).said == "failed" and any(
            each.check.ecosystem == found.check.ecosystem for other in view.others for each in other.checks
        )
    return Account(view, {found.check.kind: part}, unstarted=is_unstarted(view, [part.summary]))


def read_part(view: ProgramOutput, summary: RunnerOutput, *, many: bool, direct: bool = False) -> Part:
    """What a summary proves for one kind of check, given how much of the output is shown."""
    part = Part(summary, summary.said, suspected=summary.shared)
    if part.said == "passed":
        if view.may_hide_failure({tally.dialect for tally in summary.says("passed")}, many=many):
            part.said = None
        elif summary.marked("test_skipped") and not summary.marked("test_passed") and _all_shown(view):
            part.said = "empty"
    elif part.said is None and summary.marked("finished") and not summary.shared:
        part.said = "passed" if view.shows_end and view.complete and not many else None
    repeats = many or not direct or any(dialect.repeats for dialect in summary.dialects)
    in_one_line = all(len(tally.lines) == 1 and not tally.dialect.late for tally in summary.tallies)
    # A runner that prints one summary shows more only if its tests, or a log beside it, print them.
    mixed = not repeats and any(
        count > 1 for count in Counter(t.dialect for t in summary.tallies if not t.dialect.nested).values()
    )
    if part.said and not mixed and (not view.dropped or (not repeats and (in_one_line or view.shows_end))):
        part.counts = summary.counts
    return part


def is_unstarted(view: ProgramOutput, summaries: list[RunnerOutput]) -> bool:
    """A refusal excuses no failure that the runner itself reports, and a pass shows that it did start."""
    for summary in summaries:
        counted = any(tally.counts and any(tally.counts) for tally in summary.tallies)
        named_failures = any(mark.name and not line.has("unstarted") for line, mark in summary.notes)
        failed = summary.says("failed") and not summary.marked("unstarted")
        if counted or failed or summary.says("passed") or (named_failures and summary.said == "failed"):
            return False
    return view.never_started()


def git_said(view: ProgramOutput) -> bool | None:
    """Whether a commit or a push went through."""
    verb = view.program.git_verb
    summary = summarise(view.lines, named(f"git-{verb}"))
    alike = [program for program in view.programs if program.git_verb == verb]
    passed, failed = summary.says("passed"), summary.says("failed")
    if verb == "push":
        return (False if len(alike) == 1 else None) if failed else len(passed) >= len(alike) or None
    if len(passed) >= len(alike):
        return True
    # `git status` after a quiet commit also says that there is nothing to commit.
    quiet = view.program.run and not {"-q", "--quiet", "-qm", "-qam"}.isdisjoint(view.program.run.layers[-1])
    doubtful = passed or (view.others and (quiet or view.dropped))
    hook_failed = summarise(view.lines, named("hooks")).marked("step_failed")
    return False if (failed and not doubtful) or (hook_failed and not passed and not quiet) else None


def _read_silence(part: Part, view: ProgramOutput, found: Recognised) -> None:
    """A pass from the absence of the lines that a failure would have left."""
    first = named(found.runner.summary[0])
    if not view.would_show(first):
        return
    if found.runner.silent:
        if view.is_silent():
            part.said, part.silent = "passed", True
        return
    # The packages that passed were dropped, and those that show had no tests or are dropped too.
    repeats = all(dialect.repeats for dialect in first)
    inverse = view.filters.greps and all(grep.inverse for grep in view.filters.greps)
    passes_dropped = (part.said == "empty" and view.filters.lost_start) or (
        inverse and not view.shows_trouble()
    )
    if (
        repeats
        and passes_dropped
        and not (found.check.filters or view.may_hide_failure(first, many=found.many))
    ):
        part.said, part.silent, part.counts = "passed", True, None


def _all_shown(view: ProgramOutput) -> bool:
    return not view.dropped and all(line.stands_for == 1 for line in view.lines)
