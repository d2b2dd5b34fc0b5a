"""`prune`: deleting old records. A model may only list them."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from gatescope.base.evidence import MIB
from gatescope.base.messages import Message, printable
from gatescope.base.phrases.answers import Answer
from gatescope.base.phrases.privacy import Deleting
from gatescope.base.validation import Model
from gatescope.receipts.pruning import Record, old_records
from gatescope.tools.tool import Caller, ToolResult, tool

_MOST_SHOWN = 50


class PruneArguments(Model):
    older_than_days: int = Field(30, ge=0, le=36_500)


class Pruned(ToolResult):
    """The records that were deleted or, in a dry run, would be."""

    dry_run: bool = True
    items: list[Record]
    bytes: int

    def lines(self) -> Iterator[Message | str]:
        phrase = Deleting.COULD_GO if self.dry_run else Deleting.DELETED
        yield phrase(count=len(self.items), size=f"{self.bytes / MIB:.1f}")
        yield from record_lines(self.items[:_MOST_SHOWN])
        if len(self.items) > _MOST_SHOWN:
            yield Answer.MORE_LINES(count=len(self.items) - _MOST_SHOWN)


def record_lines(records: Sequence[Record]) -> Iterator[str]:
    """A line for each record, with its kind and its path."""
    return (f"{record.kind:10}  {printable(record.path)}" for record in records)


@tool(group="scores", read_only=True)
def gate_prune(arguments: PruneArguments, caller: Caller) -> Pruned:
    """List old records that could go. Deletes nothing."""
    items = old_records(arguments.older_than_days)
    return Pruned(items=items, bytes=sum(item.bytes for item in items))


@tool(group="scores", read_only=False)
def prune(arguments: PruneArguments, caller: Caller) -> Pruned:
    """Delete what `gate_prune` lists. No model is offered this."""
    listed = gate_prune.run(arguments, caller)
    for item in listed.items:
        item.delete()
    return listed.model_copy(update={"dry_run": False})
