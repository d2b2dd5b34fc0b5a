"""Log readers at work on single records, and on the logs beside a session's own."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from gatescope.base.messages import Problem
from gatescope.base.phrases.guard import Guarding
from gatescope.plugin_host.registry import installed
from gatescope.sessions.events.types import AnyAction, Logged
from gatescope.sessions.logs.contracts import LogParser, LogReader, Sink, Thread
from gatescope.sessions.logs.source import Lines


def reader_named(name: str) -> LogReader:
    for reader in installed().all(LogReader):
        if reader.name == name:
            return reader
    raise Problem(Guarding.READER_MISSING(name=name))


def events_in(parser: LogParser, records: Iterable[object]) -> list[Logged]:
    out = Sink(parser.thread)
    for record in records:
        with suppress(ValueError):  # as in an ingest, a bad record costs only itself
            parser.feed(json.dumps(record).encode(), out)
    return out.events


def actions_in(parser: LogParser, record: object) -> list[AnyAction]:
    return [event for event in events_in(parser, [record]) if isinstance(event, AnyAction)]


def records_in(path: Path) -> Iterator[dict[str, object]]:
    with path.open("rb") as file:
        lines = Lines(file, str(path))
        while line := lines.read()[0]:
            with suppress(ValueError):
                yield json.loads(line)


def thread_of(reader: LogReader, path: Path) -> Thread:
    """Whose log it is, going by its first record."""
    parser = reader.parser(path)
    with suppress(OSError, StopIteration):
        events_in(parser, [next(records_in(path))])
    return parser.thread


def descendants(session_id: str, threads: dict[Path, Thread]) -> list[Path]:
    """The logs of a session's subagents, and of theirs."""
    family, found = [session_id], dict[Path, None]()
    for parent in family:
        children = [path for path, thread in threads.items() if thread.parent == parent and path not in found]
        found |= dict.fromkeys(children)
        family += [threads[path].id for path in children]
    return list(found)
