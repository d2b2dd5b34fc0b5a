"""A session's tasks, the runs that they are bound to, and every gate that it has used. All outlast a restart."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any, Literal

import msgspec
from msgspec import Struct

from gatescope.base.evidence import file_sha256
from gatescope.base.folders import state_dir, writable_state, write_atomically
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.receipts import Receipts
from gatescope.base.phrases.tasks import Tasks
from gatescope.base.verdict import Verdict
from gatescope.receipts import store
from gatescope.receipts.completion.strictness import Bar, unmet
from gatescope.receipts.expectation import Expectation
from gatescope.receipts.receipt import Receipt
from gatescope.sessions.events.excerpts import digest

MOST_RUNS = 50
_WRITING = Lock()
_IN_USE: dict[tuple[str, str], Lock] = {}


class Binding(Struct):
    """A run that a task depends on. The hash shows whether its receipt was edited afterwards."""

    run_id: str
    receipt_sha256: str
    expected: dict[str, Any]
    bar: Bar

    @classmethod
    def of(cls, receipt: Receipt, expected: Expectation) -> "Binding":
        stated = expected.model_dump(include=set(Expectation.model_fields), exclude_unset=True)
        sha256 = file_sha256(store.receipt_path(receipt.run_id))
        return cls(receipt.run_id, sha256, stated, Bar.of(receipt, expected))

    def receipt(self) -> Receipt:
        """Raises a Problem unless it is as it was when bound."""
        receipt = store.load(self.run_id)
        if file_sha256(store.receipt_path(self.run_id)) != self.receipt_sha256:
            raise Problem(Receipts.RECEIPT_INVALID(run=self.run_id))
        return receipt


class Task(Struct):
    """A piece of work that can be completed only while all of its bound runs pass."""

    id: str
    bindings: list[Binding] = []
    is_completed: bool = False
    refusal: list[Message] = []
    """Why the last attempt to bind or complete it was turned down, if it was."""

    @property
    def state(self) -> Literal["open", "refused", "complete"]:
        return "refused" if self.refusal else "complete" if self.is_completed else "open"

    def binding(self, run_prefix: str) -> Binding:
        """The one bound run whose id starts like this. Raises a Problem otherwise."""
        prefix = run_prefix.strip().lower()
        found = [each for each in self.bindings if prefix and each.run_id.startswith(prefix)]
        if len(found) != 1:
            raise Problem(Tasks.RUN_UNBOUND(run=run_prefix, task=self.id))
        return found[0]

    def displaced_by(self, new: Binding, replaces: str | None) -> list[Binding]:
        """A run of another file joins the task, unless it is said to replace one."""
        named = self.binding(replaces) if replaces else None
        return [old for old in self.bindings if old is named or old.bar.has_subject_of(new.bar)]

    def bind(self, new: Binding, displaced: list[Binding]) -> None:
        """Put a run in the place of those that it displaces. A new run reopens a completed task."""
        kept = [old for old in self.bindings if old not in displaced]
        if len(kept) >= MOST_RUNS:
            raise Problem(Tasks.TOO_MANY_RUNS(limit=MOST_RUNS))
        self.is_completed &= any(old.run_id == new.run_id for old in displaced)
        self.bindings, self.refusal = [*kept, new], []


class SessionTasks(Struct):
    """One file under `tasks/` in the state folder."""

    schema_version: Literal["GatescopeTasksV1"] = "GatescopeTasksV1"
    tasks: dict[str, Task] = {}
    gates: list[Bar] = []

    def note(self, bar: Bar) -> None:
        """Remember a gate that the session used, so that a looser one is noticed later."""
        if not bar.model and bar not in self.gates:  # the pins keep an audit's gate
            self.gates.append(bar)

    def release(self, task_id: str) -> None:
        """Drop a task, with the gates that its evidence was held to."""
        bars = [binding.bar for binding in self.tasks.pop(task_id).bindings]
        self.gates = [gate for gate in self.gates if not any(gate.concerns(bar) for bar in bars)]


def tasks_path(session_id: str) -> Path:
    return state_dir() / "tasks" / f"{digest(session_id)}.json"


def tasks_of(session_id: str) -> SessionTasks:
    """A session's tasks as they are on disk. A damaged file is a Problem, and never taken as empty."""
    try:
        return msgspec.json.decode(tasks_path(session_id).read_bytes(), type=SessionTasks)
    except FileNotFoundError:
        return SessionTasks()
    except ValueError:
        raise Problem(Tasks.TASKS_DAMAGED(path=tasks_path(session_id), session=session_id)) from None


def runs_of_open_tasks() -> set[str]:
    """Of all sessions. A damaged file binds nothing, since its tasks cannot be completed anyway."""
    tasks: list[Task] = []
    for path in (state_dir() / "tasks").glob("*.json"):
        with suppress(ValueError):
            tasks += msgspec.json.decode(path.read_bytes(), type=SessionTasks).tasks.values()
    return {binding.run_id for task in tasks if not task.is_completed for binding in task.bindings}


@contextmanager
def changing(session_id: str) -> Iterator[SessionTasks]:
    """A session's tasks under a lock. They are saved unless the block raises."""
    with _WRITING:
        yield (kept := tasks_of(session_id))
        write_atomically(writable_state("tasks") / tasks_path(session_id).name, msgspec.json.encode(kept))


@contextmanager
def holding(session_id: str, task_id: str) -> Iterator[Task]:
    """The task, for one call at a time. It is stored unless the call ends in an error."""
    in_use = _IN_USE.setdefault((session_id, task_id), Lock())
    if not in_use.acquire(blocking=False):
        raise Problem(Tasks.TASK_BUSY(task=task_id))
    try:
        yield (task := tasks_of(session_id).tasks.get(task_id, Task(task_id)))
        with changing(session_id) as kept:
            kept.tasks[task_id] = task
            for binding in task.bindings:
                kept.note(binding.bar)
    finally:
        in_use.release()


def note_run(session_id: str, receipt: Receipt) -> list[Message]:
    """Remember the gate of a run that the session made, and say how it is looser than its earlier ones."""
    bar = Bar.of(receipt, Expectation())
    with changing(session_id) as kept:
        kept.note(msgspec.structs.replace(bar, cleared=receipt.judgement.verdict is Verdict.PASS))
    return unmet(kept.gates, bar)
