"""Which receipts each session's tasks are bound to. It lives in memory, out of an agent's reach."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from gatescope.base.messages import Problem
from gatescope.base.phrases.tasks import Tasks
from gatescope.receipts.completion.strictness import Bar
from gatescope.receipts.expectation import Expectation
from gatescope.receipts.receipt import Receipt

MOST_RUNS = 50


def subject_of(receipt: Receipt) -> str:
    """What a run judged: a file or a session."""
    return receipt.session.id if receipt.session else receipt.files["input"].path


@dataclass(frozen=True)
class Binding:
    receipt: Receipt
    expected: Expectation
    bar: Bar

    def has_subject_of(self, other: "Binding") -> bool:
        own, others = (Path(subject_of(each.receipt)).resolve() for each in (self, other))
        return self.receipt.kind == other.receipt.kind and own == others


@dataclass
class Task:
    id: str
    session_id: str
    bindings: list[Binding] = field(default_factory=list)
    is_completed: bool = False
    in_use: Lock = field(default_factory=Lock)

    def binding(self, run_prefix: str) -> Binding:
        prefix = run_prefix.strip().lower()
        found = [each for each in self.bindings if prefix and each.receipt.run_id.startswith(prefix)]
        if len(found) != 1:
            raise Problem(Tasks.RUN_UNBOUND(run=run_prefix, task=self.id))
        return found[0]

    def displaced_by(self, new: Binding, replaces: str | None) -> list[Binding]:
        """A run of another file joins the task, unless it is said to replace one."""
        named = self.binding(replaces) if replaces else None
        return [old for old in self.bindings if old is named or old.has_subject_of(new)]

    def bind(self, new: Binding, displaced: list[Binding]) -> None:
        kept = [old for old in self.bindings if old not in displaced]
        if len(kept) >= MOST_RUNS:
            raise Problem(Tasks.TOO_MANY_RUNS(limit=MOST_RUNS))
        self.is_completed &= any(old.receipt == new.receipt for old in displaced)
        self.bindings = [*kept, new]


class TaskBindings:
    def __init__(self) -> None:
        self._tasks: dict[str, dict[str, Task]] = {}

    @contextmanager
    def holding(self, session_id: str | None, task_id: str) -> Iterator[Task]:
        """The task, for one call at a time."""
        if not session_id:
            raise Problem(Tasks.SESSION_NEEDED())
        task = self._tasks.setdefault(session_id, {}).setdefault(task_id, Task(task_id, session_id))
        if not task.in_use.acquire(blocking=False):
            raise Problem(Tasks.TASK_BUSY(task=task_id))
        try:
            yield task
        finally:
            task.in_use.release()

    def open_tasks(self, session_id: str | None) -> list[str]:
        tasks = list(self._tasks.get(session_id or "", {}).values())
        return [task.id for task in tasks if task.bindings and not task.is_completed]
