"""Which of a session's runs and tasks the chat shows, and under what names."""

from contextlib import suppress
from functools import lru_cache
from pathlib import PurePath
from typing import Any

from msgspec.structs import replace

from gatescope.base.messages import Language, Message, Problem
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.receipts import store
from gatescope.receipts.completion.strictness import Bar, unmet
from gatescope.receipts.expectation import Expectation
from gatescope.sessions.guard.dsh.tickets import TaskState, Ticket

_OF_ANSWER = ("verdict", "reasons", "next_step", "items", "unprocessed")


class ShownRun(Model):
    """A gate call under a reply: what it `said` then, and the `question` that asks whether it still holds."""

    tool: str
    label: str
    question: dict[str, Any]
    said: dict[str, Any]


class ShownTask(Model):
    """A task in the chat, with the reasons for which it was last refused."""

    label: str
    state: TaskState
    refusals: list[str]
    question: dict[str, Any] = {}


class SessionRuns:
    """A session's gate calls, as the tickets in its log record them."""

    def __init__(self, tickets: list[Ticket]) -> None:
        self._tickets = tickets
        self.ids = list(dict.fromkeys(run_id for ticket in tickets for run_id in ticket.run_ids))
        """Of the runs that the session, its subagents or its inherited history made or asked about."""
        self._subjects = {ticket.subject for ticket in tickets if ticket.is_run and ticket.label}

    def loosened(self, run_id: str) -> list[Message]:
        """How the gate of a run that passed is looser than an earlier one on its evidence."""
        if not (own := _bar_of(run_id)) or not own.cleared:
            return []
        earlier = filter(None, map(_bar_of, self.ids[: self.ids.index(run_id) + 1]))
        # The other files of a batch were held to the very same gate, and there may be many.
        return unmet([bar for bar in earlier if bar.content == own.content or _gate(bar) != _gate(own)], own)

    def latest(self, tickets: list[Ticket]) -> list[Ticket]:
        """The last call on each subject. A PASS under a looser gate goes beside the one before it."""
        latest = {
            (ticket.subject, any(map(self.loosened, ticket.run_ids))): ticket
            for ticket in tickets
            if ticket.is_run
        }
        strict = {subject: ticket.time for (subject, is_looser), ticket in latest.items() if not is_looser}
        return [ticket for (subject, _), ticket in latest.items() if ticket.time >= strict.get(subject, 0)]

    def shown(self, ticket: Ticket, language: Language) -> ShownRun:
        said = {key: value for key, value in ticket.said[language].items() if key in _OF_ANSWER}
        return ShownRun(tool=ticket.tool, label=self.label(ticket), question=ticket.question, said=said)

    def label(self, ticket: Ticket) -> str:
        """The file's name, with as much of its folder, and of its policy's name, as tells it from others."""
        if not ticket.label:
            return ""
        path, *rest = ticket.subject.split("\n")
        label = self.name_of(path) + ticket.label.removeprefix(PurePath(path).name)
        same_file = [each.split("\n") for each in self._subjects if each.startswith(f"{path}\n")]
        policies = {each[-1] for each in same_file}
        return f"{label} · {_distinct_end(rest[-1], policies)}" if rest and len(policies) > 1 else label

    def name_of(self, path: str) -> str:
        """The shortest end of a path that tells it from the session's other files."""
        return _distinct_end(path, {subject.split("\n")[0] for subject in self._subjects})

    def tasks(self, tickets: list[Ticket], language: Language) -> list[ShownTask]:
        """The tasks that these calls were about, as the last of them left each."""
        last = {ticket.subject: ticket for ticket in tickets if ticket.state}
        return [self._task(name, self._tickets.index(ticket), language) for name, ticket in last.items()]

    def _task(self, name: str, last: int, language: Language) -> ShownTask:
        state: TaskState = "open"
        run_ids, refusals, completed_on = list[str](), list[str](), list[str]()
        for ticket in self._tickets[: last + 1]:
            if ticket.state and ticket.subject == name:
                state, run_ids = ticket.state, ticket.run_ids or run_ids
                refusals = [*refusals, *ticket.said[language]["reasons"]] if state == "refused" else []
                if state == "complete":
                    completed_on = sorted(run_ids)
                elif state == "open" and completed_on == sorted(run_ids):
                    state = "complete"
        return ShownTask(
            label=name, state=state, refusals=[*dict.fromkeys(refusals)], question={"run_ids": run_ids}
        )


@lru_cache(maxsize=1024)
def _bar_of(run_id: str) -> Bar | None:
    """Nothing for an audit, whose gate the pins keep, and for a receipt that does not load."""
    with suppress(Problem):
        if not (receipt := store.load(store.find(run_id))).session:
            return replace(Bar.of(receipt, Expectation()), cleared=receipt.judgement.verdict is Verdict.PASS)
    return None


def _gate(bar: Bar) -> tuple[object, ...]:
    return bar.policy, bar.thresholds, bar.baseline, bar.script


def _distinct_end(path: str, others: set[str]) -> str:
    parts, rivals = PurePath(path).parts, [PurePath(other).parts for other in others - {path}]
    sizes = (size for size in range(1, len(parts)) if all(rival[-size:] != parts[-size:] for rival in rivals))
    return PurePath(*parts[-next(sizes, len(parts)) :]).as_posix()
