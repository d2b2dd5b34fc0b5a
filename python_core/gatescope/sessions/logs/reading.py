"""Reads a log on from its cursor, in stretches that can each be stored whole."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Literal

import msgspec
from msgspec import Struct

from gatescope.base.cancellation import checkpoint
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.files import Files
from gatescope.base.phrases.logs import Logs
from gatescope.plugin_host.component import BUILT_IN, Match
from gatescope.plugin_host.crashes import blame
from gatescope.plugin_host.registry import blaming, installed
from gatescope.sessions.events.codec import encode, pack, unpack
from gatescope.sessions.events.links import clues_in
from gatescope.sessions.events.types import Logged
from gatescope.sessions.logs.contracts import FaultKind, LogParser, LogReader, Sink, Thread
from gatescope.sessions.logs.discovery import Stamp
from gatescope.sessions.logs.source import Lines, Place, probe

_STRETCH_BYTES = 4 * 2**20
_LINES_TO_RECOGNISE = 200
_MOST_KINDS_OF_FAULT = 100


class Cursor(Struct):
    source: str
    reader_code: str
    place: Place
    probe: bytes
    parser: bytes


class Job(Struct):
    path: str
    stamp: Stamp
    cursor: bytes | None = None
    stored_size: int = -1


class Chunk(Struct):
    """Events as they are stored."""

    events: bytes
    clues: bytes | None
    started: float
    ended: float

    @classmethod
    def of(cls, events: list[Logged]) -> "Chunk":
        times, clues = [event.time for event in events if event.time > 0], clues_in(events)
        return cls(pack(events), encode(clues) if clues else None, min(times or [0]), max(times or [0]))


Start = Literal["on", "new", "again", "upgraded", "rewritten"]
"""Whether a stretch goes on from the last, or else why it starts at the top of the file."""


class ReadBatch(Struct):
    job: Job
    source: str
    start: Start
    thread: Thread
    chunk: Chunk | None
    faults: Counter[tuple[FaultKind, str, str]]
    cursor: bytes
    size: int
    last: bool
    unfinished: bool


class Skipped(Struct):
    job: Job
    why: Literal["empty", "unrecognised", "superseded", "unreadable"]
    reason: Message


def read_log(job: Job) -> Iterator[ReadBatch | Skipped]:
    path = Path(job.path)
    try:
        with path.open("rb", buffering=2**18) as file:
            yield from _read(job, path, file)
    except Problem as problem:
        yield Skipped(job, "unreadable", problem.message)
    except OSError as error:
        yield Skipped(job, "unreadable", Files.FILE_UNREADABLE(path=path, cause=error.strerror))


def _read(job: Job, path: Path, file: BinaryIO) -> Iterator[ReadBatch | Skipped]:
    cursor = msgspec.msgpack.decode(job.cursor, type=Cursor) if job.cursor else None
    readers = {reader.name: reader for reader in installed().all(LogReader)}
    intact = cursor is not None and probe(file, cursor.place[0]) == cursor.probe
    reader = readers.get(cursor.source) if cursor and intact else _recognise(job, Lines(file, job.path))
    if not isinstance(reader, LogReader):
        yield reader or Skipped(job, "unreadable", Logs.READER_GONE(path=path))
        return
    identity = installed().identity(reader)
    with blaming(reader):
        if cursor is None and reader.superseded(path):
            yield Skipped(job, "superseded", Logs.SUPERSEDED(path=path))
            return
        start: Start = "new" if cursor is None else "on" if intact else "rewritten"
        if cursor and intact and cursor.reader_code != identity.code:
            start = "upgraded"
        elif intact and job.stamp[0] == job.stored_size:
            start = "again"  # touched, or edited in place
        parser, place = reader.parser(path), (0, 0)
        if cursor and start == "on":
            parser, place = msgspec.msgpack.decode(cursor.parser, type=type(parser)), cursor.place
    lines, last = Lines(file, job.path, place), False
    while not last:
        checkpoint()
        out, before = Sink(parser.thread), lines.taken
        last, unfinished = _feed(lines, reader, parser, out)
        with blaming(reader):
            chunk, state = _chunk(out, trusted=identity.package == BUILT_IN), encode(parser)
            thread = msgspec.msgpack.decode(encode(parser.thread), type=Thread)
        place = lines.place
        saved = encode(Cursor(reader.name, identity.code, place, probe(file, place[0]), state))
        faults = Counter(dict(out.faults.most_common(_MOST_KINDS_OF_FAULT)))
        size = min(lines.taken - before, job.stamp[0])
        yield ReadBatch(job, reader.name, start, thread, chunk, faults, saved, size, last, unfinished)
        start = "on"


def _feed(lines: Lines, reader: LogReader, parser: LogParser, out: Sink) -> tuple[bool, bool]:
    """Whether the end of the file was reached, and whether a record there is still being written."""
    enough = lines.taken + _STRETCH_BYTES
    while lines.taken < enough:
        line, size = lines.read()
        if not line.endswith(b"\n") and _record(line) is None:
            return True, bool(line.strip()) or lines.cut_short
        lines.taken += size
        try:
            parser.feed(line, out)
        except (Exception, SystemExit) as error:
            if line.strip(b"\xef\xbb\xbf \t\r\n"):
                if not isinstance(error, ValueError):
                    blame(reader, error)
                out.fault(
                    "bad_line", "not a record" if isinstance(error, ValueError) else type(error).__name__
                )
    return False, False


def _chunk(out: Sink, trusted: bool) -> Chunk | None:
    """What is stored must load again, whatever a reader made of a strange record."""
    try:
        chunk = Chunk.of(out.events) if out.events else None
        if chunk and not trusted:
            unpack(chunk.events)
    except (TypeError, ValueError, OverflowError, AttributeError):
        sound = []
        for event in out.events:
            try:
                sound += unpack(pack([event]))
            except (TypeError, ValueError, OverflowError):
                out.fault("bad_line", "not an event")
        return Chunk.of(sound) if sound else None
    return chunk


def _record(line: bytes) -> dict[str, object] | None:
    try:
        record = json.loads(line.decode("utf-8-sig", errors="replace"))
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def _recognise(job: Job, lines: Lines) -> LogReader | Skipped:
    readers, whole_lines = installed().all(LogReader), 0
    for _ in range(_LINES_TO_RECOGNISE):
        line, _size = lines.read()
        if (record := _record(line)) is not None:
            matches = {reader: _match(reader, record) for reader in readers}
            best = max(matches.values(), default=Match.NO)
            surest = [reader for reader, match in matches.items() if best and match == best]
            if len(surest) > 1:
                names = ", ".join(reader.name for reader in surest)
                return Skipped(job, "unrecognised", Logs.AMBIGUOUS(path=job.path, names=names))
            if surest:
                return surest[0]
        elif not line.endswith(b"\n"):
            break
        whole_lines += bool(line.strip())
    if not whole_lines:
        return Skipped(job, "empty", Logs.EMPTY(path=job.path))
    names = ", ".join(reader.name for reader in readers)
    return Skipped(job, "unrecognised", Logs.UNRECOGNISED(path=job.path, names=names))


def _match(reader: LogReader, record: dict[str, object]) -> Match:
    try:
        with blaming(reader):
            return Match(reader.recognise(record))
    except Problem:
        return Match.NO  # one broken reader must not block every other format
