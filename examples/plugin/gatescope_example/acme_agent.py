"""The log of Acme, an invented agent that keeps all its sessions in one SQLite file.

    CREATE TABLE steps (id INTEGER PRIMARY KEY, session, time, cwd, kind, text, tool, arguments, exit_code)

A row is added when a step is over. `kind` is `prompt`, `reply` or `call`, and a call's `text` is its output.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct, field
from msgspec.json import Decoder

from gatescope.api import (
    AnyAction,
    HookProtocol,
    Keep,
    LogFile,
    Logged,
    LogParser,
    LogReader,
    LogSource,
    Match,
    OpenCalls,
    PendingCall,
    Prompt,
    Reply,
    Sink,
    Stop,
    ToolKind,
    excerpt,
    resolve,
)

KINDS: dict[str, ToolKind] = {"run": "shell", "open": "read", "change": "edit"}


class Row(Struct):
    id: int
    session: str
    time: float
    cwd: str
    kind: str
    text: str = ""
    tool: str | None = None
    arguments: Any = None
    exit_code: int | None = None


ROW = Decoder(Row)


class Steps(LogSource):
    """Each session is a thread, and its cursor is the id of the last row read."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    def revisions(self) -> Mapping[str, str]:
        return dict(
            self.database.execute("SELECT session, CAST(max(id) AS TEXT) FROM steps GROUP BY session")
        )

    def records(self, name: str, cursor: int | None) -> Iterator[tuple[bytes, int]]:
        rows = self.database.execute(
            """SELECT json_object('id', id, 'session', session, 'time', time, 'cwd', cwd, 'kind', kind,
                   'text', text, 'tool', tool, 'arguments', json(arguments), 'exit_code', exit_code), id
               FROM steps WHERE session = ? AND id > ? ORDER BY id""",
            (name, cursor or 0),
        )
        return ((record.encode(), last) for record, last in rows)


class RowParser(LogParser):
    calls: OpenCalls = field(default_factory=OpenCalls)

    def feed(self, line: bytes, out: Sink) -> None:
        row = out.decode(line, ROW)
        self.cwd = resolve(row.cwd)
        self.thread.id, self.thread.cwd = row.session, self.thread.cwd or self.cwd
        for event in self.events(row, f"{row.session}:{row.id}", out):
            event.time = row.time
            out.emit(event)

    def events(self, row: Row, key: str, out: Sink) -> Iterator[Logged]:
        if row.kind == "prompt":
            yield Prompt(id=key, text=excerpt(row.text, Keep.SPEECH))
        elif row.kind == "reply":
            yield Reply(text=excerpt(row.text, Keep.SPEECH))
            yield Stop()
        elif row.kind == "call" and row.tool:
            yield from self.calls.begin(key, row.tool, KINDS.get(row.tool), row.arguments, self.cwd)
            yield from self.calls.exited(key, row.exit_code, row.text)
        else:
            out.unknown(row.kind)


class AcmeHooks(HookProtocol):
    """Acme words its hooks as Claude Code does, and adds its own version."""

    settings_file = ".acme/hooks.json"

    def recognise(self, payload: dict[str, Any]) -> Match:
        return Match.OWN if "acme_version" in payload else Match.NO


class AcmeAgent(LogReader):
    name = "acme-agent"
    suffixes = (".db",)
    hooks = AcmeHooks()

    def folders(self) -> list[Path]:
        return [Path.home() / ".acme"]

    def recognise_file(self, file: LogFile) -> Match:
        if "steps" not in file.tables:
            return Match.NO
        columns = {name for (name,) in file.database.execute("SELECT name FROM pragma_table_info('steps')")}
        return Match.OWN if columns >= set(Row.__struct_fields__) else Match.NO

    def open(self, file: LogFile) -> LogSource:
        return Steps(file.database)

    def parser(self, path: Path) -> LogParser:
        return RowParser()

    def pending(self, call: PendingCall) -> list[AnyAction]:
        return OpenCalls().begin("", call.tool, KINDS.get(call.tool), call.arguments, resolve(call.cwd))
