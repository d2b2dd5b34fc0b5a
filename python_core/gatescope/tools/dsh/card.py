"""What a card in DSH's chat shows: where its runs stand now. It writes no receipt."""

from collections import Counter
from contextlib import suppress
from typing import Any, Literal

import msgspec
from pydantic import Field

from gatescope.base.judgement import RuleResult
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.answers import Housekeeping, Next
from gatescope.base.phrases.chat import Chat
from gatescope.base.phrases.rules import Audits
from gatescope.base.phrases.tasks import Tasks
from gatescope.base.verdict import Verdict
from gatescope.receipts import store
from gatescope.receipts.expectation import Expectation
from gatescope.receipts.freshness import FreshnessChecker
from gatescope.receipts.receipt import Receipt
from gatescope.receipts.store import snapshot_path
from gatescope.sessions.guard.dsh.stream import Stream
from gatescope.sessions.guard.line import title_of
from gatescope.sessions.rules.findings import Finding
from gatescope.tools.batch import MAX_FILES
from gatescope.tools.dsh.news import stream_of
from gatescope.tools.dsh.runs import SessionRuns
from gatescope.tools.status import Status, status_of
from gatescope.tools.tool import Caller, VerdictResult, next_step, tool


class CardArguments(Expectation):
    run_ids: list[str] = Field(max_length=MAX_FILES)
    unrecorded: list[Literal["FAIL", "REVIEW"]] = Field([], max_length=MAX_FILES)
    """The verdicts of a batch's files that got no receipt."""


class TitledResult(RuleResult):
    """A finding with its rule's title, since people do not know rules by their ids."""

    title: Message


class CardRun(Status):
    """One run on a card, as it stands now."""

    findings: list[TitledResult] = []  # type: ignore[assignment]
    file_name: str = ""
    loosened: list[Message] = []


class Card(VerdictResult):
    """One verdict for all the runs that a tool call made or asked about."""

    runs: list[CardRun] = []


@tool(group="host", read_only=True)
def card(arguments: CardArguments, caller: Caller) -> Card:
    """The current verdict of runs that this session's log names."""
    return RunCards(stream_of(caller)).card(arguments)


class RunCards:
    """Makes the cards of one session. It shows only runs that the session's own log names."""

    def __init__(self, stream: Stream) -> None:
        self.runs = SessionRuns(stream.tickets())
        self._book, self._checker = stream.book, FreshnessChecker()

    def card(self, asked: CardArguments) -> Card:
        runs = [self._run(run_id, asked) for run_id in asked.run_ids]
        verdicts = [*(run.verdict for run in runs), *map(Verdict, asked.unrecorded)]
        if len(verdicts) == len(runs) == 1:
            return Card(
                verdict=runs[0].verdict, reasons=runs[0].reasons, next_step=runs[0].next_step, runs=runs
            )
        verdict, tally = Verdict.overall(verdicts), Counter(run.verdict for run in runs)
        counts = Housekeeping.BATCH_COUNTS(
            passed=tally[Verdict.PASS],
            failed=verdicts.count(Verdict.FAIL),
            review=tally[Verdict.REVIEW],
            error=asked.unrecorded.count("REVIEW"),
        )
        return Card(verdict=verdict, reasons=[counts], next_step=next_step(verdict), runs=runs)

    def _run(self, run_id: str, expected: Expectation) -> CardRun:
        if run_id not in self.runs.ids:
            return CardRun(
                verdict=Verdict.REVIEW, reasons=[Chat.RUN_OF_ANOTHER()], next_step=Chat.ASK_STATUS()
            )
        try:
            receipt = store.load(store.find(run_id))
        except Problem as problem:
            return CardRun(verdict=Verdict.REVIEW, reasons=[problem.message], next_step=Chat.CHECK_ANEW())
        status = status_of(receipt, self._checker, expected)
        turns = _turns_of_evidence(receipt)
        findings = [
            TitledResult(
                **dict(found) | {"turn": turns.get((found.reason.en, found.turn), found.turn)},
                title=title_of(found.rule, self._book),
            )
            for found in status.findings
        ]
        run = CardRun(
            **dict(status)
            | {"findings": findings, "reasons": [_titled(r, findings) for r in status.reasons]},
            file_name="" if receipt.session else self.runs.name_of(receipt.subject),
            loosened=self.runs.loosened(run_id) if status.verdict is Verdict.PASS else [],
        )
        return run.model_copy(update=_corrections(run, receipt, expected))


def _turns_of_evidence(receipt: Receipt) -> dict[tuple[str, int], int]:
    """An audit files a finding under its own turn. A person looks for the one in which it happened."""
    with suppress(OSError, KeyError, ValueError):  # the run's status tells of a damaged snapshot
        kept = msgspec.json.decode(snapshot_path(receipt.snapshots["findings"]).read_bytes())
        findings = msgspec.convert(kept["findings"], list[Finding])
        return {(each.reason.en, each.turn): each.evidence[-1].turn for each in findings if each.evidence}
    return {}


def _titled(reason: Message, findings: list[TitledResult]) -> Message:
    """An audit's reason names a rule by its id, which is for programs."""
    cited = next((finding for finding in findings if finding.reason.en in reason.en), None)
    return Chat.GROUND(title=cited.title, reason=cited.reason) if cited else reason


def _corrections(run: CardRun, receipt: Receipt, expected: Expectation) -> dict[str, Any]:
    """Where a card has more to say than `gate_status`."""
    if receipt.judgement.verdict is Verdict.FAIL and {change.subject for change in run.changes} == {"policy"}:
        # The scores are the same, and editing the policy does not undo what they did under it.
        return {"verdict": Verdict.FAIL, "reasons": receipt.judgement.reasons, "next_step": Next.MEND()}
    if run.changes and len(run.changes) == len(expected.unmet_by(receipt)):
        return {"next_step": Chat.OTHER_GATE()}
    if run.loosened:
        return {"next_step": Tasks.KEEP_THE_GATE()}
    return {"next_step": Audits.MEND()} if receipt.session and run.verdict is Verdict.FAIL else {}
