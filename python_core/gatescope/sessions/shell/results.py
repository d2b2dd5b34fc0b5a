"""Puts a program's exit status and its own account together, as checks with results."""

from itertools import islice

from msgspec.structs import replace

from gatescope.sessions.events.excerpts import GAP, Keep, excerpt
from gatescope.sessions.events.types import Check, CheckKind, Command, Outcome
from gatescope.sessions.shell.exit_status import BAD, OK, SUSPECT, ProgramOutcome
from gatescope.sessions.shell.output.accounts import Account, Part
from gatescope.sessions.shell.output.lines import Line
from gatescope.sessions.shell.output.task_accounts import failing_words
from gatescope.sessions.shell.runners import Recognised

_NOT_FOUND = (126, 127)
_NO_TESTS_COLLECTED = 5
_MOST_ERRORS = 20
_MOST_CAUSES = 5
_LAST_LINES = 15


def results(
    checks: list[Recognised], account: Account, fate: ProgramOutcome, command: Command
) -> list[Check]:
    """One for each task that was named and each further kind that ran. Failures come last."""
    if command.outcome is Outcome.RUNNING:
        return [replace(found.check, outcome=Outcome.RUNNING) for found in checks]
    silent = not any(part.summary.said for part in account.parts.values())
    missing = fate.status is BAD and command.exit_code in _NOT_FOUND and silent
    if missing or (account.unstarted and fate.status is not OK):
        return []
    if checks[-1].runner.summary:
        ((kind, part),) = account.parts.items()
        made = [_filled(checks[-1].check, kind, part, account)]
        _judge_runner(made[0], part, account, fate, command)
    else:
        made = [
            _filled(template, kind, part, account)
            for kind, part in account.parts.items()
            for template in _templates(checks, kind)
        ]
        _judge_task(made, checks, account, fate, command)
        # What a task did on the way to its own kind of checking is told only if it has a result.
        named = {found.check.kind for found in checks}
        if not any(found.runner.vague for found in checks):
            made = [check for check in made if check.kind in named or check.outcome is not Outcome.UNKNOWN]
    for check in made:
        if check.outcome is not Outcome.FAILED:
            check.failures = []
        if check.outcome is Outcome.UNKNOWN and not check.empty:
            check.passed = check.failed = check.skipped = None
    return sorted(made, key=lambda check: check.outcome is Outcome.FAILED)


def deciding_output(lines: list[Line], deciding: set[Line]) -> str:
    """The lines that decide, or else the last ones."""
    shown = [line for line in lines if line in deciding] or [x for x in lines if x.text][-_LAST_LINES:]
    return excerpt("\n".join(line.shown for line in shown), Keep.OUTPUT)


def _templates(checks: list[Recognised], kind: CheckKind) -> list[Check]:
    own = [found.check for found in checks if found.check.kind == kind]
    return own or [next((found for found in checks if found.runner.vague), checks[-1]).check]


def _filled(template: Check, kind: CheckKind, part: Part, account: Account) -> Check:
    check, whole = replace(template, kind=kind), account.whole.summary
    check.failures, check.cached = part.summary.failures, bool(whole.marked("cached"))
    if part.ecosystem and part.ecosystem != check.ecosystem:
        # With lines dropped, the task may also have checked another language.
        check.ecosystem = "" if account.view.dropped else part.ecosystem
    if part.counts and kind == "test" and account.whole.said != "empty":
        check.passed, check.failed, check.skipped = part.counts
    check.output = _output(part, account) + (GAP if account.view.blind else "")
    return check


def _output(part: Part, account: Account) -> str:
    whole, view = account.whole, account.view
    roles = {"broken", "step_passed", "step_failed", *(["errors"] if part.said == "failed" else [])}
    notes = [line for line, mark in part.summary.notes + whole.summary.notes if mark.role in roles]
    tallies = (part.summary.says("failed") or part.summary.tallies) + whole.summary.tallies
    deciding = {line for tally in tallies for line in tally.lines} | {*notes[:_MOST_ERRORS]}
    if "failed" in (part.said, whole.said):
        deciding |= {*islice((line for line in view.lines if line.names_a_cause), _MOST_CAUSES)}
    return deciding_output(view.lines, deciding) if deciding or not view.others else ""


