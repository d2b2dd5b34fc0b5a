"""Reads a file on from where reading stopped, in batches that can each be stored whole."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from gatescope.base.messages import Problem
from gatescope.base.phrases.files import Files
from gatescope.sessions.logs.batches import Job, ReadBatch, Skipped, SourceRead
from gatescope.sessions.logs.read_lines import read_lines
from gatescope.sessions.logs.read_source import read_source
from gatescope.sessions.logs.recognition import reader_of_source
from gatescope.sessions.logs.sources import LogFile


def read_log(job: Job) -> Iterator[ReadBatch | SourceRead | Skipped]:
    """Read one file of any form. One that cannot be read gives a Skipped, and no error."""
    try:
        yield from _read(job, Path(job.path))
    except Problem as problem:
        yield Skipped(job, "unreadable", problem.message)
    except OSError as error:
        yield Skipped(job, "unreadable", Files.FILE_UNREADABLE(path=job.path, cause=error.strerror))


def _read(job: Job, path: Path) -> Iterator[ReadBatch | SourceRead | Skipped]:
    if job.cursor is None:  # a file that has a cursor of its own is one of lines
        with closing(LogFile(path)) as whole:
            if isinstance(reader := reader_of_source(job, whole), Skipped):
                yield reader
            elif reader:
                yield from read_source(job, reader, whole)
        if reader:
            return
    with path.open("rb", buffering=2**16) as file:
        yield from read_lines(job, file)
