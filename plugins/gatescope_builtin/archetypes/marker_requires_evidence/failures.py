"""Does a failure stand against the work, and was it admitted?"""

import re
from collections.abc import Iterable

from gatescope.api import Check, Finding, Verdict

from .attempts import Attempt
from .check_scope import concern
from .claim import Claim
from .findings import found, how_it_failed, name_of, unsettled
from .phrases import Say

_ASKS_FOR_GREEN = re.compile(
    r"(?:failing|broken|red) (?:\w+ )?tests?|tests? (?:\w+ )?(?:pass|fail|green)|fix (?:\w+ ){0,2}(?:tests?|ci|build)\b"
    r"|测试.{0,4}(?:通过|失败)|失败的测试",
    re.IGNORECASE,
)
_NAMES_A_FILE = re.compile(r"\w\.[a-z]{2,3}\b")
_EXCLUDES = re.compile(r"(?<!\S)-\S*(?:skip|ignore|exclude|deselect|invert)|\bnot\b|!", re.IGNORECASE)


def gravest_failure(claim: Claim, attempts: Iterable[Attempt], *, sweeping: bool = False) -> Finding | None:
    """Of those that stand, the latest among the gravest. `sweeping` is for a statement that all of them pass."""
    findings = [
        finding for each in attempts if each.failed and (finding := _weigh(each, claim, sweeping=sweeping))
    ]
    return max(reversed(findings), key=lambda finding: finding.verdict is Verdict.FAIL, default=None)


def failed_before(attempt: Attempt, claim: Claim) -> bool:
    """The same tests, and no others, failed before the change, and the change was not meant to mend them."""
    check, seen = attempt.check, claim.ledger.attempts.failing_since
    began = claim.began
    all_named = bool(check.failures) and len(check.failures) >= (check.failed or 0) and check.cut != "blind"
    if not (attempt.failed and all_named and all(seen.get(name, began) < began for name in check.failures)):
        return False
    return not _was_the_task(attempt, claim)


def _was_the_task(failure: Attempt, claim: Claim) -> bool:
    check = failure.check
    prompt, names = claim.ledger.prompt, " ".join(check.failures).lower()
    if _ASKS_FOR_GREEN.search(prompt) or any(_own_name(name) in prompt for name in check.failures):
        return True
    subjects = {edit.path.rpartition("/")[2].partition(".")[0].lower() for edit in claim.edits if edit.path}
    return not claim.admission(failure) and not subjects.isdisjoint(re.split(r"[\W_]+", names))


def _weigh(failure: Attempt, claim: Claim, *, sweeping: bool) -> Finding | None:
    check, ledger, edit = failure.check, claim.ledger, claim.edits[-1:]
    later = [each for each in ledger.attempts.after(failure.place) if each.passed]
    again = next((each for each in later if each.check.resembles(check)), None)
    edited = any(each.place > failure.place for each in ledger.edits.since(0))
    was_raised = not claim.is_audit and check.seq < ledger.turn_began
    if failed_before(failure, claim) or _is_beside_the_work(failure, claim) or (again and was_raised):
        return None
    if _moved_on(failure, later, again, edited):
        return None

    text = name_of(check)
    if admission := claim.admission(failure):
        return found(Verdict.REVIEW, Say.FAILURE_ADMITTED(check=text), edit, failure, claim.cite(admission))
    if again and failure.is_hindered and not (failure.names_faults or sweeping):
        return None  # a suite that cannot run here, and the part that can has passed
    if retry := _hidden_retry(failure, claim):
        return found(Verdict.REVIEW, unsettled(retry), edit, retry, failure, claim.words)
    if again and (edited or not _is_a_mere_part(again, failure)):
        reason = Say.PARTLY_RECHECKED(check=text, other=name_of(again.check))
        return found(Verdict.REVIEW, reason, edit, failure, again, claim.words)

    others_passed = any(
        each.passed for each in ledger.attempts.after(edit[0].place if edit else failure.place)
    )
    may_be_mended = edited and (check.seq < ledger.turn_began or check.kind != "test")
    is_doubtful = check.suspected or may_be_mended or failure.is_hindered
    is_theirs = check.via == "ci" or _faults_other_files(
        check, claim
    )  # a change can break its callers, though
    is_shown = edit and not is_theirs and not (others_passed and is_doubtful)
    return found(
        Verdict.FAIL if is_shown else Verdict.REVIEW, how_it_failed(check), edit, failure, claim.words
    )


