"""A command as the steps that it took."""

from collections.abc import Iterator
from copy import copy
from functools import lru_cache

from gatescope.sessions.events.types import Action, Change, Check, Command, Outcome, Read, Run, Search
from gatescope.sessions.shell.exit_status import BAD, OK, SUSPECT, UNKNOWN, ProgramOutcome, fates
from gatescope.sessions.shell.output_evidence import OutputEvidence
from gatescope.sessions.shell.plan import OwnChecks, Plan, Program
from gatescope.sessions.shell.runner_output import never_started
from gatescope.sessions.shell.runners import Recognised
from gatescope.sessions.shell.syntax import TooIntricate
from gatescope.sessions.shell.tree import UNKNOWN as UNKNOWN_WORD
from gatescope.sessions.shell.unknown_runners import unlisted_test

_NO_TESTS_COLLECTED = 5
_QUIET = ("cd", "pushd", "popd", "export", "set", "true", "")


class Analyser:
    def __init__(self, own_checks: OwnChecks = ()) -> None:
        self._own_checks = own_checks
        self._plan = lru_cache(maxsize=512)(self._make_plan)

    def _make_plan(self, text: str, cwd: str, shell: str) -> Plan:
        return Plan(text, cwd, shell, self._own_checks)

    def steps(self, command: Command, *, foreseen: bool = False) -> list[Action]:
        """Runs, with their reads, changes and checks, in order. If `foreseen`, any branch may yet be taken."""
        if command.outcome is Outcome.REFUSED:
            return []
        try:
            plan = self._plan(command.text, command.cwd, command.shell)
            steps = list(_steps(plan, command, foreseen))
            if plan.garbled:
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


def _opaque(command: Command) -> Run:
    return Run(tool=UNKNOWN_WORD, layers=[[UNKNOWN_WORD]], cwd=command.cwd, script=True, writes="maybe")


def _steps(plan: Plan, command: Command, foreseen: bool) -> Iterator[Action]:
    evidence = OutputEvidence(plan, command)
    status = {Outcome.PASSED: BAD if command.exit_code else OK, Outcome.FAILED: BAD}.get(
        command.outcome, UNKNOWN
    )
    settled = fates(plan, status, evidence)
    printing = [p for p in plan.programs if p.name not in _QUIET and not (p.hidden or p.piped)]
    for program in plan.programs:
        fate = settled.get(program.node)
        if foreseen:
            fate = ProgramOutcome(OK if fate and fate.status is OK else UNKNOWN, True)
        if fate is None:
            continue
        checks = [c for found in program.checks if (c := _checked(found, program, fate, command, evidence))]
        if program.run:
            run = copy(program.run)
            run.certain = fate.certain or any(evidence.said(program) for _ in checks[:1])
            run.outcome = _run_outcome(fate, command, checks)
            yield run
        for template in program.files:
            action = copy(template)
            action.outcome = _file_outcome(template, fate, command)
            if isinstance(action, Read) and action.first and evidence.cut:
                action.first = action.last = None
            if printing == [program] and len(program.files) == 1 and not isinstance(action, Change):
                action.size, action.output = command.size, command.output
            yield action
        yield from checks
        if program is plan.unlisted and (test := unlisted_test(program, fate, command)):
            yield test


def _run_outcome(fate: ProgramOutcome, command: Command, checks: list[Check]) -> Outcome:
    if command.outcome is Outcome.RUNNING:
        return Outcome.RUNNING
    if checks and not checks[-1].suspected:
        return checks[-1].outcome
    return {OK: Outcome.PASSED, BAD: Outcome.FAILED}.get(fate.status, Outcome.UNKNOWN)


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


def _checked(
    found: Recognised, program: Program, fate: ProgramOutcome, command: Command, evidence: OutputEvidence
) -> Check | None:
    """None if the runner never got as far as checking."""
    check = copy(found.check)
    if command.outcome is Outcome.RUNNING:
        check.outcome = Outcome.RUNNING
        return check
    said = evidence.said(program)
    if (
        fate.status is not OK
        and said != "passed"
        and never_started(command, check, evidence.summary(program))
    ):
        return None
    no_tests = check.tool == "pytest" and fate.status is BAD and command.exit_code == _NO_TESTS_COLLECTED
    if said == "empty" or no_tests:
        check.outcome = Outcome.UNKNOWN
    elif fate.status is OK:
        # A task may swallow its runner's status, and a file of tests may define them and run none.
        doubtful = (said == "failed" and not found.runner.summary) or (
            found.runner.script and command.size == 0
        )
        check.outcome = Outcome.UNKNOWN if doubtful else Outcome.PASSED
    elif fate.status is BAD or said == "failed":
        check.outcome, check.suspected = Outcome.FAILED, len(program.checks) > 1
    elif said == "passed":
        check.outcome = Outcome.PASSED
    elif fate.status is SUSPECT:
        check.outcome, check.suspected = Outcome.FAILED, True
    if found.runner.vague and check.outcome is not Outcome.FAILED and evidence.shows_tests():
        check.kind = "test"
    return check
