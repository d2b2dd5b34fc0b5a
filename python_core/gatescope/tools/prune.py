from collections.abc import Iterator

from pydantic import Field

from gatescope.base.evidence import MIB
from gatescope.base.messages import Message, printable
from gatescope.base.phrases.answers import Answer, Chores
from gatescope.base.validation import Model
from gatescope.receipts.pruning import Candidate, candidates
from gatescope.tools.tool import Caller, ToolResult, tool

_MOST_SHOWN = 50


class PruneArguments(Model):
    older_than_days: int = Field(30, ge=0, le=36_500)


class Prunable(ToolResult):
    dry_run: bool = True
    items: list[Candidate]
    bytes: int

    def lines(self) -> Iterator[Message | str]:
        yield Chores.PRUNE_TOTAL(count=len(self.items), size=f"{self.bytes / MIB:.1f}")
        for item in self.items[:_MOST_SHOWN]:
            yield f"{item.kind:8}  {printable(item.path)}"
        if len(self.items) > _MOST_SHOWN:
            yield Answer.MORE_LINES(count=len(self.items) - _MOST_SHOWN)


@tool(group="scores", read_only=True)
def gate_prune(arguments: PruneArguments, caller: Caller) -> Prunable:
    """List old records that could go. Deletes nothing."""
    items = candidates(arguments.older_than_days)
    return Prunable(items=items, bytes=sum(item.bytes for item in items))
