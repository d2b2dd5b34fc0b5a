"""`usage` and `token_hotspots`: where tokens and money go."""

import csv
import io
from collections.abc import Iterator

from pydantic import Field

from gatescope.base.messages import Message, printable
from gatescope.base.phrases.reports import Heading, Reports
from gatescope.base.redaction import masked
from gatescope.sessions.ingest.current import Need, no_session
from gatescope.sessions.queries import usage as spending
from gatescope.sessions.queries.sessions import TOKEN_KINDS, SessionSummary, sessions, totals
from gatescope.sessions.queries.usage import Grouping, Spend
from gatescope.tools.logs.common import Filters, more, next_offset, page_size, store_for
from gatescope.tools.logs.sessions import short_id
from gatescope.tools.tables import Cell, dollars, percent, table
from gatescope.tools.tool import Caller, ToolResult, tool

_HEADINGS = ("REQUESTS", "INPUT", "OUTPUT", "CACHE_READ", "CACHE_WRITE", "HIT_RATE", "COST")


def _row(name: Cell, spend: Spend) -> list[Cell]:
    return [name, spend.requests, *dict(spend.tokens).values(), percent(spend.cache_hit_rate), dollars(spend)]


class UsageArguments(Filters):
    by: Grouping = "day"


class Usage(ToolResult):
    """Spend in groups, with its total."""

    by: Grouping
    rows: list[Spend]
    totals: Spend | None
    unpriced_models: list[str]

    def lines(self) -> Iterator[Message | str]:
        if not self.totals:
            yield Reports.NO_SESSIONS()
            return
        rows = [*(_row(row.key or None, row) for row in self.rows), _row(Heading.TOTAL(), self.totals)]
        yield from table([Heading[name]() for name in (self.by.upper(), *_HEADINGS)], rows)
        if self.unpriced_models:
            yield Reports.PARTLY_PRICED(
                count=self.totals.unpriced_requests, models=", ".join(self.unpriced_models)
            )

    def as_csv(self) -> str:
        """The groups for a spreadsheet, with secrets masked and no cell that would run as a formula."""
        columns = [
            name for field in Spend.model_fields for name in (TOKEN_KINDS if field == "tokens" else [field])
        ]
        writer = csv.writer(text := io.StringIO(), lineterminator="\n")
        writer.writerow(columns)
        for row in masked(self.rows):
            values = row.model_dump(mode="json") | dict(row.tokens)
            writer.writerow(_inert(values[column]) for column in columns)
        return text.getvalue()


def _inert(value: object) -> object:
    """A terminal would obey an escape, and a spreadsheet would run a cell that begins like a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value, 4096)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text


@tool(group="sessions", read_only=True)
def usage(arguments: UsageArguments, caller: Caller) -> Usage:
    """Tokens and cost, grouped."""
    with store_for(caller, Need(judged=no_session), priced=True) as db:
        selection = arguments.selection(db)
        return Usage(
            by=arguments.by,
            rows=spending.usage(db, selection, arguments.by),
            totals=next(iter(spending.usage(db, selection, None)), None),
            unpriced_models=[
                row.key or "?" for row in spending.usage(db, selection, "model") if row.unpriced_requests
            ],
        )


class HotspotsArguments(Filters):
    limit: int = Field(10, ge=1, le=10**9)
    offset: int = Field(0, ge=0, le=10**9)


class Hotspots(ToolResult):
    """Spend by model and by tool, and the sessions that waste most."""

    totals: Spend | None
    by_model: list[Spend]
    by_tool: list[Spend]
    sessions: list[SessionSummary]
    """The most wasteful first."""
    total: int
    next_offset: int | None

    def lines(self) -> Iterator[Message | str]:
        if not self.totals:
            yield Reports.NO_SESSIONS()
            return
        headings = [Heading[name]() for name in _HEADINGS]
        yield from table(
            [Heading.MODEL(), *headings],
            [*(_row(r.key, r) for r in self.by_model), _row(Heading.TOTAL(), self.totals)],
        )
        yield from table([Heading.TOOL(), *headings], [_row(row.key or None, row) for row in self.by_tool])
        rows = [
            (short_id(s.id, self.sessions), s.waste, s.tokens.output, percent(s.cache_hit_rate), s.title[:48])
            for s in self.sessions
        ]
        yield from table(
            [Heading[n]() for n in ("SESSION", "WASTE", "OUTPUT", "HIT_RATE", "TITLE")], rows, text=(0, -1)
        )
        yield from more(len(self.sessions), self.total, self.next_offset)


@tool(group="sessions", read_only=True)
def token_hotspots(arguments: HotspotsArguments, caller: Caller) -> Hotspots:
    """Where tokens and money go: by model, by tool, and the sessions that waste most."""
    with store_for(caller, priced=True) as db:
        selection, size = arguments.selection(db), page_size(arguments.limit, caller)
        page, total = sessions(db, selection, size, arguments.offset, "waste"), totals(db, selection)[0]
        return Hotspots(
            totals=next(iter(spending.usage(db, selection, None)), None),
            by_model=spending.usage(db, selection, "model")[:size],
            by_tool=spending.usage(db, selection, "tool")[:size],
            sessions=page,
            total=total,
            next_offset=next_offset(arguments.offset, len(page), total),
        )
