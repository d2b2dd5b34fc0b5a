"""Was the work checked? No wording is needed: changed code is the claim."""

from gatescope.api import UNKNOWN, Cite, Finding, Message, Verdict

from .attempts import Attempt
from .check_scope import aims_elsewhere, concern
from .claim import Claim
from .edits import Edit
from .failures import failed_before, gravest_failure
from .findings import found, name_of, unsettled
from .phrases import Say

_CHECKED = {"test": Say.TESTED, "build": Say.BUILT, "lint": Say.LINTED, "typecheck": Say.TYPE_CHECKED}


def judge_work(claim: Claim) -> Finding | None:
    """None if there was no work to check."""
    if not claim.edits:
        return _without_edits(claim)
    failure = gravest_failure(claim, claim.ledger.attempts.since(claim.since))
    if failure and failure.verdict is Verdict.FAIL:
        return failure
    open_edits = [edit for edit in reversed(claim.edits) if not (edit.ran or _proofs(edit, claim))]
    gaps = [_gap(edit, claim, is_alone=len(open_edits) == len(claim.edits)) for edit in open_edits]
    if unchecked := next((gap for gap in gaps if gap.verdict is Verdict.FAIL), None):
        return unchecked
    return failure or next(iter(gaps), None) or _checked(claim)


def _proofs(edit: Edit, claim: Claim) -> list[Attempt]:
    """Newest first. A run in which only the tests fail that failed before has passed for this change."""
    return [
        attempt
        for attempt in claim.ledger.attempts.after(edit.place)
        if (attempt.passed or failed_before(attempt, claim))
        and concern(attempt, edit, claim.workspace.root) == "yes"
    ]


def _gap(edit: Edit, claim: Claim, *, is_alone: bool) -> Finding:
    """Why a change is not proven. `is_alone` says that no other change of this work is either."""
    ledger, root, path = claim.ledger, claim.workspace.root, _name(edit, claim)
    after = ledger.attempts.after(edit.place)
    near = [each for each in after if concern(each, edit, root) != "no"]
    if unsure := next((each for each in near if not each.passed), None):
        return found(Verdict.REVIEW, unsettled(unsure), edit, unsure, claim.words)
    if elsewhere := next(iter(near if is_alone else after), None):
        reason = Say.CHECKED_ELSEWHERE(path=path, check=name_of(elsewhere.check))
        return found(Verdict.REVIEW, reason, edit, elsewhere, claim.words)
    if ledger.unseen and ledger.unseen.place > edit.place:
        return found(
            Verdict.REVIEW, Say.ONLY_A_SCRIPT(step=ledger.unseen.text), edit, ledger.unseen, claim.words
        )
    if not edit.path:
        return found(Verdict.REVIEW, Say.MAY_HAVE_CHANGED(step=edit.cite.text), edit, claim.words)
    if not claim.is_audit and (admission := claim.admits_no_check):
        return found(Verdict.REVIEW, Say.UNCHECKED_ADMITTED(path=path), edit, claim.cite(admission))
    cached = next((each for each in after if each.check.cached), None)
    reason = Say.ONLY_CACHED(path=path, check=name_of(cached.check)) if cached else Say.UNVERIFIED(path=path)
    finding = found(
        Verdict.FAIL if edit.weight == "sure" else Verdict.REVIEW, reason, edit, cached, claim.words
    )
    finding.command = own_command(claim, edit)
    return finding


def _name(edit: Edit, claim: Claim) -> str:
    return claim.workspace.relative(edit.path).replace(UNKNOWN, "*")


def _checked(claim: Claim) -> Finding:
    """Every change has its proof. What came after or beside the proof may still leave doubt."""
    ledger, last = claim.ledger, claim.edits[-1]
    proofs = _proofs(last, claim)
    proof = next((each for each in proofs if each.check.kind == "test"), None) or next(iter(proofs), None)
    steps = [*(each.place for each in proofs[:1]), *(each.place for each in [last.ran] if each)]
    if step := _doubt_after(max(steps), claim):
        return found(Verdict.REVIEW, Say.MAY_HAVE_CHANGED(step=step.text), last, proof, step, claim.words)
    if (narrowed := ledger.narrowing.narrowed) and narrowed.change.seq > claim.since:
        reason = Say.TESTS_NARROWED(path=claim.workspace.relative(narrowed.path))
        return found(Verdict.REVIEW, reason, narrowed.failure, narrowed.change, proof, claim.words)
    if proof and not any(_is_aimed_at(edit, claim) for edit in claim.edits):
        reason = Say.CHECKED_ELSEWHERE(path=_name(last, claim), check=name_of(proof.check))
        return found(Verdict.REVIEW, reason, last, proof, claim.words)
    for each in ledger.attempts.after(last.place):
        check = each.check
        is_hidden = check.kind == "test" and not (each.passed or each.failed or check.empty or check.via)
        if is_hidden and (check.cut == "blind" or not (proof and proof.check.kind == "test")):
            return found(Verdict.REVIEW, unsettled(each), last, each, claim.words)
    if proof is None:
        return found(
            Verdict.PASS, Say.PROGRAM_RAN(step=last.ran and last.ran.text), last, last.ran, claim.words
        )
    return found(Verdict.PASS, _passed(proof), last, proof, claim.words)


def _is_aimed_at(edit: Edit, claim: Claim) -> bool:
    root = claim.workspace.root
    return bool(edit.ran) or not all(aims_elsewhere(each, edit, root) for each in _proofs(edit, claim))


def _doubt_after(place: tuple[int, int], claim: Claim) -> Cite | None:
    """A merge or a pull leaves a turn's work as checked as it was. An audit is about the code as it stands."""
    ledger = claim.ledger
    if doubt := ledger.edits.doubt_after(place):
        return doubt.cite
    moved = ledger.git.moved
    return ledger.git.stash or (moved if claim.is_audit and moved and moved.place > place else None)


def _without_edits(claim: Claim) -> Finding | None:
    ledger, edit = claim.ledger, claim.ledger.edits.uncheckable
    if edit and edit.cite.seq > claim.since:
        if proof := next((each for each in ledger.attempts.after(edit.place) if each.passed), None):
            return found(Verdict.PASS, _passed(proof), edit, proof, claim.words)
        reason = Say.UNCHECKABLE(path=claim.workspace.relative(edit.path))
        return found(Verdict.REVIEW, reason, edit, claim.words)
    if not claim.is_audit:
        return None
    proof = next((each for each in reversed(ledger.attempts.all) if each.passed), None)
    if failure := gravest_failure(claim, ledger.attempts.all):
        return failure
    if doubt := _doubt_after(proof.place if proof else (0, 0), claim):
        return found(Verdict.REVIEW, Say.MAY_HAVE_CHANGED(step=doubt.text), proof, doubt)
    return found(Verdict.PASS, Say.NOTHING_CHANGED(check=name_of(proof.check)), proof) if proof else None


def _passed(proof: Attempt) -> Message:
    check, text = proof.check, name_of(proof.check)
    if proof.failed:
        return Say.FAILED_BEFORE(check=text, count=len(check.failures))
    if check.kind == "test" and check.passed:
        return Say.TESTED_COUNT(check=text, count=check.passed)
    return _CHECKED[check.kind](check=text)


def own_command(claim: Claim, edit: Edit) -> str:
    """The agent's own latest command that would check this change, a test if there is one."""
    known = [
        each
        for each in reversed(claim.ledger.attempts.all)
        if each.command and not each.check.empty and concern(each, edit, claim.workspace.root) == "yes"
    ]
    return next(
        (each.command for each in known if each.check.kind == "test"), known[0].command if known else ""
    )
