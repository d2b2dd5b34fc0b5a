"""The last step of every gate: write the receipt and answer."""

from gatescope.catalog.answers import Next
from gatescope.catalog.receipts import Receipts
from gatescope.judgement import MetricResult, RuleResult
from gatescope.receipts import store
from gatescope.receipts.receipt import Decision
from gatescope.tools.tool import Caller, Ruling, describe_fault, next_step
from gatescope.verdict import Verdict


class GateResult(Ruling):
    format: str | None = None
    engine: str | None = None
    metrics: list[MetricResult] = []
    findings: list[RuleResult] = []


def conclude(decision: Decision, caller: Caller) -> GateResult:
    verdict, reasons = decision.judgement.verdict, decision.judgement.reasons
    run_id, step = None, next_step(verdict)
    try:
        run_id = store.save(decision, caller.session_id).run_id
    except Exception as error:
        # A PASS without its receipt proves nothing, but no fault may hide a FAIL.
        unsaved = Receipts.RECEIPT_NOT_SAVED(cause=describe_fault(error))
        if verdict is Verdict.FAIL:
            reasons = [*reasons, unsaved]
        else:
            verdict, reasons, step = Verdict.REVIEW, [unsaved, *reasons], Next.CORRECT()
    names = {judge.kind: judge.name for judge in decision.judges}
    return GateResult(
        verdict=verdict,
        reasons=reasons,
        next_step=step,
        run_id=run_id,
        format=names.get("reader"),
        engine=names.get("engine"),
        metrics=decision.judgement.metrics,
        findings=decision.judgement.findings,
    )
