from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.answers import Answer
from gatescope.base.phrases.tasks import Tasks
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.receipts import store
from gatescope.receipts.completion.bindings import Binding, Task, TaskBindings, subject_of
from gatescope.receipts.completion.completion import own_session, record, rejudge
from gatescope.receipts.completion.strictness import Bar, model_loosenings
from gatescope.receipts.expectation import Expectation
from gatescope.receipts.freshness import FreshnessChecker
from gatescope.tools.tool import Caller, NoArguments, ToolResult, VerdictResult, tool

BOARD = TaskBindings()

TaskId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]{1,80}$")]


class BoundRun(Model):
    run_id: str
    subject: str
    verdict: Verdict
    reason: Message | None

    @classmethod
    def of(cls, binding: Binding, verdict: Verdict, reasons: list[Message]) -> "BoundRun":
        run_id, subject = binding.receipt.run_id, subject_of(binding.receipt)
        return cls(run_id=run_id, subject=subject, verdict=verdict, reason=next(iter(reasons), None))

    def told(self) -> Message:
        phrase = Tasks.RUN_HOLDS if self.verdict is Verdict.PASS else Tasks.RUN_BLOCKS
        return phrase(
            run=self.run_id[:8], subject=self.subject, verdict=self.verdict, reason=self.reason or ""
        )


class BindArguments(Expectation):
    task_id: TaskId
    run_id: str
    replaces: str | None = Field(None, description="A bound run of another file that this one succeeds.")


class Bound(ToolResult):
    task_id: str
    runs: list[BoundRun]
    replaced: list[str]

    def lines(self) -> Iterator[Message | str]:
        yield Tasks.BOUND(task=self.task_id)
        for run in self.runs:
            yield Tasks.RUN_ROW(verdict=run.verdict.ljust(6), run=run.run_id[:8], subject=run.subject)
            if run.verdict is not Verdict.PASS and run.reason:
                yield Answer.WHY(reason=run.reason)
        yield from (Tasks.REPLACED(run=run_id[:8]) for run_id in self.replaced)


@tool(group="tasks", read_only=False)
def gate_bind(arguments: BindArguments, caller: Caller) -> ToolResult:
    """Tie a task to a run of any verdict. Call again to add runs. A newer run of the same file or session
    replaces the older, unless its gate is looser."""
    with BOARD.holding(caller.session_id, arguments.task_id) as task:
        receipt = store.load(store.find(arguments.run_id))
        new = Binding(receipt, arguments, Bar.of(receipt, arguments))
        displaced = task.displaced_by(new, arguments.replaces)
        if eased := dict.fromkeys(_loosenings(task, displaced, new)):
            reasons = [Tasks.GATE_LOOSENED(run=receipt.run_id[:8], task=task.id, what=what) for what in eased]
            return VerdictResult(
                verdict=Verdict.REVIEW, reasons=reasons, next_step=Tasks.KEEP_THE_GATE(), refused=True
            )
        task.bind(new, displaced)
        inspector, runs = FreshnessChecker(), []
        for binding in task.bindings:
            now = inspector.standing(binding.receipt, binding.expected.unmet_by(binding.receipt))
            runs.append(BoundRun.of(binding, now.verdict, now.reasons))
        replaced = [old.receipt.run_id for old in displaced if old.receipt != receipt]
        return Bound(task_id=task.id, runs=runs, replaced=replaced)


def _loosenings(task: Task, displaced: list[Binding], new: Binding) -> Iterator[Message]:
    if (audited := new.receipt.session) and new.bar.model:
        own_id, pinned = own_session(task.session_id)
        if audited.id != own_id:
            raise Problem(Tasks.AUDIT_OF_ANOTHER(run=new.receipt.run_id[:8], session=audited.id))
        yield from model_loosenings(pinned, new.bar.model)
    for old in displaced:
        yield from old.bar.lowered_by(new.bar)


class CompleteArguments(Model):
    task_id: TaskId
    run_id: str | None = Field(None, description="If given, it must be bound.")


class Completion(VerdictResult):
    task_id: str | None = None
    completed: bool = False
    runs: list[BoundRun] = []
    path: str | None = None

    def headline(self) -> Message | str:
        phrase = Tasks.COMPLETED if self.completed else Tasks.NOT_COMPLETED
        return phrase(verdict=self.verdict, task=self.task_id) if self.task_id else self.verdict

    def lines(self) -> Iterator[Message | str]:
        yield from super().lines()
        if self.path:
            yield Tasks.RECORDED(path=self.path)


@tool(group="tasks", read_only=False)
def gate_complete(arguments: CompleteArguments, caller: Caller) -> Completion:
    """Record a bound task as complete, only if the evidence of every bound run gives a PASS now."""
    with BOARD.holding(caller.session_id, arguments.task_id) as task:
        if not task.bindings:
            raise Problem(Tasks.TASK_UNBOUND(task=task.id))
        if arguments.run_id:
            task.binding(arguments.run_id)
        if task.is_completed:
            raise Problem(Tasks.TASK_COMPLETED(task=task.id))
        inspector, runs = FreshnessChecker(), []
        for binding in task.bindings:
            now = rejudge(binding, inspector)
            runs.append(BoundRun.of(binding, now.verdict, now.reasons))
        verdict = Verdict.overall(run.verdict for run in runs)
        if verdict is not Verdict.PASS:
            reasons = [run.told() for run in runs if run.verdict is not Verdict.PASS]
            return Completion(
                verdict=verdict, reasons=reasons, next_step=Tasks.REBIND(), task_id=task.id, runs=runs
            )
        return Completion(
            verdict=verdict,
            reasons=[run.told() for run in runs],
            next_step=Tasks.CITE(),
            task_id=task.id,
            completed=True,
            runs=runs,
            path=str(record(task)),
        )


class OpenTasks(ToolResult):
    tasks: list[str]

    def lines(self) -> Iterator[Message | str]:
        if self.tasks:
            yield Tasks.STILL_OPEN(tasks=", ".join(self.tasks))


@tool(group="host", read_only=True)
def open_tasks(arguments: NoArguments, caller: Caller) -> OpenTasks:
    """The session's tasks that are bound and not completed."""
    return OpenTasks(tasks=BOARD.open_tasks(caller.session_id))
