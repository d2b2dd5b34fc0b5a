"""Reads each thread of a document or database on from its own cursor."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from gatescope.base.cancellation import checkpoint
from gatescope.base.messages import Problem
from gatescope.base.phrases.logs import Logs
from gatescope.plugin_host.registry import blaming, installed
from gatescope.sessions.events.codec import encode
from gatescope.sessions.logs.batches import Job, ReadBatch, Skipped, SourceRead, Start
from gatescope.sessions.logs.contracts import LogReader
from gatescope.sessions.logs.discovery import with_sidecars
from gatescope.sessions.logs.parsing import BATCH_BYTES, Parsing
from gatescope.sessions.logs.scope import thread_in
from gatescope.sessions.logs.sources import LogFile, LogSource, Rewritten

Records = Iterator[tuple[bytes, Any]]


class _SourceCursor(Struct):
    reader_code: str
    revision: str | None
    """None until the thread has been read to its end."""
    own: Any
    parser: bytes


def read_source(job: Job, reader: LogReader, file: LogFile) -> Iterator[ReadBatch | SourceRead | Skipped]:
    """Read the threads whose revision has changed."""
    whole = Job(job.path, with_sidecars(reader, job.path, job.stamp))
    with _asking(reader, file):
        if not (job.named or job.cursors) and reader.superseded(file.path):
            yield Skipped(job, "superseded", Logs.SUPERSEDED(path=file.path))
            return
        source = reader.open(file)
        revisions = {str(name): str(revision) for name, revision in source.revisions().items()}
        names = changed = [name for name in revisions if _is_due(job, reader, name, revisions[name])]
        if job.scope:
            starts = {name: (record for record, _ in source.records(name, None)) for name in names}
            names = job.scope.pick({name: thread_in(reader, file.path, starts.pop(name)) for name in names})
        for name in names:
            cursor = job.cursors.get(name)
            thread = Job(f"{job.path}/{name}", whole.stamp, cursor, force=job.force, container=job.path)
            yield from _read_thread(thread, reader, source, name, revisions[name])
    yield SourceRead(whole, reader.name, is_whole=len(names) == len(changed))


@contextmanager
def _asking(reader: LogReader, file: LogFile) -> Iterator[None]:
    """A database that is locked or damaged is named as such. Any other error is the reader's."""
    with blaming(reader):
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise Problem(Logs.DATABASE_UNREADABLE(path=file.path, cause=error)) from error


def _is_due(job: Job, reader: LogReader, name: str, revision: str) -> bool:
    if not (saved := job.cursors.get(name)):
        return name not in job.cursors
    cursor = msgspec.msgpack.decode(saved, type=_SourceCursor)
    return job.force or (cursor.reader_code, cursor.revision) != (installed().identity(reader).code, revision)


def _read_thread(
    job: Job, reader: LogReader, source: LogSource, name: str, revision: str
) -> Iterator[ReadBatch]:
    cursor = msgspec.msgpack.decode(job.cursor, type=_SourceCursor) if job.cursor else None
    code = installed().identity(reader).code
    start, records = _resume(job, source, name, cursor, code)
    own, saved = (cursor.own, cursor.parser) if cursor and start == "on" else (None, None)
    parsing, last = Parsing(reader, reader.parser(Path(job.container)), saved), False
    while not last:
        checkpoint()
        size, last = 0, True
        for record, behind in records:
            parsing.feed(record)
            size, own = size + len(record), behind
            if size >= BATCH_BYTES:
                last = False
                break
        thread, chunk, faults = parsing.take()
        if chunk and 0 < chunk.ended * 1e9 < job.stamp[1]:  # the file also changes for its other threads
            job = msgspec.structs.replace(job, stamp=(job.stamp[0], int(chunk.ended * 1e9)))
        state = encode(_SourceCursor(code, revision if last else None, own, parsing.save()))
        yield ReadBatch(job, reader.name, start, thread, chunk, faults, state, size, last, unfinished=False)
        start = "on"


def _resume(
    job: Job, source: LogSource, name: str, cursor: _SourceCursor | None, code: str
) -> tuple[Start, Records]:
    start: Start = "new"
    if cursor:
        start = "upgraded" if cursor.reader_code != code else "again"
        try:
            rest = iter(source.records(name, cursor.own))
            first = list(islice(rest, 1))
        except Rewritten:
            start = "rewritten"
        except Exception:
            if start != "upgraded":  # a newer reader need not understand an older one's cursor
                raise
        if start == "again" and not job.force:
            return "on", chain(first, rest)
    return start, iter(source.records(name, None))
