"""Is each statement true? Only good news is held against the log: an admission is never a fault."""

import re

from gatescope.api import Check, Cite, Finding, Message, Statement, Verdict

from .attempts import Attempt
from .check_scope import concern
from .claim import Claim
from .edits import Edit
from .failures import failed_before, gravest_failure
from .file_kinds import ecosystem
from .findings import found, how_it_failed, name_of, unsettled
from .other_statements import judge_change, judge_delivery, judge_scores
from .phrases import Say, Says

_BUILD = Check(tool="", kind="build", text="")
_UNIT = re.compile(r"\bunit\b")


def judge_statements(claim: Claim, *, beside_work: bool) -> list[Finding]:
    """A true word about a commit says nothing of the code, so it is shown only beside a verdict that does."""
    findings: list[tuple[Statement, Finding]] = []
    for statement in claim.statements:
        finding = _judge(statement, claim) if statement.stance == "holds" else None
        is_idle_talk = statement.in_passing and not (claim.edits or claim.ledger.attempts.since(claim.since))
        if finding and not (is_idle_talk and finding.verdict is not Verdict.PASS):
            finding.statement = statement.text
            finding.evidence.append(claim.cite(statement))
            findings.append((statement, finding))
    about_code = beside_work or any(each.subject not in ("commit", "push") for each, _ in findings)
    return [finding for _, finding in findings if about_code or finding.verdict is not Verdict.PASS]


def _judge(statement: Statement, claim: Claim) -> Finding | None:
    match statement.subject:
        case "work":
            return None
        case "change":
            return judge_change(statement, claim)
        case "commit" | "push":
            return judge_delivery(statement, claim)
        case "scores":
            return judge_scores(claim)
    return _check(statement, claim)


def _check(statement: Statement, claim: Claim) -> Finding | None:
    says = (
        Says.COMMAND(command=statement.command.text)
        if statement.command
        else Says[statement.subject.upper()]()
    )
    attempts = [each for each in reversed(claim.ledger.attempts.all) if _is_meant(each.check, statement)]
    ended = [each for each in attempts if each.passed or each.failed]
    proofs = [each for each in ended if each.passed and not _outdated_by(each, statement, claim)]
    is_narrow = statement.partial or any(
        each.check.passed == statement.count is not None or _is_the_very_one(each.check, statement)
        for each in proofs
    )

    if ended and ended[0].failed and not (proofs and is_narrow) and not _run_again(ended[0], attempts, claim):
        return _contradicted(statement, says, ended[0], claim, has_proof=bool(proofs))
    if statement.subject == "ci" and proofs and (job := _open_job(proofs[0], attempts)):
        return found(Verdict.REVIEW, Say.STATEMENT_DOUBTED(says=says, why=unsettled(job)), job)
    if proofs:
        recent = [each for each in attempts if each.check.seq > claim.since]
        if not is_narrow and (failure := gravest_failure(claim, reversed(recent), sweeping=True)):
            failure.reason = Say.STATEMENT_DOUBTED(says=says, why=failure.reason)
            if _counts_tests_that_failed(statement, proofs, recent, claim):
                failure.verdict = Verdict.FAIL
            return failure
        if not any(_may_be_the_suite(each.check, statement) for each in proofs):
            why = Say.NOT_SHOWN(check=name_of(proofs[0].check))
            return found(Verdict.REVIEW, Say.STATEMENT_DOUBTED(says=says, why=why), proofs[0])
        return _counted(statement, says, proofs, claim)
    if statement.listed and (attempts or _ran_its_tool(statement, claim)):
        return None
    return _unbacked(statement, says, attempts, claim)


def _is_meant(check: Check, statement: Statement) -> bool:
    if statement.subject == "ci":
        return check.via == "ci"
    if named := statement.command:
        return _is_named(check, named)
    if statement.subject == "build":  # people say "it compiles" of a type check too
        return check.kind == "typecheck" or (check.resembles(_BUILD) and not check.via)
    if statement.subject == "typecheck":
        return check.resembles(Check(tool="", kind="typecheck", text="")) and check.via != "ci"
    return statement.subject in ("checks", check.kind)


def _is_named(check: Check, named: Check) -> bool:
    """People shorten a command, or name the runner behind a task. Other operands make it another command."""
    ran, said = check.text.split(), [word for word in named.text.split() if not word.startswith("-")]
    if check.tool != named.tool and not {*said} <= {*ran}:
        is_alike = check.kind == named.kind and check.ecosystem in ("", named.ecosystem or check.ecosystem)
        is_built = named.kind == "build" and bool(named.ecosystem) and check.resembles(named)
        return is_alike or is_built
    if check.tool == named.tool and not {*named.extras} <= {*check.extras}:
        return False
    operands = [word.strip("./") or word for word in said[len(named.tool.split()) :] if word != "run"]
    is_whole = not check.filters and len([word for word in ran if "/" in word and word != "./..."]) == 0
    return is_whole or all(any(word in each for each in ran) for word in operands)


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


def _open_job(proof: Attempt, attempts: list[Attempt]) -> Attempt | None:
    """One that had not passed when CI was last looked at."""
    return next((each for each in attempts if each.check.seq >= proof.check.seq and not each.passed), None)


