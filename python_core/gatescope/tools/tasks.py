"""Managed completion: a task is bound to runs, and is complete only while they all pass."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from gatescope.base.judgement import Judgement
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.answers import Answer
from gatescope.base.phrases.commits import Ranges
from gatescope.base.phrases.tasks import Tasks
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.receipts import store
from gatescope.receipts.completion.bindings import Binding, Task, holding, tasks_of
from gatescope.receipts.completion.completion import current_judgement, own_session, record, rejudge
from gatescope.receipts.completion.strictness import unmet
from gatescope.receipts.expectation import Expectation
from gatescope.receipts.freshness import FreshnessChecker
from gatescope.sessions.rules import floor
from gatescope.sessions.rules.rulebook import rulebook
from gatescope.tools.tool import Caller, NoArguments, ToolResult, VerdictResult, tool

TaskId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]{1,80}$")]


class BoundRun(Model):
    """One of a task's runs, with its verdict as of now."""

    run_id: str
    subject: str
    verdict: Verdict
    reason: Message | None

    @classmethod
    def of(cls, binding: Binding, now: Judgement) -> "BoundRun":
        reason = next(iter(now.reasons), None)
        return cls(run_id=binding.run_id, subject=binding.bar.subject, verdict=now.verdict, reason=reason)

    def told(self) -> Message:
        """The sentence that says whether it holds up the task."""
        phrase = Tasks.RUN_HOLDS if self.verdict is Verdict.PASS else Tasks.RUN_BLOCKS
        return phrase(
            run=self.run_id[:8], subject=self.subject, verdict=self.verdict, reason=self.reason or ""
        )


class BindArguments(Expectation):
    task_id: TaskId
    run_id: str
    replaces: str | None = Field(None, description="A bound run of another file that this one succeeds.")


class Bound(ToolResult):
    """A task's runs after a new one was bound, and those that it replaced."""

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
    replaces the older. A gate looser than one used before on that evidence is refused."""
    session_id = _session_of(caller)
    with holding(session_id, arguments.task_id) as task:
        if (receipt := store.load(store.find(arguments.run_id))).range:  # the agent would choose the range
            raise Problem(Ranges.RANGE_NOT_BINDABLE())
        new = Binding.of(receipt, arguments)
        displaced = task.displaced_by(new, arguments.replaces)
        if refusal := _loosenings(session_id, task, new, displaced):
            task.refusal = refusal
            return VerdictResult(
                verdict=Verdict.REVIEW, reasons=refusal, next_step=Tasks.KEEP_THE_GATE(), refused=True
            )
        task.bind(new, displaced)
        checker = FreshnessChecker()
        return Bound(
            task_id=task.id,
            runs=[BoundRun.of(binding, current_judgement(binding, checker)) for binding in task.bindings],
            replaced=[old.run_id for old in displaced if old.run_id != new.run_id],
        )


def _session_of(caller: Caller) -> str:
    if not caller.chat_id:
        raise Problem(Tasks.SESSION_NEEDED())
    return caller.chat_id


def _loosenings(session_id: str, task: Task, new: Binding, displaced: list[Binding]) -> list[Message]:
    """How a run's gate is looser than those that it replaces, or than the session's other ones."""
    run, loosened = new.run_id[:8], unmet(tasks_of(session_id).gates, new.bar)
    if new.bar.model:
        own_id, model = own_session(session_id)
        if new.bar.subject != own_id:
            raise Problem(Tasks.AUDIT_OF_ANOTHER(run=run, session=new.bar.subject))
        loosened += floor.loosenings(rulebook(model), rulebook(new.bar.model))
    loosened += [what for old in displaced for what in old.bar.lowered_by(new.bar)]
    return [Tasks.GATE_LOOSENED(run=run, task=task.id, what=what) for what in dict.fromkeys(loosened)]


class CompleteArguments(Model):
    task_id: TaskId
    run_id: str | None = Field(None, description="If given, it must be bound.")


class Completion(VerdictResult):
    """Whether the task was completed. If so, `path` is the record of that."""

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
    session_id = _session_of(caller)
    with holding(session_id, arguments.task_id) as task:
        if not task.bindings:
            raise Problem(Tasks.TASK_UNBOUND(task=task.id))
        if arguments.run_id:
            task.binding(arguments.run_id)
        if task.is_completed:
            raise Problem(Tasks.TASK_COMPLETED(task=task.id))
        checker = FreshnessChecker()
        runs = [BoundRun.of(binding, rejudge(binding, checker)) for binding in task.bindings]
        verdict, step = Verdict.overall(run.verdict for run in runs), Tasks.REBIND()
        task.refusal = [run.told() for run in runs if run.verdict is not Verdict.PASS]
        if verdict is Verdict.PASS:  # a stricter gate may have been used since the runs were bound
            task.refusal = [
                what for each in task.bindings for what in _loosenings(session_id, task, each, [])
            ]
            verdict, step = Verdict.REVIEW if task.refusal else verdict, Tasks.KEEP_THE_GATE()
        if task.refusal:
            return Completion(
                verdict=verdict, reasons=task.refusal, next_step=step, task_id=task.id, runs=runs
            )
        return Completion(
            verdict=verdict,
            reasons=[run.told() for run in runs],
            next_step=Tasks.CITE(),
            task_id=task.id,
            completed=True,
            runs=runs,
            path=str(record(session_id, task)),
        )


class OpenTasks(ToolResult):
    """The ids of the tasks that still wait to be completed."""

    tasks: list[str]

    def lines(self) -> Iterator[Message | str]:
        if self.tasks:
            yield Tasks.STILL_OPEN(tasks=", ".join(self.tasks))


@tool(group="host", read_only=True)
def open_tasks(arguments: NoArguments, caller: Caller) -> OpenTasks:
    """The session's tasks that are bound and not completed."""
    tasks = tasks_of(caller.chat_id or "").tasks.values()
    return OpenTasks(tasks=[task.id for task in tasks if task.bindings and not task.is_completed])
