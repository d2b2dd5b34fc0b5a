"""The last step of every gate: write the receipt and answer."""

from collections.abc import Iterable

from gatescope.base.judgement import CommitResult, Judgement, MetricResult, RuleResult, Trace
from gatescope.base.messages import Message, default_language
from gatescope.base.phrases.answers import Answer, Next
from gatescope.base.phrases.receipts import Receipts
from gatescope.base.phrases.tasks import Tasks
from gatescope.base.redaction import masked
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.decision import Decision
from gatescope.receipts import store
from gatescope.receipts.store import log_paths
from gatescope.tools.tool import MOST_SENTENCES, Caller, VerdictResult, describe_fault, next_step


class Judged(VerdictResult):
    """A verdict with the particulars of its judgement."""

    metrics: list[MetricResult] = []
    findings: list[RuleResult] = []
    commits: list[CommitResult] = []
    notes: list[Message] = []
    trace: Trace | None = None
    logs: dict[str, str] = {}
    """Where the gate script's `stdout` and `stderr` are kept."""

    def asides(self) -> Iterable[Message]:
        yield from (Answer.NOTE(note=note) for note in self.notes[:MOST_SENTENCES])
        if len(self.notes) > MOST_SENTENCES:
            yield Answer.MORE_NOTES(count=len(self.notes) - MOST_SENTENCES)
        if self.verdict is not Verdict.PASS:
            yield from (Answer.LOG(path=path) for path in self.logs.values())


class GateResult(Judged):
    """The answer of a gate. In Python it is true only for a PASS, and a notebook shows it as a table."""

    format: str | None = None
    engine: str | None = None
    loosened: list[Message] = []
    """Of a PASS: how its gate is looser than one that the calling session used before on this evidence."""

    def asides(self) -> Iterable[Message]:
        return [*(Tasks.PASS_LOOSENED(what=what) for what in self.loosened), *super().asides()]

    def __bool__(self) -> bool:
        return self.verdict is Verdict.PASS

    def __repr__(self) -> str:
        return self.text(default_language())

    __str__ = __repr__

    def _repr_html_(self) -> str:
        from gatescope.tools.notebook import NotebookView

        judgement = Judgement(
            verdict=self.verdict, reasons=self.reasons, metrics=self.metrics, notes=self.notes
        )
        return NotebookView(default_language()).html(masked(judgement), self.run_id)


def conclude(decision: Decision, caller: Caller, label: str | None = None) -> GateResult:
    """Save the receipt and make the answer. A PASS whose receipt cannot be saved becomes REVIEW."""
    verdict, reasons = decision.judgement.verdict, decision.judgement.reasons
    run_id, logs, step, loosened = None, {}, next_step(verdict), []
    try:
        receipt = store.save(decision, caller.session_id, caller.cwd, label)
        run_id, logs = receipt.run_id, log_paths(receipt.snapshots)
        if caller.chat_id and not receipt.is_audit:
            from gatescope.receipts.completion.bindings import note_run  # a command line does without it

            loosened = note_run(caller.chat_id, receipt)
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
        next_step=Tasks.KEEP_THE_GATE() if loosened and verdict is Verdict.PASS else step,
        run_id=run_id,
        format=names.get("reader"),
        engine=names.get("engine"),
        metrics=decision.judgement.metrics,
        findings=decision.judgement.findings,
        commits=decision.judgement.commits,
        notes=decision.judgement.notes,
        trace=decision.judgement.trace,
        logs=logs,
        loosened=loosened if verdict is Verdict.PASS else [],
    )
