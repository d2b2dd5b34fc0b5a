"""What the log shows of one program's output, and how far that can be trusted."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass

from gatescope.sessions.events.types import Read
from gatescope.sessions.shell import reads
from gatescope.sessions.shell.arguments import program_name
from gatescope.sessions.shell.output.dialects import Dialect, named, of_kind, of_whole_tasks
from gatescope.sessions.shell.output.filters import PipeFilters, filters_of
from gatescope.sessions.shell.output.lines import Line
from gatescope.sessions.shell.output.sections import OutputSection, Sections
from gatescope.sessions.shell.output.summary import RunnerOutput, summarise
from gatescope.sessions.shell.plan import Plan
from gatescope.sessions.shell.program import Program
from gatescope.sessions.shell.tree import UNKNOWN, VARIABLE, Simple

_OPENING = 12
"""How many lines into its output a program may still say that it will not start."""
_MOST_TOGETHER = 40
"""The output of more programs than this, with no heading between them, is not read."""


@dataclass(slots=True)
class ProgramOutput:
    """The lines that one program may have printed, and what may be missing from them."""

    program: Program
    lines: list[Line]
    programs: list[Program]
    """All that may have printed the lines, in order, itself among them."""
    filters: PipeFilters
    blind: bool
    """Text was cut that nobody looked at."""
    complete: bool
    """It had ended, and a complaint on either stream would have reached the filters."""

    @property
    def others(self) -> list[Program]:
        return [program for program in self.programs if program is not self.program]

    @property
    def dropped(self) -> bool:
        """Whether a filter or a cut may have taken lines away."""
        return self.blind or self.filters.dropped

    @property
    def shows_end(self) -> bool:
        """Whether nothing is missing but perhaps the start."""
        return not (self.blind or self.filters.lost_end or self.filters.greps or self.filters.opaque)

    def summary(self, dialects: Set[Dialect]) -> RunnerOutput:
        """Its own part of what the lines say in these dialects."""
        summary = summarise(self.lines, dialects - self._spoken_by_others(self.program))
        rivals = [
            program
            for program in self.programs
            if program is self.program
            or not summary.dialects.isdisjoint(dialects_of(program) - self._spoken_by_others(program))
        ]
        return summary.part(rivals.index(self.program), len(rivals), self.lines) if rivals[1:] else summary

    def may_hide_failure(self, dialects: Iterable[Dialect], *, many: bool = False) -> bool:
        """Whether a failure could have been dropped beside the pass that shows."""
        dialects, filters = list(dialects), self.filters
        return (
            self.blind
            or not all(filters.keep_one_of(dialect.failure) for dialect in dialects)
            or (filters.lost_end and (many or any(d.repeats or d.late or d.whole for d in dialects)))
            or (filters.lost_start and many)
            or (filters.lost_start and any(d.between and self._shows_only(d.between) for d in dialects))
        )

    def would_show(self, dialects: Iterable[Dialect]) -> bool:
        """Whether a failure in any of these dialects would have left a line here."""
        if self.filters.counting and not any(line.text == "0" for line in self.lines):
            return False
        kept = all(self.filters.keep_one_of(dialect.failure) for dialect in dialects)
        unsearched = self.filters.lost_end and self.filters.greps
        return kept and self.complete and not (self.blind or self.filters.opaque or unsearched)

    def is_silent(self) -> bool:
        """Whether it printed nothing, or nothing that could be a complaint beside others' output."""
        lines = self._printed()
        filler = any(line.has("noise", "command", "warning") for line in self.lines)
        if self.filters.lost_end and (filler or not self.others):
            return False  # its complaints may have come after the cut
        if not self.filters.lost_start:
            lines = [line for line in lines if not line.has("warning")]
        if self.filters.counting:
            lines = [line for line in lines if line.text != "0"]
        if not self.others:
            return not lines
        if lines and self.programs[0] is self.program and self._is_others(lines[0]):
            return True
        return not any(line.is_trouble and not self._is_others(line) for line in lines)

    @property
    def beside_a_log(self) -> bool:
        """Whether another program here may be showing some earlier run's output, or text that quotes one."""
        return any(
            other.run is not None and not other.checks and (other.run.script or _shows_text(other))
            for other in self.others
        )

    def shows_trouble(self) -> bool:
        return any(line.is_trouble for line in self.lines)

    def never_started(self) -> bool:
        """Whether it, or what it was pointed at, was not there, or it refused its arguments."""
        if not any(line.has("unstarted") for line in self.lines):
            return False
        own = _words_of(self.program)
        direct = any(found.runner.summary for found in self.program.checks)
        theirs = {word for other in self.others for word in _words_of(other)} - own
        for line in self._printed()[: None if self.others else _OPENING]:
            said = {mark.dialect.name for mark in line.marks if mark.role == "unstarted"}
            words = set(re.findall(r"[\w:./-]*\w", line.text))
            # A runner that misses some other program has started, and a test of it failed.
            anothers = words & theirs or (direct and said == {"missing-program"})
            if said and (words & own or not anothers):
                return True
        return False

    def _shows_only(self, pattern: str) -> bool:
        return all(re.match(pattern, line.text) for line in self.lines if line.text and not line.has("noise"))

    def _printed(self) -> list[Line]:
        return [line for line in self.lines if line.text and not line.has("noise", "command", "started")]

    def _is_others(self, line: Line) -> bool:
        theirs = {dialect for other in self.others for dialect in dialects_of(other)}
        return any(mark.dialect in theirs or mark.role == "unstarted" for mark in line.marks)

    def _spoken_by_others(self, program: Program) -> set[Dialect]:
        """A task leaves to a known runner beside it what that runner would print, unless they are alike."""
        if any(found.runner.summary for found in program.checks):
            return set()
        return {
            dialect
            for other in self.programs
            for found in other.checks
            if not any(own.check.resembles(found.check) and not own.runner.vague for own in program.checks)
            for dialect in named(*found.runner.summary)
        }