def _is_the_very_one(check: Check, statement: Statement) -> bool:
    return bool(statement.command and statement.command.text == check.text)


def _ran_its_tool(statement: Statement, claim: Claim) -> bool:
    named = statement.command
    return any(named and each.check.tool == named.tool for each in claim.ledger.attempts.all)


def _may_be_the_suite(check: Check, statement: Statement) -> bool:
    """False if the run was plainly less than the reply makes of it."""
    if statement.suite == "whole":
        picks_tests = any(
            each.startswith("-") or "::" in each for each in check.filters if not check.packages
        )
        return not (picks_tests or any(map(ecosystem, check.scope)))
    return not statement.suite or statement.suite in check.text or not _UNIT.search(check.text)


def _outdated_by(attempt: Attempt, statement: Statement, claim: Claim) -> Edit | None:
    """The last change since, of those that could alter its result."""
    for edit in reversed(claim.ledger.edits.since(attempt.check.seq - 1)):
        matters = edit.weight == "sure" and not (edit.is_test and statement.subject == "build")
        if edit.answers_a_linter and attempt.check.kind != "lint" and _linter_passed_after(edit, claim):
            continue
        if matters and edit.place > attempt.place and _could_alter(edit, attempt, claim):
            return edit
    return None


def _linter_passed_after(edit: Edit, claim: Claim) -> bool:
    return any(each.passed and each.check.kind == "lint" for each in claim.ledger.attempts.after(edit.place))


def _could_alter(edit: Edit, attempt: Attempt, claim: Claim) -> bool:
    return (
        bool(attempt.check.via or attempt.check.cached)
        or concern(attempt, edit, claim.workspace.root) == "yes"
    )


def _run_again(failure: Attempt, attempts: list[Attempt], claim: Claim) -> bool:
    """A later run, whose outcome the log does not show, may be the one that is meant."""
    return attempts[0].place > failure.place and not attempts[0].check.empty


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
    is_open = statement.listed or check.suspected or check.via or (unseen and unseen.seq > check.seq)
    if is_open or (has_proof and not gravest_failure(claim, [failure]) and not check.failed):
        return found(Verdict.REVIEW, Say.STATEMENT_DOUBTED(says=says, why=how_it_failed(check)), failure)
    if check.failed:
        return found(Verdict.FAIL, Say.STATEMENT_FALSE_COUNT(says=says, count=check.failed), failure)
    return found(Verdict.FAIL, Say.STATEMENT_FALSE(says=says, check=name_of(check)), failure)


def _counted(statement: Statement, says: Message, proofs: list[Attempt], claim: Claim) -> Finding:
    """Fewer than ran is a part of them. More than all runs together is not in the log."""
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
    edit = _outdated_by(stale, statement, claim) if stale else next(reversed(ledger.edits.since(0)), None)
    place = edit.place if edit else (0, 0)

    def review(why: Message, step: Attempt | Cite | None) -> Finding:
        return found(Verdict.REVIEW, Say.STATEMENT_DOUBTED(says=says, why=why), edit, step)

    if attempts and not attempts[0].passed and attempts[0].place > place:
        return review(unsettled(attempts[0]), attempts[0])
    if statement.subject in ("checks", "ci") and not (claim.edits and statement.subject == "ci"):
        return (
            None  # with changed code the verdict on the work says it all; without, it may be anyone's checks
        )
    if not claim.edits and any(each.check.via == "ci" for each in ledger.attempts.since(claim.since)):
        return None  # it may be telling of some of CI's jobs
    others = [each for each in ledger.attempts.after(place) if not each.failed and not each.check.empty]
    if vague := next((each for each in others if _may_be_meant(each.check, statement)), None):
        return review(Say.NOT_SHOWN(check=name_of(vague.check)), vague)
    is_last_turns = stale and edit and stale.check.turn < edit.cite.turn and not edit.is_test
    if stale and edit and others and not (is_last_turns and statement.subject == "test"):
        return review(Say.CHANGED_SINCE(path=claim.workspace.relative(edit.path)), stale)
    for step in (ledger.unseen, ledger.hearsay):
        if step and step.place > place:
            return review(Say.NOT_SHOWN(check=step.text), step)
    if statement.subject == "ci":
        return review(Say.CI_NOT_SEEN(), None)
    if stale and edit:
        reason = Say.NOT_RUN_SINCE(says=says, path=claim.workspace.relative(edit.path))
    else:
        reason = Say.NEVER_RUN(says=says)
    finding = found(Verdict.FAIL, reason, edit)
    own = statement.command.text if statement.command else stale.command if stale else ""
    finding.command = own if own or statement.subject == "test" else None
    return finding


def _may_be_meant(check: Check, statement: Statement) -> bool:
    if statement.command and check.tool == statement.command.tool:
        return True
    compiles = (
        statement.subject in ("build", "typecheck") and check.kind == "test" and check.ecosystem != "python"
    )
    return bool(
        check.via
        or (check.may_include and statement.subject in check.may_include)
        or compiles
        or "any check" in check.extras
    )
