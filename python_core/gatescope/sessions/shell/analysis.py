"""A command as the steps that it took."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from gatescope.sessions.events.excerpts import GAP, Keep, cut_by_host
from gatescope.sessions.events.types import Action, Change, Check, Command, Logged, Outcome, Read, Run, Search
from gatescope.sessions.shell.ci import ci_checks, watches_ci
from gatescope.sessions.shell.effects import Writes
from gatescope.sessions.shell.exit_status import BAD, OK, UNKNOWN, ProgramOutcome, fates
from gatescope.sessions.shell.output.evidence import OutputEvidence
from gatescope.sessions.shell.plan import OwnChecks, Plan
from gatescope.sessions.shell.program import Program
from gatescope.sessions.shell.results import results
from gatescope.sessions.shell.syntax import TooIntricate
from gatescope.sessions.shell.tree import UNKNOWN as UNKNOWN_WORD
from gatescope.sessions.shell.unnamed_checks import hook_checks, unlisted_checks

_PLANS_KEPT = 512
_QUIET = ("cd", "pushd", "popd", "export", "set", "true", "")
_OUTCOMES = {OK: Outcome.PASSED, BAD: Outcome.FAILED}


class Analyser:
    """Turns a command and its outcome into runs, reads, changes and checks. Parses are cached."""

    def __init__(self, own_checks: OwnChecks = ()) -> None:
        self._own_checks = own_checks
        self._plan = lru_cache(maxsize=_PLANS_KEPT)(self._make_plan)
        self.check_named = lru_cache(maxsize=4096)(self._check_named)

    def _make_plan(self, text: str, cwd: str, shell: str) -> Plan:
        return Plan(text, cwd, shell, self._own_checks)

    def planning_ahead(self, events: Iterable[Logged]) -> Iterator[Logged]:
        """The same events. Commands are parsed many in a row, while the parser is in the processor's cache."""
        rest = iter(events)
        while batch := list(islice(rest, _PLANS_KEPT)):
            for event in batch:
                if type(event) is Command:
                    with suppress(TooIntricate, RecursionError):
                        self._plan(event.text, event.cwd, event.shell)
            yield from batch

    def _check_named(self, code: str) -> Check | None:
        """The check that a span of code in a reply would run, if it is such a command."""
        if not (code[:1].isalpha() or code[:2] == "./") or "(" in code:
            return None
        steps = self.steps(Command(tool="", text=code, outcome=Outcome.RUNNING), foreseen=True)
        return next((step for step in steps if type(step) is Check), None)

    def steps(self, command: Command, *, foreseen: bool = False) -> list[Action]:
        """Runs, with their reads, changes and checks, in order. If `foreseen`, any branch may yet be taken."""
        if command.outcome is Outcome.REFUSED:
            return []
        try:
            plan = self._plan(command.text, command.cwd, command.shell)
            steps = list(_steps(plan, command, foreseen))
            if len(command.text) >= Keep.COMMAND and GAP in command.text:
                steps.append(_opaque(command, "likely"))  # its middle was cut unread
            elif plan.garbled:
                steps.append(_opaque(command))
        except (TooIntricate, RecursionError):
            steps = [_opaque(command)]
        for number, step in enumerate(steps, 1):
            step.id, step.time, step.window, step.inherited = (
                command.id,
                command.time,
                command.window,
                command.inherited,
            )
            step.turn, step.seq, step.step, step.inner, step.late = (
                command.turn,
                command.seq,
                number,
                True,
                command.late,
            )
        return steps


def _opaque(command: Command, writes: Writes = "maybe") -> Run:
    return Run(tool=UNKNOWN_WORD, layers=[[UNKNOWN_WORD]], cwd=command.cwd, script=True, writes=writes)


def _steps(plan: Plan, command: Command, foreseen: bool) -> Iterator[Action]:
    evidence = OutputEvidence(plan, command)
    status = {Outcome.PASSED: BAD if command.exit_code else OK, Outcome.FAILED: BAD}.get(
        command.outcome, UNKNOWN
    )
    settled = fates(plan, status, evidence)
    printing = [p for p in plan.programs if p.name not in _QUIET and not (p.hidden or p.piped)]
    git = {
        p: _git_outcome(p, settled[p.node], evidence)
        for p in plan.programs
        if p.git_verb and p.node in settled
    }
    for program in plan.programs:
        fate = settled.get(program.node)
        if foreseen:
            fate = ProgramOutcome(OK if fate and fate.status is OK else UNKNOWN, True)
        if fate is None:
            continue
        checks = results(program.checks, evidence.account(program), fate, command) if program.checks else []
        if program.run:
            outcome = git.get(program) or _run_outcome(fate, checks)
            run = replace(program.run)
            run.outcome = Outcome.RUNNING if command.outcome is Outcome.RUNNING else outcome
            run.certain = fate.certain or evidence.shows_it_ran(program)
            run.output = "" if program.name in _QUIET else evidence.output_of(program)
            yield run
        for template in program.files:
            action = replace(template, outcome=_file_outcome(template, fate, command))
            if isinstance(action, Read) and action.first and cut_by_host(command.output):
                action.first = action.last = None
            if printing == [program] and len(program.files) == 1 and not isinstance(action, Change):
                action.size, action.output = command.size, command.output
            yield action
        yield from checks
        if not command.output:
            continue
        if program is plan.unlisted:
            yield from unlisted_checks(program, fate, evidence, command)
        elif program.run and watches_ci(program.run):
            yield from ci_checks(program.run, evidence.view(program))
        elif program in git:
            # The hooks of a commit and of the push after it print together, and are told once.
            together = [other for other in evidence.view(program).programs if other in git]
            if program is together[-1]:
                went_through = all(git[other] is Outcome.PASSED for other in together)
                yield from hook_checks(program, went_through, evidence, command)


def _run_outcome(fate: ProgramOutcome, checks: list[Check]) -> Outcome:
    if checks and not checks[-1].suspected:
        return checks[-1].outcome
    return _OUTCOMES.get(fate.status, Outcome.UNKNOWN)


def _git_outcome(program: Program, fate: ProgramOutcome, evidence: OutputEvidence) -> Outcome:
    succeeded = fate.status is OK if fate.status in (OK, BAD) else evidence.succeeded(program)
    return {True: Outcome.PASSED, False: Outcome.FAILED, None: Outcome.UNKNOWN}[succeeded]


def _file_outcome(action: Read | Search | Change, fate: ProgramOutcome, command: Command) -> Outcome:
    if not fate.certain:
        return Outcome.UNKNOWN
    if fate.status in (OK, UNKNOWN):
        return action.outcome
    if isinstance(action, Change):  # a program that fails may have written first
        return action.outcome if action.captured else Outcome.UNKNOWN
    if isinstance(action, Search) and command.exit_code == 1 and not action.names_only:
        return Outcome.PASSED  # it found nothing
    return Outcome.FAILED if fate.status is BAD and "No such file" in command.output else Outcome.UNKNOWN