def dialects_of(program: Program) -> frozenset[Dialect]:
    """Those in which its checks may speak."""
    found: frozenset[Dialect] = frozenset()
    for each in program.checks:
        if each.runner.summary:
            found |= named(*each.runner.summary)
        else:
            kinds = (
                (each.check.kind, "test", *each.check.may_include) if each.runner.vague else [each.check.kind]
            )
            found = found.union(of_whole_tasks(), *map(of_kind, kinds))
    return found


def views_of(
    program: Program, plan: Plan, sections: Sections, *, ended: bool, blind: bool
) -> list[ProgramOutput]:
    """Its output where it was printed, and wherever the command went on to show the file that took it."""
    complete = ended and not program.unwatched

    def view(section: OutputSection, stages: Iterable[list[str]], shower: Program) -> ProgramOutput:
        if len(section.programs) > _MOST_TOGETHER:
            return ProgramOutput(program, [], [program], PipeFilters(opaque=True), blind, False)
        programs = [p for p in section.programs if p is not shower or p is program]
        programs = [p for p in programs if p is program or not p.hidden]
        filters = filters_of(list(stages), sum(line.stands_for for line in section.lines))
        return ProgramOutput(
            program, section.lines, [*dict.fromkeys([*programs, program])], filters, blind, complete
        )

    own, found = sections.of(program), []
    if not program.hidden:
        apart = (
            not program.merges_stderr and own is not sections.last and (program.checks or program.git_verb)
        )
        if apart and not _has_result(own, program):
            own = OutputSection(own.lines + sections.last.lines, own.programs + sections.last.programs)
        found.append(view(own, program.filters, program))
    for later in plan.programs[plan.programs.index(program) + 1 :] if program.saved_to else ():
        if later.saved_to & program.saved_to:
            break
        if not later.hidden and (stage := _showing(later, program.saved_to)):
            found.append(view(sections.of(later), [*program.filters, stage, *later.filters], later))
            found[-1].complete &= program.merges_stderr or not found[-1].others
    if not found:  # only its standard error can have come through, which proves no pass
        alone = not program.merges_stderr and own.programs == [program]
        found.append(
            ProgramOutput(
                program, own.lines if alone else [], [program], PipeFilters(opaque=True), blind, False
            )
        )
    return found


def _shows_text(program: Program) -> bool:
    words = program.run.layers[-1] if program.run else []
    if program.name == "git":
        return not {"log", "show", "diff"}.isdisjoint(words) and not {"--oneline", "--stat"} & {*words}
    return program.name in ("gh", "glab", "docker", "kubectl") or any(type(f) is Read for f in program.files)


def _has_result(section: OutputSection, program: Program) -> bool:
    return summarise(section.lines, dialects_of(program)).said is not None


def _showing(program: Program, files: Set[str]) -> list[str] | None:
    """The program as a filter, if it prints one of these files and nothing else."""
    if not program.run or not isinstance(program.node, Simple):
        return None
    words = program.run.layers[-1]
    if program.name in ("echo", "printf"):
        return ["cat"] if VARIABLE in files and words[-1] == UNKNOWN else None
    paths = {action.path for action in program.files}
    return words if program.name in reads.READERS and paths and paths <= files else None


def _words_of(program: Program) -> set[str]:
    layers = program.run.layers if program.run else []
    return {word for words in layers for word in (program_name(words[0]), *words)} - {"run"}
