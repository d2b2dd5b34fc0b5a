"""The last step of every gate: write the receipt and answer."""

from collections.abc import Iterator

from gatescope.catalog.answers import Answer, Next
from gatescope.catalog.receipts import Receipts
from gatescope.judgement import MetricResult, RuleResult, Trace
from gatescope.messages import Message
from gatescope.receipts import store
from gatescope.receipts.receipt import Decision, Receipt
from gatescope.tools.tool import Caller, Ruling, describe_fault, next_step
from gatescope.verdict import Verdict

_MOST_NOTES_SHOWN = 6


class Judged(Ruling):
    """A ruling with the particulars of its judgement."""

    metrics: list[MetricResult] = []
    findings: list[RuleResult] = []
    notes: list[Message] = []
    trace: Trace | None = None
    logs: dict[str, str] = {}
    """Where the gate script's `stdout` and `stderr` are kept."""

    def lines(self) -> Iterator[Message | str]:
        for line in super().lines():
            if isinstance(line, Message) and line.code == Answer.NEXT.name:
                yield from (Answer.NOTE(note=note) for note in self.notes[:_MOST_NOTES_SHOWN])
                if len(self.notes) > _MOST_NOTES_SHOWN:
                    yield Answer.MORE_NOTES(count=len(self.notes) - _MOST_NOTES_SHOWN)
                if self.verdict is not Verdict.PASS:
                    yield from (Answer.LOG(path=path) for path in self.logs.values())
            yield line


class GateResult(Judged):
    format: str | None = None
    engine: str | None = None


def logs_of(receipt: Receipt) -> dict[str, str]:
    kept = {role: receipt.snapshots[role] for role in ("stdout", "stderr") if role in receipt.snapshots}
    return {role: str(store.snapshot_path(sha256)) for role, sha256 in kept.items()}


def conclude(decision: Decision, caller: Caller) -> GateResult:
    verdict, reasons = decision.judgement.verdict, decision.judgement.reasons
    run_id, logs, step = None, {}, next_step(verdict)
    try:
        receipt = store.save(decision, caller.session_id)
        run_id, logs = receipt.run_id, logs_of(receipt)
    except Exception as error:
        # A PASS without its receipt proves nothing, but no fault may hide a FAIL.
        unsaved = Receipts.RECEIPT_NOT_SAVED(cause=describe_fault(error))
        if verdict is Verdict.FAIL:
            reasons = [*reasons, unsaved]
        else:
            verdict, reasons, step = Verdict.REVIEW, [unsaved, *reasons], Next.CORRECT()
    names = {judge.kind: judge.name for judge in reversed(decision.judges)}
    return GateResult(
        verdict=verdict,
        reasons=reasons,
        next_step=step,
        run_id=run_id,
        format=names.get("reader"),
        engine=names.get("engine"),
        metrics=decision.judgement.metrics,
        findings=decision.judgement.findings,
        notes=decision.judgement.notes,
        trace=decision.judgement.trace,
        logs=logs,
    )