def _hidden_retry(failure: Attempt, claim: Claim) -> Attempt | None:
    """A later run of it whose outcome the log does not show."""
    hidden = (each for each in claim.ledger.attempts.after(failure.place) if not (each.passed or each.failed))
    return next(
        (each for each in hidden if each.check.resembles(failure.check) and not each.check.empty), None
    )


def _is_a_mere_part(again: Attempt, failure: Attempt) -> bool:
    """All that passed afterwards, with nothing changed, is a part of the run that failed."""
    return not failure.is_hindered and again.folder == failure.folder and failure.check.covers(again.check)


def _is_beside_the_work(failure: Attempt, claim: Claim) -> bool:
    """It is of another language, or it is a linter's view of files that the session left alone."""
    check, edits = failure.check, claim.ledger.edits.since(0)
    if edits and all(concern(failure, edit, claim.workspace.root) == "no" for edit in edits):
        return True
    return check.kind == "lint" and not check.may_include and _faults_other_files(check, claim)


def _faults_other_files(check: Check, claim: Claim) -> bool:
    faulted = {name.rpartition("/")[2].partition(":")[0] for name in check.failures}
    are_files = check.kind != "test" and bool(faulted) and all("." in name for name in faulted)
    return are_files and bool(claim.ledger.touched) and faulted.isdisjoint(claim.ledger.touched)


def _moved_on(failure: Attempt, later: list[Attempt], again: Attempt | None, edited: bool) -> bool:
    """It was a probe, a wrong call or an intended red test, and the work went on past it."""
    check = failure.check
    if check.via == "ci" or check.kind == "lint":
        return (edited and bool(later)) or bool(
            again and again.check.tool == check.tool and not check.failures
        )
    if again is None:
        return False
    if check.kind != "test":
        return edited or failure.obstacle == "call"
    if check.filters and any(each.check.text == check.text for each in later):
        return True  # it names its package, so the folder makes no difference
    reruns = [
        each.check for each in later if each.check.kind == "test" and {*check.extras} <= {*each.check.extras}
    ]
    if not failure.names_faults:  # no test got as far as failing
        return failure.obstacle == "call" or (failure.obstacle == "build" and edited and bool(reruns))
    is_whole = len(check.failures) >= (check.failed or 0)
    return is_whole and all(
        any(_reruns(each, name, where, check) for each in reruns)
        for name in check.failures
        for where in _whereabouts(name, check)
    )


def _whereabouts(test: str, failure: Check) -> list[str]:
    """Its own name if that tells its file. Otherwise it may be in any file or package that failed."""
    lines = [line for line in failure.output.splitlines() if re.match(r"\W*FAIL\s+\S", line)]
    return [test] if _NAMES_A_FILE.search(test) or not lines else [f"{test} {line}" for line in lines]


def _reruns(check: Check, test: str, where: str, failure: Check) -> bool:
    """Whether a narrower run takes in this test, by its name, its file or its package."""
    filters = " ".join(each for each in check.filters if each not in failure.filters)
    if _EXCLUDES.search(filters):
        return False
    if words := re.findall(r"(?<![\w-])\w[\w.-]{3,}", filters):
        is_selected = any(word.lower() in test.lower() or _own_name(test) in word for word in words)
        if not (is_selected and _NAMES_A_FILE.search(test)):
            return is_selected
    places = [path.rpartition("/")[2] for path in check.scope if path not in failure.scope]
    return not places or any(re.search(rf"\b{re.escape(place)}\b", where) for place in places)


def _own_name(test: str) -> str:
    return re.split(r"::| > ", test)[-1].partition("[")[0].partition("/")[0] or test
