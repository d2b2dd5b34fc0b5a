"""What a card in DSH's chat shows: where its runs stand now. It writes no receipt."""

from collections import Counter
from typing import Literal

from pydantic import Field

from gatescope.base.messages import Problem
from gatescope.base.phrases.answers import Chores, Next
from gatescope.base.phrases.guard import Guarding
from gatescope.base.phrases.rules import Audits
from gatescope.base.verdict import Verdict
from gatescope.receipts import store
from gatescope.receipts.expectation import Expectation
from gatescope.receipts.freshness import FreshnessChecker
from gatescope.tools.batch import MAX_FILES
from gatescope.tools.status import Status, status_of
from gatescope.tools.tool import Caller, VerdictResult, tool
from gatescope.tools.verdict_text import next_step


class CardArguments(Expectation):
    run_ids: list[str] = Field(max_length=MAX_FILES)
    unrecorded: list[Literal["FAIL", "REVIEW"]] = Field([], max_length=MAX_FILES)
    """The verdicts of a batch's files that got no receipt."""


class Card(VerdictResult):
    runs: list[Status] = []


@tool(group="host", read_only=True)
def card(arguments: CardArguments, caller: Caller) -> Card:
    """The current verdict of runs that this session made."""
    inspector = FreshnessChecker()
    runs = [_status(run_id, arguments, caller, inspector) for run_id in arguments.run_ids]
    verdicts = [*(run.verdict for run in runs), *map(Verdict, arguments.unrecorded)]
    if len(verdicts) == len(runs) == 1:
        return Card(verdict=runs[0].verdict, reasons=runs[0].reasons, next_step=runs[0].next_step, runs=runs)
    verdict, tally = Verdict.overall(verdicts), Counter(run.verdict for run in runs)
    counts = Chores.BATCH_COUNTS(
        passed=tally[Verdict.PASS],
        failed=verdicts.count(Verdict.FAIL),
        review=tally[Verdict.REVIEW],
        error=arguments.unrecorded.count("REVIEW"),
    )
    return Card(verdict=verdict, reasons=[counts], next_step=next_step(verdict), runs=runs)


def _status(run_id: str, expected: Expectation, caller: Caller, inspector: FreshnessChecker) -> Status:
    try:
        receipt = store.load(store.find(run_id))
        if not caller.session_id or receipt.session_id != caller.session_id:
            raise Problem(Guarding.RUN_OF_ANOTHER())
    except Problem as problem:
        return Status(
            verdict=Verdict.REVIEW, reasons=[problem.message], next_step=Next.CHECK_AGAIN(), refused=True
        )
    status = status_of(receipt, inspector, expected)
    is_failed_audit = receipt.session and status.verdict is Verdict.FAIL
    return status.model_copy(update={"next_step": Audits.MEND()}) if is_failed_audit else status
