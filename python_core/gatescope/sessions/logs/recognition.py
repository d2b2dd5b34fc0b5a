"""Which reader a file is for."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from gatescope.base.messages import Problem
from gatescope.base.phrases.logs import Logs
from gatescope.plugin_host.component import Match
from gatescope.plugin_host.registry import blaming, installed
from gatescope.sessions.logs.batches import Job, Skipped
from gatescope.sessions.logs.contracts import LogReader
from gatescope.sessions.logs.lines import Lines, record_in
from gatescope.sessions.logs.sources import LogFile

_LINES_TO_RECOGNISE = 200


def surest(ask: Callable[[LogReader], Match]) -> list[LogReader]:
    """The readers that are surest. One that breaks must not block every other format."""
    matches = dict.fromkeys(installed().all(LogReader), Match.NO)
    for reader in matches:
        with suppress(Problem), blaming(reader):
            matches[reader] = Match(ask(reader))
    best = max(matches.values(), default=Match.NO)
    return [reader for reader, match in matches.items() if best and match == best]


def reader_of_source(job: Job, file: LogFile) -> LogReader | Skipped | None:
    """None if nobody claims the file as a whole."""
    try:
        _ = file.members, file.tables  # what is wrong with the file is no reader's fault
    except sqlite3.Error as error:
        return Skipped(job, "unreadable", Logs.DATABASE_UNREADABLE(path=job.path, cause=error))
    return _only(job, surest(lambda reader: reader.recognise_file(file)))


def reader_of_lines(job: Job, lines: Lines) -> LogReader | Skipped:
    """The surest reader of the first record that any recognises, or why there is none."""
    whole_lines = 0
    for _ in range(_LINES_TO_RECOGNISE):
        line, _size = lines.read()
        if (record := record_in(line)) is not None:
            if found := _only(job, surest(partial(_recognise, record))):
                return found
        elif not line.endswith(b"\n"):
            break
        whole_lines += bool(line.strip())
    if not whole_lines:
        return Skipped(job, "empty", Logs.EMPTY(path=job.path))
    names = ", ".join(reader.name for reader in installed().all(LogReader))
    return Skipped(job, "unrecognised", Logs.UNRECOGNISED(path=job.path, names=names))


def reader_of_first_lines(job: Job) -> LogReader | None:
    """Like `reader_of_lines`, for a file that is not open yet. None if there is none."""
    with suppress(OSError, Problem), Path(job.path).open("rb") as file:
        return found if isinstance(found := reader_of_lines(job, Lines(file, job.path)), LogReader) else None
    return None


def _recognise(record: dict[str, object], reader: LogReader) -> Match:
    return reader.recognise(record)


def _only(job: Job, readers: list[LogReader]) -> LogReader | Skipped | None:
    if len(readers) > 1:
        names = ", ".join(reader.name for reader in readers)
        return Skipped(job, "unrecognised", Logs.AMBIGUOUS(path=job.path, names=names))
    return readers[0] if readers else None
