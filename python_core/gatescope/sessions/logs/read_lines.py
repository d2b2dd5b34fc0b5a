"""Reads a file of lines on from its cursor."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct

from gatescope.base.cancellation import checkpoint
from gatescope.base.phrases.logs import Logs
from gatescope.plugin_host.registry import blaming, installed
from gatescope.sessions.events.codec import encode
from gatescope.sessions.logs.batches import Job, ReadBatch, Skipped, Start
from gatescope.sessions.logs.contracts import LogReader
from gatescope.sessions.logs.lines import Lines, Place, probe, record_in
from gatescope.sessions.logs.parsing import BATCH_BYTES, Parsing
from gatescope.sessions.logs.recognition import reader_of_lines


class _LineCursor(Struct):
    source: str
    reader_code: str
    place: Place
    probe: bytes
    parser: bytes


def read_lines(job: Job, file: BinaryIO) -> Iterator[ReadBatch | Skipped]:
    """Go on from the cursor, or start again if the file was rewritten or its reader has changed."""
    path, readers = Path(job.path), {reader.name: reader for reader in installed().all(LogReader)}
    cursor = msgspec.msgpack.decode(job.cursor, type=_LineCursor) if job.cursor else None
    intact = cursor is not None and probe(file, cursor.place[0]) == cursor.probe
    reader = readers.get(cursor.source) if cursor and intact else reader_of_lines(job, Lines(file, job.path))
    if not isinstance(reader, LogReader):
        yield reader or Skipped(job, "unreadable", Logs.READER_GONE(path=path))
        return
    code = installed().identity(reader).code
    start: Start = "new" if cursor is None else "on" if intact else "rewritten"
    if cursor and intact and cursor.reader_code != code:
        start = "upgraded"
    elif intact and (job.force or job.stamp[0] == job.stored_size):
        start = "again"  # touched, or edited in place
    place, saved = (cursor.place, cursor.parser) if cursor and start == "on" else ((0, 0), None)
    with blaming(reader):
        if cursor is None and reader.superseded(path):
            yield Skipped(job, "superseded", Logs.SUPERSEDED(path=path))
            return
        parsing = Parsing(reader, reader.parser(path), saved)
    lines, last = Lines(file, job.path, place), False
    while not last:
        checkpoint()
        before = lines.taken
        last, unfinished = _feed(lines, parsing)
        place, size = lines.place, min(lines.taken - before, job.stamp[0])
        behind = encode(_LineCursor(reader.name, code, place, probe(file, place[0]), parsing.save()))
        yield ReadBatch(job, reader.name, start, *parsing.take(), behind, size, last, unfinished)
        start = "on"


def _feed(lines: Lines, parsing: Parsing) -> tuple[bool, bool]:
    """Whether the end of the file was reached, and whether a record there is still being written."""
    enough = lines.taken + BATCH_BYTES
    while lines.taken < enough:
        line, size = lines.read()
        if not line.endswith(b"\n") and record_in(line) is None:
            return True, bool(line.strip()) or lines.cut_short
        lines.taken += size
        parsing.feed(line)
    return False, False
