"""The person's way to lower what a session is held to. No host offers it to a model."""

from collections.abc import Iterator

from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.tasks import Tasks
from gatescope.base.validation import Model
from gatescope.receipts.completion.bindings import changing, tasks_path
from gatescope.sessions.ingest.current import Need, current_store
from gatescope.sessions.queries.selection import find_session
from gatescope.sessions.workspace.pins import unpin
from gatescope.tools.tool import Caller, ToolResult, tool


class ReleaseArguments(Model):
    session_id: str | None = None
    task_id: str | None = None


class Released(ToolResult):
    """What was dropped: one task or, without a `task_id`, all of the session's."""

    session_id: str
    task_id: str | None

    def lines(self) -> Iterator[Message | str]:
        yield Tasks.TASK_RELEASED(task=self.task_id) if self.task_id else Tasks.ALL_RELEASED()


@tool(group="host", read_only=False)
def release(arguments: ReleaseArguments, caller: Caller) -> Released:
    """Drop a task's bindings and the gates on its evidence, or else all of a session's, with its pins."""
    session_id = caller.session_id
    if not session_id:
        with current_store(None, caller.progress, Need(arguments.session_id or "")) as db:
            session_id = str(find_session(db, arguments.session_id or "")["id"])
    if arguments.task_id:
        with changing(session_id) as kept:
            if arguments.task_id not in kept.tasks:
                raise Problem(Tasks.TASK_UNBOUND(task=arguments.task_id))
            kept.release(arguments.task_id)
    else:
        tasks_path(session_id).unlink(missing_ok=True)
        unpin(session_id)
    return Released(session_id=session_id, task_id=arguments.task_id)
