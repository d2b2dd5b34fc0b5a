"""The contract of a log reader."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from gatescope.plugin_host.component import Match
from gatescope.plugin_host.registry import vet
from gatescope.sessions.events.codec import encode, pack, unpack
from gatescope.sessions.events.types import Action, Logged, Prompt, Request, Result
from gatescope.sessions.logs.contracts import LogParser, LogReader, Sink
from gatescope.sessions.logs.lines import lines_in, record_in
from gatescope.sessions.logs.sources import LogFile
from gatescope.testing.plugins import built_ins, require, require_surest
from gatescope.testing.samples import FOREIGN_RECORDS, foreign_files

_Records = Callable[[Any], Iterable[tuple[bytes, Any]]]
"""One thread's records after a cursor."""
_CUTS = 16


def read_events(reader: LogReader, file: str | Path) -> list[Logged]:
    """The events that the reader finds in a log, thread after thread. `Session().add(*events)` can judge them."""
    with closing(LogFile(Path(file))) as log:
        return [event for records in _threads(reader, log) for event in _read(reader, log, records).events]


def check_log_reader(reader: LogReader, file: str | Path) -> None:
    """Read a sound log of your agent: a file of lines, a document or a database.

    The reader must be surer of it than any built-in, and claim nothing foreign. It must name each thread, give
    ids to prompts, requests and calls, and emit the same events wherever it is stopped and resumed.
    """
    vet(reader)
    with closing(LogFile(Path(file))) as log:
        _check_recognition(reader, log)
        places = [*reader.folders(), *reader.companions(log.path), *reader.sidecars(log.path)]
        require(all(isinstance(place, Path) for place in places), "`folders` and the like must list Paths.")
        threads = _threads(reader, log)
        wholes = [_read(reader, log, records) for records in threads]
        require(any(whole.events for whole in wholes), "It finds no events.")
        for records, whole in zip(threads, wholes, strict=True):
            _check_events(whole)
            require(
                _read(reader, log, records, stored=True).events == whole.events,
                "Its parser remembers something outside its fields.",
            )
            count = sum(1 for _ in records(None))
            for stop in {count * part // _CUTS or 1 for part in range(1, _CUTS + 1)}:
                require(
                    _read(reader, log, records, stop=stop).events == whole.events,
                    f"Going on from the cursor of record {stop} repeats or loses events.",
                )


def _check_recognition(reader: LogReader, log: LogFile) -> None:
    rivals = [other for other in built_ins().all(LogReader) if other.name != reader.name]
    if own := Match(reader.recognise_file(log)):
        require_surest(own, {other.name: other.recognise_file(log) for other in rivals})
    else:
        require(None not in map(record_in, lines_in(log.path)), "It does not recognise the file.")
        records = [json.loads(line) for line in lines_in(log.path)]
        first = next((record for record in records if reader.recognise(record)), records[0])
        require_surest(
            Match(reader.recognise(first)), {other.name: other.recognise(first) for other in rivals}
        )
    require(
        log.path.name.lower().endswith(tuple(reader.suffixes)), "The file's name has none of its `suffixes`."
    )
    for record in FOREIGN_RECORDS:
        require(Match(reader.recognise(record)) is not Match.OWN, f"It claims the record {record}.")
        require(
            not (reader.hooks and reader.hooks.recognise(record)), f"Its hooks claim the payload {record}."
        )
    with TemporaryDirectory() as folder:
        for foreign in foreign_files():
            (path := Path(folder, foreign.path)).write_bytes(foreign.data)
            with closing(LogFile(path)) as other:
                require(Match(reader.recognise_file(other)) is not Match.OWN, f"It claims {foreign.path}.")


def _check_events(whole: Sink) -> None:
    require(not whole.faults, f"It reports faults in a sound log: {list(whole.faults)}")
    named = (event for event in unpack(pack(whole.events)) if isinstance(event, Prompt | Request | Action))
    require(all(event.id for event in named), "A prompt, request or call has no id.")
    calls = {event.id for event in whole.events if isinstance(event, Action)}
    require(all(e.id in calls for e in whole.events if type(e) is Result), "A Result has the id of no call.")


def _threads(reader: LogReader, log: LogFile) -> list[_Records]:
    if not reader.recognise_file(log):
        lines = [(line, number) for number, line in enumerate(lines_in(log.path), 1)]
        return [lambda cursor: lines[cursor:]]
    source = reader.open(log)
    return [partial(source.records, name) for name in source.revisions()]


def _read(reader: LogReader, log: LogFile, records: _Records, *, stop: int = 0, stored: bool = False) -> Sink:
    """With `stop`, reading breaks off after that record and goes on. With `stored`, so does the parser, always."""
    parser = reader.parser(log.path)
    out = Sink(parser.thread)
    for record in _resumed(records, stop):
        parser.feed(record, out)
        parser = _stored(parser) if stored else parser
    require(parser.thread.id, "Its parser never sets `thread.id`, so no session is stored.")
    return out


def _resumed(records: _Records, stop: int) -> Iterator[bytes]:
    for number, (record, cursor) in enumerate(records(None), 1):
        yield record
        if number == stop:
            yield from (later for later, _ in records(msgspec.msgpack.decode(encode(cursor))))
            return


def _stored(parser: LogParser) -> LogParser:
    return msgspec.msgpack.decode(encode(parser), type=type(parser))
