"""The note that the bridge puts on each result of a tool with a card, as DSH logs it. See bridge/ticket.js."""

from contextlib import suppress
from typing import Any, Literal

import msgspec
from msgspec import Struct

from gatescope.base.messages import Language

TaskState = Literal["open", "refused", "complete"]


class Ticket(Struct):
    """One gate call: what it `said`, and the `question` that asks whether that still holds."""

    version: Literal[1]
    tool: str
    subject: str
    label: str
    question: dict[str, Any]
    said: dict[Language, dict[str, Any]]
    state: TaskState | None = None
    time: int = 0

    @property
    def is_run(self) -> bool:
        """And not a call about a task, or a proposal of rules."""
        return not self.state and self.tool != "propose_rules"

    @property
    def run_ids(self) -> list[str]:
        return list(self.question.get("run_ids", ()))


def ticket_in(record: dict[str, Any]) -> Ticket | None:
    """The ticket on a logged tool result, if it has a valid one."""
    with suppress(ValueError, LookupError, TypeError):
        result = record["data"]["meta"]
        # A log from before tickets had `said` holds the answer in one language, beside the ticket.
        defaults = {"said": {"en": result, "zh": result}, "time": record["time"]}
        return msgspec.convert(defaults | result["gatescope"], Ticket)
    return None
