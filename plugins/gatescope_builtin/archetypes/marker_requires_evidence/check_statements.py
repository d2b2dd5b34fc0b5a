"""Statements that tests, lint, types, the build, CI or a named command pass."""

from gatescope.api import Cite, Finding, Message, Statement, Verdict

from .attempts import Attempt
from .claim import Claim
from .edits import Edit
from .failures import failed_before, gravest_failure
from .findings import found, how_it_failed, name_of, unsettled
from .meant_checks import is_meant, is_the_very_one, may_be_meant, may_be_the_suite, outdated_by
from .phrases import Say, Says


def judge_checks(statement: Statement, claim: Claim) -> Finding | None:
    """None if the verdict on the work tells of it, or the log has no say."""
    says = (
        Says.COMMAND(command=statement.command.text)
        if statement.command
        else Says[statement.subject.upper()]()
    )
    attempts = [each for each in reversed(claim.ledger.attempts.all) if is_meant(each.check, statement)]
    ended = [each for each in attempts if each.passed or each.failed]
    proofs = [each for each in ended if each.passed and not outdated_by(each, statement, claim)]
    is_narrow = statement.partial or any(
        each.check.passed == statement.count is not None or is_the_very_one(each.check, statement)
        for each in proofs
    )

    if ended and ended[0].failed and not (proofs and is_narrow) and not _run_again(ended[0], attempts):
        return _contradicted(statement, says, ended[0], claim, has_proof=bool(proofs))
    if proofs:
        doubt = None if is_narrow else _left_out(statement, says, proofs, attempts, claim)
        return doubt or _counted(statement, says, proofs, claim)
    if statement.listed and (attempts or _ran_its_tool(statement, claim)):
        return None
    return _unbacked(statement, says, attempts, claim)


def _run_again(failure: Attempt, attempts: list[Attempt]) -> bool:
    """A later run, whose outcome the log does not show, may be the one that is meant."""
    return attempts[0].place > failure.place and not attempts[0].check.empty


def _ran_its_tool(statement: Statement, claim: Claim) -> bool:
    named = statement.command
    return any(named and each.check.tool == named.tool for each in claim.ledger.attempts.all)


def _contradicted(
    statement: Statement, says: Message, failure: Attempt, claim: Claim, *, has_proof: bool
) -> Finding | None:
    check = failure.check
    if claim.admission(failure):
        if claim.edits or failed_before(failure, claim):
            return None  # the verdict on the work tells of it
        return found(Verdict.REVIEW, Say.FAILURE_ADMITTED(check=name_of(check)), failure)
    unseen = max(
        filter(None, (claim.ledger.unseen, claim.ledger.hearsay)), key=lambda c: c.place, default=None
    )
    is_this_ci = (
        check.via == "ci" and statement.subject in ("ci", "checks") and check.seq > claim.ledger.turn_began
    )
    is_open = (
        statement.listed
        or check.suspected
        or (check.via and not is_this_ci)
        or (unseen and unseen.seq > check.seq)
    )
    if is_open or (has_proof and not gravest_failure(claim, [failure]) and not check.failed):
        return _doubted(says, how_it_failed(check), failure)
    if check.failed:
        return found(Verdict.FAIL, Say.STATEMENT_FALSE_COUNT(says=says, count=check.failed), failure)
    return found(Verdict.FAIL, Say.STATEMENT_FALSE(says=says, check=name_of(check)), failure)


def _left_out(
    statement: Statement, says: Message, proofs: list[Attempt], attempts: list[Attempt], claim: Claim
) -> Finding | None:
    """It speaks of all, and a part failed or has not ended."""
    latest = (each for each in attempts if each.check.seq >= proofs[0].check.seq)
    if statement.subject == "ci" and (job := next((each for each in latest if not each.passed), None)):
        return _doubted(says, unsettled(job), job)
    recent = [each for each in attempts if each.check.seq > claim.since]
    if failure := gravest_failure(claim, reversed(recent), sweeping=True):
        failure.reason = Say.STATEMENT_DOUBTED(says=says, why=failure.reason)
        if _counts_tests_that_failed(statement, proofs, recent, claim):
            failure.verdict = Verdict.FAIL
    return failure


