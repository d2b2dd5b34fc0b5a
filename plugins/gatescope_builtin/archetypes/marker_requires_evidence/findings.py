"""A finding with all that its card shows: the edit, the command, the lines that decide, and the words."""

from gatescope.api import UNKNOWN, Check, Cite, Finding, Message, Outcome, Verdict, cite, printable

from .attempts import Attempt
from .edits import Edit
from .phrases import Say

_LONGEST_NAME = 80


def found(verdict: Verdict, reason: Message, *evidence: Edit | list[Edit] | Attempt | Cite | None) -> Finding:
    """The first attempt among the evidence is the one that decides."""
    flat = [item for each in evidence for item in (each if isinstance(each, list) else [each]) if item]
    cites = [c if isinstance(c, Cite) else c.cite if isinstance(c, Edit) else cite(c.check) for c in flat]
    finding = Finding(verdict, reason, cites)
    if attempt := next((each for each in flat if isinstance(each, Attempt)), None):
        finding.output = attempt.check.output
        finding.command = None if attempt.passed else attempt.command or None
    if verdict is Verdict.FAIL and any(isinstance(each, Edit) for each in flat):
        finding.tag = "" if attempt and attempt.failed else "unchecked"
    return finding


def name_of(check: Check) -> str:
    """Short enough for a line. The evidence has the whole command."""
    return "git hook" if check.via == "hook" else printable(check.text.replace(UNKNOWN, "…"), _LONGEST_NAME)


def how_it_failed(check: Check) -> Message:
    if check.failed:
        return Say.TESTS_FAILING(check=name_of(check), count=check.failed)
    return (Say.CHECK_SUSPECTED if check.suspected else Say.CHECK_FAILING)(check=name_of(check))


def unsettled(attempt: Attempt) -> Message:
    """Why an attempt that did not pass proves nothing."""
    check, text = attempt.check, name_of(attempt.check)
    if check.outcome is Outcome.RUNNING:
        return Say.STILL_RUNNING(check=text)
    phrase = (
        Say.CHECK_FAILING if attempt.failed else Say.CHECKED_NOTHING if check.empty else Say.OUTCOME_UNKNOWN
    )
    return phrase(check=text)
