"""`work-items`: the repo's plans, and the sessions that worked on them."""

from collections.abc import Iterator

from gatescope.authoring.work_items.board import Board, WorkItem, board
from gatescope.base.messages import Message, Problem, printable
from gatescope.base.phrases.authoring import Column, WorkItemFaults
from gatescope.base.validation import nearest
from gatescope.sessions.workspace.model import hint
from gatescope.tools.authoring.common import InWorkspace
from gatescope.tools.logs.common import store_for
from gatescope.tools.tables import Cell, percent, table
from gatescope.tools.tool import Caller, ToolResult, tool


class WorkItemArguments(InWorkspace):
    item: str | None = None


class WorkItems(Board, ToolResult):
    """The board as a tool's answer. A single item is shown with its sessions and milestones."""

    def lines(self) -> Iterator[Message | str]:
        if not self.enabled:
            yield WorkItemFaults.NO_CONVENTION()
            return
        headings = [Column[name]() for name in ("STATE", "SESSIONS", "COMPLIANCE", "LATEST", "TITLE")]
        yield from table([self.noun, *headings], map(_row, self.items), text=(0, 1, 4, 5))
        for item in self.items if len(self.items) == 1 else ():
            yield from (printable(f"  {link.confidence:<14} {link.session}") for link in item.links)
            for event in item.events:
                when = f"{event.time.astimezone():%Y-%m-%d %H:%M}" if event.time else "-"
                yield printable(
                    f"  {event.kind:<14} {' ' if event.exact else '~'}{when} {event.session or ''}"
                )
        yield WorkItemFaults.UNLINKED(count=self.unlinked_sessions)
        yield from self.skipped


def _row(item: WorkItem) -> list[Cell]:
    sessions, compliance = (item.rollup.sessions, item.rollup.compliance) if item.rollup else (None, None)
    latest = item.events[-1].kind if item.events else None
    return [item.id, item.status or None, sessions, percent(compliance), latest, item.title]


@tool(group="authoring", read_only=True)
def work_items(arguments: WorkItemArguments, caller: Caller) -> WorkItems:
    """List the repo's plan files, each with its sessions, its life cycle and its compliance."""
    with store_for(caller) as db:
        found = board(db, arguments.model_file(caller))
    items = [item for item in found.items if arguments.item in (None, item.id)]
    if arguments.item and found.enabled and not items:
        near = nearest(arguments.item, (item.id for item in found.items))
        raise Problem(WorkItemFaults.ITEM_UNKNOWN(item=arguments.item, hint=hint(near)))
    return WorkItems(**dict(found) | {"items": items})
