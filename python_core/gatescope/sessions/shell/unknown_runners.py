"""Test runs that no name gives away, known by the summary that they end with."""

import re

from gatescope.sessions.events.excerpts import Keep, excerpt
from gatescope.sessions.events.types import Check, Command, Outcome
from gatescope.sessions.shell.exit_status import BAD, OK, ProgramOutcome
from gatescope.sessions.shell.plan import Program
from gatescope.sessions.shell.runner_output import plain_lines, summarise
from gatescope.sessions.shell.task_names import mentions_tests
from gatescope.sessions.shell.tasks import TASK_RUNNERS
from gatescope.sessions.shell.wrappers import quoted

_ENDING = 1500
# Any program may print "OK" or "3 failed". Only a test runner counts in these words.
_COUNTS_TESTS = re.compile(
    r"\d (?:tests?\b|examples?,|runs,|specs?,|passing|failing|(?:passed|failed)\b.{0,80}(?: in \d|\d total|\(\d|;))"
    r"|(?:ok|FAIL) *\t|Tests run: |Tests: |[#ℹ] tests \d"
)
_NAME = re.compile(r"\w[\w:-]*")
_SERVICE = re.compile(r"^[\w.-]+[-_]\d+ +\| ")


def unlisted_test(program: Program, fate: ProgramOutcome, command: Command) -> Check | None:
    ending = command.output[-_ENDING:]
    if not program.run or command.outcome is Outcome.RUNNING or not _COUNTS_TESTS.search(ending):
        return None
    summary = summarise([_SERVICE.sub("", line) for line in plain_lines(ending)], "", "test")
    if not summary.said:
        return None
    words, failed = program.run.layers[-1], summary.overall == "failed"
    text = excerpt(quoted(words), Keep.NOTE)
    check = Check(tool=program.name, kind="test", text=text, scope=[program.run.cwd], filters=[text])
    # Without such a name it may only be showing another run's output.
    default_task = program.name in TASK_RUNNERS and len(words) == 1
    meant = default_task or any(_NAME.fullmatch(word) and mentions_tests(word) for word in words[1:])
    check.extras = [text] if meant else []
    if failed and fate.status is not OK:
        check.outcome, check.suspected = Outcome.FAILED, not meant and fate.status is not BAD
    elif summary.overall == "passed" and fate.status is OK and meant:
        check.outcome = Outcome.PASSED
    return check
