"""`sessions`: listing and searching."""

from collections.abc import Iterator

from pydantic import Field

from gatescope.base.messages import Message
from gatescope.base.phrases.privacy import Privacy
from gatescope.base.phrases.reports import Heading, Reports
from gatescope.sessions.ingest.current import Need, every_session
from gatescope.sessions.ingest.judging import quick_to_judge
from gatescope.sessions.queries.search import TextSearch
from gatescope.sessions.queries.selection import Selection
from gatescope.sessions.queries.sessions import Counts, Order, SessionSummary, page_of, sessions, totals
from gatescope.sessions.queries.verdicts import rulebooks
from gatescope.sessions.store.database import Database
from gatescope.tools.logs.common import Filters, more, next_offset, page_size, store_for
from gatescope.tools.tables import Cell, dollars, table
from gatescope.tools.tool import Caller, ToolResult, tool


class SessionsArguments(Filters):
    search: str | None = Field(None, description="Words from its prompts, replies, commands or paths.")
    sort: Order | None = None
    limit: int = Field(20, ge=0, le=10**9)
    offset: int = Field(0, ge=0, le=10**9)


class Sessions(ToolResult):
    """A page of sessions, with the totals of all that match."""

    sessions: list[SessionSummary]
    total: int
    totals: Counts
    """Of all that match, not only this page."""
    next_offset: int | None
    confined_to: str | None = None
    """The project whose sessions alone were looked at."""
    problems: list[Message] = []
    """What is wrong with the workspace models that judged them."""

    def lines(self) -> Iterator[Message | str]:
        if self.confined_to:
            yield Privacy.ONLY_THIS_PROJECT(folder=self.confined_to)
        if not self.total:
            yield Reports.NO_SESSIONS()
            return
        names = ("SESSION", "AGENT", "LAST_ACTIVE", "TURNS", "CALLS", "SUBAGENTS", "OUTPUT", "COST")
        rows: list[tuple[Cell, ...]] = [
            (
                short_id(s.id, self.sessions),
                s.source,
                f"{s.ended.astimezone():%Y-%m-%d %H:%M}" if s.ended else None,
                s.turns,
                s.tool_calls,
                s.subagents,
                s.tokens.output,
                dollars(s),
                s.failed,
                s.unproven,
                s.title[:48],
            )
            for s in self.sessions
        ]
        headings: list[Message | str] = [
            *(Heading[name]() for name in names),
            "FAIL",
            "REVIEW",
            Heading.TITLE(),
        ]
        yield next(lines := table(headings, rows, text=(0, 1, 2, -1)))
        for line, session in zip(lines, self.sessions, strict=True):
            yield line
            yield from (Reports.MATCH(turn=match.turn, text=match.text) for match in session.matches)
        yield Reports.TOTALS(sessions=self.total, turns=self.totals.turns, calls=self.totals.tool_calls)
        yield from self.problems
        if any(session.failed is None for session in self.sessions):
            yield Reports.NOT_JUDGED_YET()
        yield from more(len(self.sessions), self.total, self.next_offset)


def short_id(session_id: str, among: list[SessionSummary]) -> str:
    """Ids that begin with their time need more than 8 characters to differ."""
    short = session_id.removeprefix("session-")[:18]
    alike = len(among) <= 200 and sum(short in other.id for other in among) > 1
    return session_id if alike else short


@tool(group="sessions", read_only=True)
def list_sessions(arguments: SessionsArguments, caller: Caller) -> Sessions:
    """List or search agent sessions, newest first, with their turns, tool calls, tokens, cost and findings."""
    size, search = page_size(arguments.limit, caller), TextSearch(arguments.search or "")

    def selected(db: Database) -> Selection:
        return search.narrowed(db, arguments.selection(db))

    def to_judge(db: Database) -> list[int]:
        limit, offset = (
            (0, 0) if arguments.sort == "cost" else (size, arguments.offset)
        )  # none has a price yet
        ids = {row["key"]: row["id"] for row in page_of(db, selected(db), limit, offset, arguments.sort)}
        quick = quick_to_judge(db, ids)
        unjudged.update(ids[key] for key in ids.keys() - quick)
        return quick

    unjudged: set[str] = set()
    need = Need(judged=every_session if arguments.sort == "waste" else to_judge, text=bool(search.words))
    with store_for(caller, need, priced=True) as db:
        selection = selected(db)
        page = sessions(db, selection, size, arguments.offset, arguments.sort, search)
        total, counts = totals(db, selection)
        problems = [problem for book in rulebooks(db, selection).values() for problem in book.problems]
    project = caller.project
    following = next_offset(arguments.offset, len(page), total)
    return Sessions(
        sessions=[each.without_verdicts() if each.id in unjudged else each for each in page],
        total=total,
        totals=counts,
        next_offset=following,
        problems=problems,
        confined_to=str(project.folder) if project else None,
    )
