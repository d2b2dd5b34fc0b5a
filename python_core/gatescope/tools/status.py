"""`status` and `list`: whether earlier verdicts still hold."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field, computed_field

from gatescope.base.messages import Message, Problem, printable
from gatescope.base.phrases.answers import Answer, Next
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.component import Identity
from gatescope.plugin_host.decision import BoundFile, BoundRange, BoundSession
from gatescope.receipts import store
from gatescope.receipts.expectation import Expectation
from gatescope.receipts.freshness import Difference, FreshnessChecker
from gatescope.receipts.receipt import Receipt
from gatescope.receipts.store import log_paths
from gatescope.tools.gate_result import Judged
from gatescope.tools.tool import Caller, ToolResult, next_step, tool

_MOST_CHANGES = 20


class Status(Judged):
    """`verdict` is the current one. What was decided at the time is `historical_verdict`."""

    historical_verdict: Verdict | None = None
    freshness: Literal["FRESH", "STALE", "UNKNOWN"] = "UNKNOWN"
    integrity: Literal["VALID", "INVALID", "UNKNOWN"] = "UNKNOWN"
    changes: list[Difference] = []
    changes_status: Literal["COMPLETE", "UNVERIFIED"] = "UNVERIFIED"
    kind: str | None = None
    created_at: str | None = None
    commit: str | None = None
    label: str | None = None
    files: dict[str, BoundFile] = {}
    settings: dict[str, float] = {}
    session: BoundSession | None = None
    range: BoundRange | None = None
    judges: list[Identity] = []

    @computed_field  # type: ignore[prop-decorator]
    @property
    def current_verdict(self) -> Verdict:
        return self.verdict

    @property
    def file(self) -> str | None:
        """The file that was judged, or the policy that names several."""
        file = self.files.get("input") or (self.files.get("policy") if self.kind == "scores" else None)
        return file.path if file else None

    def headline(self) -> Message | str:
        if self.historical_verdict in (None, self.verdict):
            return self.verdict
        return Answer.WAS(current=self.verdict, historical=self.historical_verdict)


def status_of(receipt: Receipt, checker: FreshnessChecker, expected: Expectation | None = None) -> Status:
    """A receipt with its current verdict. Receipts that share a checker hash each file once."""
    now = checker.current_verdict(receipt, expected.unmet_by(receipt) if expected else ())
    then = receipt.judgement
    is_partial = len(now.changes) > _MOST_CHANGES or any(each.state == "unverified" for each in now.changes)
    return Status(
        verdict=now.verdict,
        reasons=now.reasons,
        next_step=Next.CHECK_AGAIN() if now.changes else next_step(now.verdict),
        run_id=receipt.run_id,
        metrics=then.metrics,
        findings=then.findings,
        commits=then.commits,
        notes=[] if now.changes else then.notes,
        trace=then.trace,
        logs=log_paths(receipt.snapshots),
        historical_verdict=then.verdict,
        freshness=now.freshness,
        integrity=now.integrity,
        changes=now.changes[:_MOST_CHANGES],
        changes_status="UNVERIFIED" if is_partial else "COMPLETE",
        kind=receipt.kind,
        created_at=receipt.created_at,
        commit=receipt.commit,
        label=receipt.label,
        files=receipt.files,
        settings=receipt.settings,
        session=receipt.session,
        range=receipt.range,
        judges=receipt.judges,
    )


def _damaged(run_id: str, problem: Problem) -> Status:
    return Status(
        verdict=Verdict.REVIEW,
        reasons=[problem.message],
        next_step=Next.CHECK_AGAIN(),
        run_id=printable(run_id),
        integrity="INVALID",
    )


class StatusArguments(Expectation):
    run_id: str = Field(description="A run's id, or a unique start of it.")


@tool(group="scores", read_only=True)
def gate_status(arguments: StatusArguments, caller: Caller) -> Status:
    """Say whether an earlier run's verdict still holds, and what changed if not. Use it before relying
    on an earlier PASS. Any of faith, ctx and baseline_run_id must match the run's."""
    run_id = store.find(arguments.run_id)
    try:
        receipt = store.load(run_id)
    except Problem as problem:
        return _damaged(run_id, problem)
    return status_of(receipt, FreshnessChecker(), arguments)


class ListArguments(Model):
    limit: int = Field(50, ge=1, le=200, description="How many runs.")


class Runs(ToolResult):
    """The newest runs, and apart from them those whose receipts cannot be read."""

    total: int
    items: list[Status]
    damaged: list[Status]
    damaged_total: int

    def lines(self) -> Iterator[Message | str]:
        if self.total:
            yield Answer.RUNS(shown=len(self.items), total=self.total)
        elif not self.damaged:
            yield Answer.NO_RUNS()
        for item in self.items:
            subject = item.file or item.kind
            subject = f"{subject} {item.session.id}" if item.session else subject
            subject = f"{subject} {item.range.text}" if item.range else subject
            yield Answer.RUN_ROW(
                run=item.run_id, time=str(item.created_at)[:19], verdict=item.headline(), subject=subject
            )
        for item in self.damaged:
            yield Answer.DAMAGED(reason=item.reasons[0])
        if unlisted := self.damaged_total - len(self.damaged):
            yield Answer.MORE_DAMAGED(count=unlisted)


@tool(group="scores", read_only=True)
def gate_list(arguments: ListArguments, caller: Caller) -> Runs:
    """List the newest runs with their current verdicts."""
    receipts, problems = store.load_all()
    damaged = [_damaged(run_id, problem) for run_id, problem in problems.items()]
    checker = FreshnessChecker()
    items = [status_of(receipt, checker) for receipt in reversed(receipts[-arguments.limit :])]
    return Runs(
        total=len(receipts), items=items, damaged=damaged[: arguments.limit], damaged_total=len(damaged)
    )
