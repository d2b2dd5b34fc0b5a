"""Checks that no name in the command gives away, and that only its output shows."""

import re

from gatescope.sessions.events.excerpts import Keep, excerpt
from gatescope.sessions.events.types import Check, Command, Outcome
from gatescope.sessions.shell.exit_status import BAD, OK, UNKNOWN, ProgramOutcome
from gatescope.sessions.shell.output.dialects import named, of_kind
from gatescope.sessions.shell.output.evidence import OutputEvidence
from gatescope.sessions.shell.output.summary import summarise
from gatescope.sessions.shell.output.task_accounts import task_account
from gatescope.sessions.shell.output.task_echo import task_echo
from gatescope.sessions.shell.output.view import ProgramOutput
from gatescope.sessions.shell.program import Program
from gatescope.sessions.shell.results import deciding_output, results
from gatescope.sessions.shell.runners import Recognised, Runner
from gatescope.sessions.shell.task_names import mentions_tests
from gatescope.sessions.shell.tasks import TASK_RUNNERS
from gatescope.sessions.shell.wrappers import quoted

_ENDING = 1500
# Any program may print "OK" or "3 failed". Only a test runner counts in these words.
_COUNTS_TESTS = re.compile(
    r"\d (?:tests?\b|examples?,|runs,|specs?,|passing|failing|(?:passed|failed)\b.{0,80}(?: in \d|\d total|\(\d|;))"
    r"|(?:ok|FAIL) *\t|Tests run: |Tests: |[#ℹ] tests \d"
)
_TELLS_OF_A_BUILD = re.compile(r"Build (?:complete|[Ss]ucceeded)|BUILD SUCCEEDED|built in |Built target")
_BUILDS = re.compile(r"build|compile|bundle|package|release|deploy|install|launch|restart|\brun\b")
_NAME = re.compile(r"\w[\w:-]*")


def hook_checks(
    program: Program, went_through: bool, evidence: OutputEvidence, command: Command
) -> list[Check]:
    """What the hooks of a commit or a push visibly ran."""
    account = task_account(evidence.view(program))
    if not account.parts or command.outcome is Outcome.RUNNING:
        return []
    hooks = summarise(account.view.lines, named("hooks"))
    stepwise = bool(hooks.marked("step_passed", "step_failed"))
    # Git fails for reasons of its own too, and a hook's step may be no check.
    status = OK if went_through else BAD if hooks.marked("broken") and not stepwise else UNKNOWN
    template = _template(program, f"git {program.git_verb}")
    template.via, template.filters = "hook", ["staged files"] if stepwise else []
    found = [Recognised(Runner("lint", vague=True), template)]
    return results(found, account, ProgramOutcome(status, True), command)


def unlisted_checks(
    program: Program, fate: ProgramOutcome, evidence: OutputEvidence, command: Command
) -> list[Check]:
    """The checks that a task of any name echoes, or else those whose summary a program ends with."""
    if command.outcome is Outcome.RUNNING:
        return []
    if program.name in TASK_RUNNERS and task_echo(evidence.view(program).lines, program.name).checks:
        return _echoed_checks(program, fate, evidence.view(program), command)
    if _COUNTS_TESTS.search(command.output[-_ENDING:]):
        return _summarised_tests(program, fate, evidence.view(program))
    if program.run and program.run.script and _TELLS_OF_A_BUILD.search(command.output[-_ENDING:]):
        return _summarised_build(program, fate, evidence.view(program))
    return []


def _echoed_checks(
    program: Program, fate: ProgramOutcome, view: ProgramOutput, command: Command
) -> list[Check]:
    account = task_account(view)
    if fate.status is not OK:
        # Such a task does other work too, so a check fails only if its own lines say so.
        fate = ProgramOutcome(UNKNOWN, fate.certain)
        if account.whole.said == "failed":
            account.whole.said = None
    name = " ".join(program.run.layers[-1][:3]) if program.run else program.name
    found = [Recognised(Runner("lint", vague=True), _template(program, name))]
    return [check for check in results(found, account, fate, command) if check.outcome is not Outcome.UNKNOWN]


def _template(program: Program, tool: str) -> Check:
    assert program.run
    text = excerpt(quoted(program.run.layers[-1]), Keep.NOTE)
    return Check(tool=tool, kind="test", text=text, scope=[program.run.cwd])


def _summarised_tests(program: Program, fate: ProgramOutcome, view: ProgramOutput) -> list[Check]:
    summary = summarise(view.lines, of_kind("test"))
    if not summary.tallies or not program.run:
        return []
    check, words = _template(program, program.name), program.run.layers[-1]
    # Without such a name it may only be showing another run's output.
    default_task = program.name in TASK_RUNNERS and len(words) == 1
    meant = default_task or any(_NAME.fullmatch(word) and mentions_tests(word) for word in words[1:])
    check.filters, check.extras = [check.text], [check.text] if meant else []
    check.output = deciding_output(view.lines, {line for tally in summary.tallies for line in tally.lines})
    if summary.said == "failed" and fate.status is not OK:
        check.outcome, check.suspected = Outcome.FAILED, not meant and fate.status is not BAD
        check.failures = summary.failures
    elif summary.said == "passed" and meant and fate.status is not BAD:
        proven = fate.status is OK or not view.may_hide_failure(summary.dialects)
        check.outcome = Outcome.PASSED if proven else Outcome.UNKNOWN
    check.empty = summary.said == "empty"
    if check.outcome is not Outcome.UNKNOWN and summary.counts and not view.dropped:
        check.passed, check.failed, check.skipped = summary.counts
    return [check]


def _summarised_build(program: Program, fate: ProgramOutcome, view: ProgramOutput) -> list[Check]:
    """A script that is named for building or launching, and shows that its build succeeded."""
    summary, check = summarise(view.lines, of_kind("build")), _template(program, program.name)
    is_clean = fate.status is OK or (fate.status is not BAD and view.shows_end and not view.shows_trouble())
    if summary.said != "passed" or not is_clean or view.beside_a_log or not _BUILDS.search(check.text):
        return []
    check.kind, check.outcome = "build", Outcome.PASSED
    check.output = deciding_output(view.lines, {line for tally in summary.tallies for line in tally.lines})
    return [check]