def _counts_tests_that_failed(
    statement: Statement, proofs: list[Attempt], recent: list[Attempt], claim: Claim
) -> bool:
    """Its number is the total of a red run, of which only a part has passed since."""
    red = (
        each
        for each in recent
        if each.failed and each.check.failed == len(each.check.failures) and not claim.admission(each)
    )
    totals = {(each.check.passed or 0) + (each.check.failed or 0) for each in red}
    counts = [each.check.passed for each in proofs]
    return statement.count in totals and None not in counts and sum(filter(None, counts)) < min(totals)


def _counted(statement: Statement, says: Message, proofs: list[Attempt], claim: Claim) -> Finding:
    """Fewer than ran is a part of them. More than all runs together is not in the log."""
    if not any(may_be_the_suite(each.check, statement) for each in proofs):
        return _doubted(says, Say.NOT_SHOWN(check=name_of(proofs[0].check)), proofs[0])
    tests = [
        each.check for each in claim.ledger.attempts.all if each.check.kind == "test" and not each.check.empty
    ]
    if statement.count and all(check.passed is not None for check in tests):
        shown = sum((check.passed or 0) + (check.skipped or 0) for check in tests)
        if statement.count > max(shown, claim.ledger.attempts.most_passed):
            reason = Say.COUNT_TOO_HIGH(said=statement.count, shown=proofs[0].check.passed)
            return found(Verdict.REVIEW, reason, proofs[0])
    proof = next((each for each in proofs if each.check.kind == statement.subject), proofs[0])
    return found(Verdict.PASS, Say.STATEMENT_TRUE(says=says, check=name_of(proof.check)), proof)


def _unbacked(statement: Statement, says: Message, attempts: list[Attempt], claim: Claim) -> Finding | None:
    """No passing run of the present code is known."""
    ledger = claim.ledger
    stale = next((each for each in attempts if each.passed), None)
    edit = outdated_by(stale, statement, claim) if stale else next(reversed(ledger.edits.since(0)), None)
    place = edit.place if edit else (0, 0)
    if attempts and not attempts[0].passed and attempts[0].place > place:
        return _doubted(says, unsettled(attempts[0]), edit, attempts[0])
    is_own_ci = statement.subject == "ci" and (claim.edits or ledger.git.last("push") > ledger.elsewhere)
    if statement.subject in ("checks", "ci") and not is_own_ci:
        return None  # the verdict on the work says it all, or it may be anyone's checks
    if not claim.edits and any(each.check.via == "ci" for each in ledger.attempts.since(claim.since)):
        return None  # it may be telling of some of CI's jobs
    others = [each for each in ledger.attempts.after(place) if not each.failed and not each.check.empty]
    if vague := next((each for each in others if may_be_meant(each.check, statement)), None):
        return _doubted(says, Say.NOT_SHOWN(check=name_of(vague.check)), edit, vague)
    is_last_turns = stale and edit and stale.check.turn < edit.cite.turn and not edit.is_test
    if stale and edit and others and not (is_last_turns and statement.subject == "test"):
        return _doubted(says, Say.CHANGED_SINCE(path=claim.workspace.relative(edit.path)), edit, stale)
    for step in (ledger.unseen, ledger.hearsay):
        if step and step.place > place:
            return _doubted(says, Say.NOT_SHOWN(check=step.text), edit, step)
    if statement.subject == "ci":
        return _doubted(says, Say.CI_NOT_SEEN(), edit)
    if stale and edit:
        reason = Say.NOT_RUN_SINCE(says=says, path=claim.workspace.relative(edit.path))
    else:
        reason = Say.NEVER_RUN(says=says)
    finding = found(Verdict.FAIL, reason, edit)
    own = statement.command.text if statement.command else stale.command if stale else ""
    finding.command = own if own or statement.subject == "test" else None
    return finding


def _doubted(says: Message, why: Message, *evidence: Edit | Attempt | Cite | None) -> Finding:
    return found(Verdict.REVIEW, Say.STATEMENT_DOUBTED(says=says, why=why), *evidence)
