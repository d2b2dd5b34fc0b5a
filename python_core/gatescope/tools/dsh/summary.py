"""The answer to DSH's `/gatescope`."""

from collections import Counter
from collections.abc import Iterator

from gatescope.base.messages import Language, Message, joined
from gatescope.base.phrases.chat import Chat, Counted
from gatescope.base.phrases.rules import Models
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.receipts.completion.bindings import tasks_of
from gatescope.sessions.guard.dsh.stream import Stream
from gatescope.sessions.guard.line import GRAVEST_FIRST
from gatescope.tools.dsh.card import CardArguments, RunCards
from gatescope.tools.dsh.findings import SessionView, ShownAct, ShownFinding
from gatescope.tools.dsh.news import SessionUpdate
from gatescope.tools.dsh.runs import ShownTask
from gatescope.tools.tool import Caller, ToolResult, tool

_MOST_FINDINGS = 12


class ChatSummaryArguments(SessionUpdate):
    everything: bool = False


class RunRow(Model):
    """The last gate call on one subject, with its current verdict."""

    tool: str
    label: str
    verdict: Verdict
    is_looser: bool
    reason: Message | str | None


class ChatSummary(ToolResult):
    """A whole session in a few lines: findings, runs, tasks and what the guard did."""

    headline: Message
    findings: list[ShownFinding]
    unlisted: int
    runs: list[RunRow]
    tasks: list[ShownTask]
    acts: list[ShownAct]
    model: Message

    def lines(self) -> Iterator[Message | str]:
        yield self.headline
        for each in self.findings:
            about = Chat.QUOTED(text=each.statement) if each.statement else each.title
            yield Chat.FINDING_ROW(
                verdict=each.verdict.ljust(6), turn=each.turn, about=about, reason=each.reason
            )
        if self.unlisted:
            yield Chat.UNLISTED(count=self.unlisted)
        for run in self.runs:
            phrase = Chat.LOOSER_RUN_ROW if run.is_looser else Chat.RUN_ROW
            yield phrase(
                verdict=run.verdict.ljust(6), label=run.label or Chat.AUDIT(), reason=run.reason or ""
            )
        for task in self.tasks:
            yield Chat.TASK_ROW(
                task=task.label, state=Counted[task.state.upper()](), why=" ".join(task.refusals)
            )
        for act in self.acts:
            why = " ".join([f"`{act.call}`"] * bool(act.call) + act.grounds)
            yield Chat.ACT_ROW(turn=act.turn, kind=Counted[act.kind.upper()](), why=why)
        yield self.model


@tool(group="host", read_only=False)
def session_verdicts(arguments: ChatSummaryArguments, caller: Caller) -> ChatSummary:
    """The session's findings, gravest and newest first, its runs and tasks, and what the guard did."""
    stream = arguments.delivered(caller)
    view, language = SessionView(stream, caller.language), caller.language
    newest_first = view.turns.all[::-1]
    findings = [view.brief(f, turn) for turn in newest_first for f in view.deciding(turn)]
    findings.sort(key=lambda finding: GRAVEST_FIRST.index(finding.verdict))
    advice = [view.brief(f, turn) for turn in newest_first for f in view.advice(turn)]
    listed = findings + advice if arguments.everything else findings[:_MOST_FINDINGS]
    runs = sorted(_runs(stream, language), key=lambda run: GRAVEST_FIRST.index(run.verdict))
    tasks = list(_tasks(caller))
    acts = [act for turn in view.turns.all for act in view.acts(turn)]
    counts = [
        _tally(Chat.FINDINGS, [*(finding.verdict for finding in findings), *["advice"] * len(advice)]),
        _tally(Chat.RUNS, ["looser" if run.is_looser else run.verdict for run in runs]),
        _tally(Chat.TASKS, [task.state for task in tasks]),
        _tally(Chat.ACTS, [act.kind for act in acts for _ in range(act.count)]),
    ]
    return ChatSummary(
        headline=joined("TALLY", filter(None, counts), " ", "") if any(counts) else Chat.NOTHING_YET(),
        findings=listed,
        unlisted=len(findings) + len(advice) - len(listed),
        runs=runs,
        tasks=tasks,
        acts=acts,
        model=Models.APPLIED(model=view.book.source.name),
    )


def _runs(stream: Stream, language: Language) -> Iterator[RunRow]:
    cards = RunCards(stream)
    for ticket in cards.runs.latest(stream.tickets()):
        label, said = cards.runs.label(ticket), ticket.said[language]
        if not ticket.run_ids:
            verdict = Verdict.FAIL if said.get("verdict") == "FAIL" else Verdict.REVIEW
            reason = next(iter(said.get("reasons", ())), None)
            yield RunRow(tool=ticket.tool, label=label, verdict=verdict, is_looser=False, reason=reason)
            continue
        now = cards.card(CardArguments.model_validate(ticket.question))
        loosened = [what for run in now.runs for what in run.loosened] if now.verdict is Verdict.PASS else []
        why = loosened if now.verdict is Verdict.PASS else now.reasons
        yield RunRow(
            tool=ticket.tool,
            label=label,
            verdict=now.verdict,
            is_looser=bool(loosened),
            reason=next(iter(why), None),
        )


def _tasks(caller: Caller) -> Iterator[ShownTask]:
    for task in tasks_of(caller.session_id or "").tasks.values():
        refusals = [reason.text(caller.language) for reason in task.refusal]
        yield ShownTask(label=task.id, state=task.state, refusals=refusals)


def _tally(phrase: Chat, kinds: list[str]) -> Message | None:
    counts = [Chat.COUNT(count=count, kind=Counted[kind.upper()]()) for kind, count in Counter(kinds).items()]
    return phrase(counts=joined("TALLY", counts, ", ", "，")) if counts else None
