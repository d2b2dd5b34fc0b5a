"""What DSH's chat shows under a turn's reply."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from gatescope.base.messages import Message
from gatescope.base.validation import Model
from gatescope.sessions.guard.dsh.tickets import Ticket
from gatescope.tools.dsh.findings import SessionView, ShownAct, ShownFinding
from gatescope.tools.dsh.news import SessionUpdate
from gatescope.tools.dsh.runs import SessionRuns, ShownRun, ShownTask
from gatescope.tools.tool import Caller, ToolResult, tool

_MOST_FINDINGS = 30


class TurnsArguments(SessionUpdate):
    turns: list[int]
    """As DSH counts them."""
    line: bool = True


class ShownTurn(Model):
    """All that stands under one reply. `line` is the finding that is shown folded."""

    turn: int
    line: ShownFinding | None
    findings: list[ShownFinding]
    advice: list[ShownFinding]
    runs: list[ShownRun]
    tasks: list[ShownTask]
    proposals: list[dict[str, Any]]
    """The rules that awaited approval once the agent had added its own."""
    acts: list[ShownAct]


class ShownTurns(ToolResult):
    """The turns that the page asked for."""

    turns: list[ShownTurn]

    def lines(self) -> Iterator[Message | str]:
        yield from (turn.line.reason for turn in self.turns if turn.line)


@tool(group="host", read_only=False)
def chat_turns(arguments: TurnsArguments, caller: Caller) -> ShownTurns:
    """The verdict, runs, tasks and acts of the guard of each of these turns."""
    stream = arguments.delivered(caller)
    view = SessionView(stream, caller.language)
    runs, tickets = SessionRuns(stream.tickets()), defaultdict[int, list[Ticket]](list)
    for ticket in stream.tickets():
        tickets[view.turns.at(ticket.time)].append(ticket)
    shown, wanted = [], set(arguments.turns)
    for index, turn in enumerate(view.turns.all):
        if turn.number in wanted:
            findings = view.deciding(turn)[:_MOST_FINDINGS] if arguments.line else []
            advice = view.advice(turn)[:_MOST_FINDINGS] if findings else []
            proposed = [ticket.said[caller.language].get("rules") for ticket in tickets[index]]
            shown.append(
                ShownTurn(
                    turn=turn.number,
                    line=view.brief(findings[0], turn) if findings else None,
                    findings=[view.in_full(finding, turn) for finding in findings],
                    advice=[view.brief(finding, turn) for finding in advice],
                    runs=[runs.shown(ticket, caller.language) for ticket in runs.latest(tickets[index])],
                    tasks=runs.tasks(tickets[index], caller.language),
                    proposals=next(filter(None, reversed(proposed)), []),
                    acts=view.acts(turn),
                )
            )
    return ShownTurns(turns=shown)