def _judge_runner(check: Check, part: Part, account: Account, fate: ProgramOutcome, command: Command) -> None:
    no_tests = check.tool == "pytest" and fate.status is BAD and command.exit_code == _NO_TESTS_COLLECTED
    if no_tests or (
        part.said == "empty" and not (fate.status is OK and _only_the_end_shows(check, part, account))
    ):
        check.empty = True
    elif fate.status is OK:
        check.outcome = _despite_exit_zero(part, account)
    elif fate.status is BAD or part.said == "failed":
        check.outcome, check.suspected = Outcome.FAILED, fate.status is not BAD and part.suspected
    elif _is_proven(part, fate):
        check.outcome = Outcome.PASSED
    elif fate.status is SUSPECT:
        check.outcome, check.suspected = Outcome.FAILED, True


def _only_the_end_shows(check: Check, part: Part, account: Account) -> bool:
    """Then packages without tests do not make the whole run empty."""
    repeats = any(dialect.repeats for dialect in part.summary.dialects)
    return repeats and account.view.dropped and not check.filters


def _despite_exit_zero(part: Part, account: Account) -> Outcome:
    """A known runner's own status is good, unless it was told to succeed whatever it finds."""
    summary = part.summary
    if summary.shared or account.view.beside_a_log:
        return Outcome.PASSED
    repeats = any(dialect.repeats for dialect in summary.dialects)
    # A test may itself run the runner, and print a failing summary before the real one.
    if any(tally.said == "failed" for tally in summary.tallies[0 if repeats else -1 :]):
        return Outcome.FAILED
    return Outcome.UNKNOWN if summary.marked("broken") else Outcome.PASSED


def _is_proven(part: Part, fate: ProgramOutcome) -> bool:
    return part.said == "passed" and not (part.silent and (fate.status in (BAD, SUSPECT) or not fate.certain))


def _judge_task(
    made: list[Check], checks: list[Recognised], account: Account, fate: ProgramOutcome, command: Command
) -> None:
    whole = account.whole
    succeeded = fate.status is OK or (fate.status is not BAD and _is_proven(whole, fate))
    # A task may swallow its runner's status, and a file of tests may define them and run none.
    doubtful = whole.said == "failed" and not whole.suspected
    doubtful |= checks[-1].lenient or (checks[-1].runner.script and command.size == 0)
    explained = any(part.said == "failed" for part in account.parts.values())
    own_words = [] if explained else failing_words(account)
    for check in made:
        part = account.parts[check.kind]
        stated = bool(part.summary.says("failed") or part.summary.marked("step_failed"))
        if whole.said == "empty" or (part.said == "empty" and not _only_the_end_shows(check, part, account)):
            check.empty = True
        elif part.said == "failed" and not (fate.status is OK and part.suspected):
            if stated or not succeeded:
                check.outcome, check.suspected = Outcome.FAILED, part.suspected and fate.status is not BAD
        elif own_words and check.kind in ("test", made[-1].kind) and fate.status is not BAD:
            check.output = deciding_output(account.view.lines, set(own_words[:_MOST_ERRORS]))
        elif (succeeded and not (doubtful or part.swallowed)) or (
            _is_proven(part, fate) and (fate.status is not OK or whole.said != "failed")
        ):
            check.outcome = Outcome.PASSED
    if fate.status in (BAD, SUSPECT) or (whole.said == "failed" and fate.status is not OK):
        sure = fate.status is BAD or (whole.said == "failed" and not whole.suspected)
        _blame(made, checks, sure=sure)


def _blame(made: list[Check], checks: list[Recognised], *, sure: bool) -> None:
    """The task failed, so one of its checks did: the one that it is named for, or one without a pass."""
    open_checks = [check for check in made if check.outcome is Outcome.UNKNOWN and not check.empty]
    named = [found.check.kind for found in checks if not found.runner.vague]
    if any(check.outcome is Outcome.FAILED for check in made):
        blamed = [check for check in open_checks if named == [check.kind]]
    else:
        passed = [check for check in made if check.outcome is Outcome.PASSED]
        blamed = open_checks or (passed[-1:] if sure else [])
    for check in blamed:
        check.outcome, check.suspected = Outcome.FAILED, not sure or len(blamed) > 1
