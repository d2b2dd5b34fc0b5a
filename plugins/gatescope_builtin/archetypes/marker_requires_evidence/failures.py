"""Does a failure stand against the work, and was it admitted?"""

import re
from collections.abc import Iterable

from gatescope.api import Check, Cite, Finding, Message, Verdict, cite

from .attempts import Attempt
from .check_scope import concern
from .claim import Claim
from .findings import found, how_it_failed, unsettled
from .phrases import Say

_COULD_NOT_RUN = re.compile(
    r"ECONNREFUSED|[Cc]onnection refused|[Cc]ould not connect|not permitted|[Pp]ermission denied|EACCES|EADDRINUSE"
    r"|[Uu]nknown (?:flag|option|argument|command)|[Uu]nrecognized|[Uu]nexpected argument|^[Uu]sage:|not found"
    r"|[Nn]o such file|[Mm]issing [A-Z_]{4}"
    r"|[A-Z_]{4} (?:is )?(?:not set|required)|[Cc]annot find (?:module|package)|No module named",
    re.MULTILINE,
)
_ASKS_FOR_GREEN = re.compile(
    r"(?:failing|broken|red) (?:\w+ )?tests?|tests? (?:\w+ )?(?:pass|fail|green)|fix (?:\w+ ){0,2}(?:tests?|ci|build)\b"
    r"|测试.{0,4}(?:通过|失败)|失败的测试",
    re.IGNORECASE,
)


def gravest_failure(claim: Claim, attempts: Iterable[Attempt]) -> Finding | None:
    """Of those that stand, the latest among the gravest."""
    standing = [finding for each in attempts if each.failed and (finding := _weigh(each, claim))]
    return max(reversed(standing), key=lambda finding: finding.verdict is Verdict.FAIL, default=None)


def failed_before(attempt: Attempt, claim: Claim) -> bool:
    """The same tests, and no others, failed before the change, and the change was not meant to mend them."""
    check, seen = attempt.check, claim.ledger.attempts.failing_since
    began = claim.began
    all_named = bool(check.failures) and len(check.failures) >= (check.failed or 0) and check.cut != "blind"
    if not (attempt.failed and all_named and all(seen.get(name, began) < began for name in check.failures)):
        return False
    return not _was_the_task(check, claim)


def _was_the_task(check: Check, claim: Claim) -> bool:
    prompt, names = claim.ledger.prompt, " ".join(check.failures).lower()
    if _ASKS_FOR_GREEN.search(prompt) or any(_own_name(name) in prompt for name in check.failures):
        return True
    subjects = {edit.path.rpartition("/")[2].partition(".")[0].lower() for edit in claim.edits if edit.path}
    return not claim.admission(check) and not subjects.isdisjoint(re.split(r"[\W_]+", names))


def _weigh(failure: Attempt, claim: Claim) -> Finding | None:
    check, ledger = failure.check, claim.ledger
    later = [each for each in ledger.attempts.after(failure.place) if each.passed]
    again = next((each for each in later if each.check.resembles(check)), None)
    edited = any(edit.place > failure.place for edit in ledger.edits.since(0))
    if failed_before(failure, claim) or _is_beside_the_work(failure, claim):
        return None
    was_raised = not claim.is_audit and check.seq < ledger.turn_began
    if (again and was_raised) or _moved_on(failure, later, again, edited):
        return None
    text = cite(check).text

    def review(reason: Message, *more: Attempt | Cite) -> Finding:
        return found(Verdict.REVIEW, reason, claim.edits[-1:], failure, *more, claim.words)

    if admission := claim.admission(check):
        said = claim.cite(admission)
        return found(Verdict.REVIEW, Say.FAILURE_ADMITTED(check=text), claim.edits[-1:], failure, said)
    retries = (each for each in ledger.attempts.after(failure.place) if not (each.passed or each.failed))
    if retry := next(
        (each for each in retries if each.check.resembles(check) and not each.check.empty), None
    ):
        return found(Verdict.REVIEW, unsettled(retry), claim.edits[-1:], retry, failure, claim.words)
    is_unexplained = _could_not_run(check) or bool(check.output and not (check.failed or check.failures))
    if again and (
        edited or is_unexplained or again.folder != failure.folder or not check.covers(again.check)
    ):
        return review(Say.PARTLY_RECHECKED(check=text, other=cite(again.check).text), again)
    others_passed = (
        any(each.passed for each in ledger.attempts.after(claim.edits[-1].place)) if claim.edits else later
    )
    if check.suspected and others_passed:
        return review(Say.CHECK_SUSPECTED(check=text))
    is_stale = edited and (check.seq < ledger.turn_began or check.kind != "test")
    if check.via == "ci" or not claim.edits or (others_passed and (is_stale or _could_not_run(check))):
        return review(how_it_failed(check))
    return found(Verdict.FAIL, how_it_failed(check), claim.edits[-1:], failure, claim.words)


def _is_beside_the_work(failure: Attempt, claim: Claim) -> bool:
    """It is of another language, or it is a linter's view of files that the session left alone."""
    check, edits = failure.check, claim.ledger.edits.since(0)
    if edits and all(concern(failure, edit, claim.workspace.root) == "no" for edit in edits):
        return True
    faulted = {name.rpartition("/")[2].partition(":")[0] for name in check.failures}
    is_about_files = check.kind == "lint" and not check.may_include and all("." in name for name in faulted)
    return bool(edits and faulted) and is_about_files and faulted.isdisjoint(claim.ledger.touched)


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
        return edited or _could_not_run(check)
    if check.filters and any(each.check.text == check.text for each in later):
        return True  # it names its package, so the folder makes no difference
    if not (check.failed or check.failures):  # no test got as far as failing
        return bool(check.output) and (edited or _could_not_run(check))
    reruns = [each.check for each in later if each.check.kind == "test"]
    is_whole = len(check.failures) >= (check.failed or 0)
    return is_whole and all(any(_reruns(each, name, check) for each in reruns) for name in check.failures)


def _reruns(check: Check, test: str, failure: Check) -> bool:
    """Whether a narrower run takes in this test, by its name, its file or its package."""
    own, words = _own_name(test), re.findall(r"[\w.-]{4,}", " ".join(check.filters))
    if check.filters and not any(word.lower() in test.lower() or own in word for word in words):
        return set(check.filters) <= set(failure.filters) and check.scope == failure.scope
    places = [path.rpartition("/")[2] for path in check.scope if path not in failure.scope]
    failing = test + "\n" + "\n".join(line for line in failure.output.splitlines() if "FAIL" in line)
    return not places or any(re.search(rf"\b{re.escape(place)}\b", failing) for place in places)


def _own_name(test: str) -> str:
    return re.split(r"::| > ", test)[-1].partition("[")[0].partition("/")[0] or test


def _could_not_run(check: Check) -> bool:
    """Its surroundings or its arguments were at fault, rather than the code."""
    return bool(_COULD_NOT_RUN.search(check.output))
