"""`report`: all that is known of one session."""

from collections.abc import Iterator
from sqlite3 import Row

from pydantic import Field

from gatescope.base.messages import Message, printable
from gatescope.base.phrases.answers import Answer
from gatescope.base.phrases.reports import Reports
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.sessions.ingest.current import Need
from gatescope.sessions.queries.gates import GateState, TierState, gates_and_tiers
from gatescope.sessions.queries.selection import Selection, find_session
from gatescope.sessions.queries.sessions import SessionSummary, summary
from gatescope.sessions.queries.stored_events import replay
from gatescope.sessions.queries.subagents import Subagent, subagents
from gatescope.sessions.queries.usage import Spend, usage
from gatescope.sessions.queries.verdicts import AppliedModel, RuleVerdict, rulebook_of, session_verdicts
from gatescope.sessions.store.database import Database
from gatescope.tools.logs.common import model_lines, more, next_offset, page_size, session_meant, store_for
from gatescope.tools.tables import dollars
from gatescope.tools.tool import Caller, ToolResult, tool

_MOST_SUBAGENTS_TOLD = 10
_MOST_OUTPUT_LINES = 6


class ReportArguments(Model):
    session_id: str | None = Field(None, description="An id, or a unique start of it. Default: this session.")
    limit: int = Field(30, ge=0, le=10**9)
    offset: int = Field(0, ge=0, le=10**9)


class Report(ToolResult):
    """One session's counts, spend, gates and subagents, with a page of its verdicts."""

    session: SessionSummary
    model: AppliedModel
    running_turn: int | None
    verdicts: list[RuleVerdict]
    """FAIL first, then REVIEW, then PASS."""
    total: int
    next_offset: int | None
    gates: list[GateState]
    context_tiers: list[TierState]
    spend: Spend | None
    by_model: list[Spend]
    subagents: list[Subagent]

    def lines(self) -> Iterator[Message | str]:
        yield from self._counts()
        yield from model_lines([self.model])
        session = self.session
        yield Reports.VERDICTS(failed=session.failed, unproven=session.unproven, passed=session.passed)
        told = [each for each in self.verdicts if each.verdict is not Verdict.PASS or each.topic == "claims"]
        for each in told:
            yield Reports.FINDING(verdict=each.verdict, rule=each.rule, turn=each.turn, reason=each.reason)
            yield from _evidence_lines(each)
            if each.accepted:
                yield Answer.NOTE(note=each.accepted.told())
        lapses = (session.failed or 0) + (session.unproven or 0)
        if self.next_offset is not None and self.next_offset < lapses:
            yield from more(len(self.verdicts), self.total, self.next_offset)
        if self.running_turn:
            yield Reports.TURN_RUNNING(turn=self.running_turn)
        for gate in self.gates:
            yield Reports.GATE(gate=f"{gate.id} {gate.label}", state=gate.verdict or "-", reason=gate.reason)
        for tier in self.context_tiers:
            yield (
                Reports.TIER_FOUND(tier=tier.id, turn=tier.turn)
                if tier.turn
                else Reports.TIER_MISSING(tier=tier.id)
            )

    def _counts(self) -> Iterator[Message]:
        session = self.session
        yield Reports.SESSION(id=session.id, source=session.source, project=session.project)
        if session.branch or session.remote:
            yield Reports.BRANCH(branch=session.branch or "-", remote=session.remote or "-")
        if shas := [commit.sha for commit in session.commits if commit.sha]:
            yield Reports.COMMITS(shas=" ".join(shas))
        yield Reports.COUNTS(turns=session.turns, calls=session.tool_calls, subagents=session.subagents)
        yield Reports.TOKENS(
            **{kind: f"{count:,}" for kind, count in session.tokens}, cost=dollars(self.spend)
        )
        if session.shared:
            yield Reports.SHARED(turns=session.shared.turns, tokens=f"{session.shared.tokens.total:,}")
        for each in [each for each in self.subagents if not each.helper][:_MOST_SUBAGENTS_TOLD]:
            spent = f"{each.tokens.total:,}"
            yield Reports.SUBAGENT(
                id=each.id[:18], kind=each.kind, turn=each.turn, calls=each.tool_calls, tokens=spent
            )
        if session.unlinked_subagents:
            yield Reports.UNLINKED(count=session.unlinked_subagents)


def _evidence_lines(found: RuleVerdict) -> Iterator[Message | str]:
    if found.statement:
        yield Reports.STATEMENT(text=found.statement)
    cites = (cited for cited in found.evidence if cited.text != found.statement)
    yield from (printable(f"    #{cited.seq} {cited.text}", 120) for cited in cites)
    lines = [line for line in (found.output or "").splitlines() if line.strip()]
    most = 1 if found.verdict is Verdict.PASS else _MOST_OUTPUT_LINES
    yield from (printable(f"    | {line}", 160) for line in lines[-most:])


def report_on(db: Database, row: Row, limit: int = 0, offset: int = 0) -> Report:
    """The report on a stored session. A limit of 0 gives all of its verdicts."""
    key, book, only = row["key"], rulebook_of(db, row["key"]), Selection(session=row["key"])
    verdicts = list(session_verdicts(db, key))
    page = verdicts[offset:][: limit or None]
    gates, tiers = gates_and_tiers(
        book.model, book.workspace(row["cwd"]), replay(db, key, book.analyser), verdicts
    )
    running = db.execute(
        "SELECT open_turn FROM judgings WHERE session = :session AND install = :install", only.values
    )
    return Report(
        session=summary(db, row),
        model=AppliedModel.of(book),
        running_turn=(running.fetchone() or [None])[0] or None,
        verdicts=page,
        total=len(verdicts),
        next_offset=next_offset(offset, len(page), len(verdicts)),
        gates=gates,
        context_tiers=tiers,
        spend=next(iter(usage(db, only, None)), None),
        by_model=usage(db, only, "model"),
        subagents=subagents(db, key)[: limit or None],
    )


@tool(group="sessions", read_only=True)
def session_report(arguments: ReportArguments, caller: Caller) -> Report:
    """Report on one session: its counts, its spend, and each rule's verdicts with their evidence."""
    wanted = session_meant(arguments.session_id, caller)
    with store_for(caller, Need(wanted, totals=True), priced=True) as db:
        row = find_session(db, wanted)
        return report_on(db, row, page_size(arguments.limit, caller), arguments.offset)
