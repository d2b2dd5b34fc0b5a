"""The first half of an ingest: store what is new in the log files."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from gatescope.base.messages import Message
from gatescope.plugin_host.registry import installed
from gatescope.sessions.events.excerpts import digest
from gatescope.sessions.ingest.progress import Committer, Progress
from gatescope.sessions.ingest.workers import Workers
from gatescope.sessions.logs.batches import Job, ReadBatch, Skipped, SourceRead
from gatescope.sessions.logs.contracts import LogReader
from gatescope.sessions.logs.discovery import LogFiles, with_sidecars
from gatescope.sessions.logs.reading import read_log
from gatescope.sessions.store.database import Database
from gatescope.sessions.store.writer import Recorder

_BYTES_A_SECOND = 150 * 2**20
_PARCEL_BYTES = 4 * 2**20
_STREAMED_ABOVE = 64 * 2**20
_PACKING = 8
"""About how much larger a compressed log is once unpacked."""


@dataclass
class Reading:
    """How many files and bytes were read, and what was skipped."""

    read: int = 0
    unchanged: int = 0
    bytes: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    problems: list[Message] = field(default_factory=list)
    """Files that could not be read, and named files that are no logs."""


def read_logs(
    db: Database,
    log_files: LogFiles,
    workers: Workers,
    progress: Progress,
    *,
    force: bool = False,
    only: Callable[[list[Job]], list[Job]] = list,
) -> Reading:
    """`only` picks among the logs that have changed."""
    registry = installed()
    readers = digest(" ".join(registry.identity(reader).code for reader in registry.all(LogReader)))
    reading = Reading(problems=[*log_files.problems])
    jobs = only(_jobs(db, log_files, readers, force, reading))
    total, recorder, committer = sum(map(_new_bytes, jobs)), Recorder(db, readers), Committer(db)
    for item in _results(jobs, workers, total):
        if isinstance(item, ReadBatch):
            recorder.add(item)
            reading.read += item.last and not item.job.container
            reading.bytes += item.size
            progress("reading", min(reading.bytes, total), total)
        elif isinstance(item, SourceRead):
            recorder.finish_source(item)
            reading.read += 1
        else:
            reading.skipped[item.why] += 1
            recorder.skip(item)
            if item.why == "unreadable" or (item.why != "superseded" and item.job.path in log_files.named):
                reading.problems.append(item.reason)
        committer.now_and_then()
    db.commit()
    return reading


def _jobs(db: Database, log_files: LogFiles, readers: str, force: bool, reading: Reading) -> list[Job]:
    rows = db.execute(
        """SELECT path, size, mtime, readers, skipped, iif(cursor IS NULL, source, NULL) opened_by
           FROM files WHERE container IS NULL"""
    )
    by_name = {reader.name: reader for reader in installed().all(LogReader)}
    stored, jobs = {os.fsdecode(row[0]): row for row in rows}, []
    sources = {os.fsdecode(path) for (path,) in db.execute("SELECT DISTINCT container FROM files") if path}

    def cursors(path: str) -> dict[str, bytes | None]:
        return _cursors(db, path) if path in sources else {}

    for path, stamp in sorted(log_files.files.items()):
        if (row := stored.get(path)) is None:
            jobs.append(Job(path, stamp, cursors=cursors(path), named=path in log_files.named))
            continue
        reader = by_name.get(row["opened_by"])
        if row["skipped"] == "forgotten":
            reading.skipped["forgotten"] += 1
        elif (
            force
            or (with_sidecars(reader, path, stamp) if reader else stamp) != row[1:3]
            or row["readers"] != readers
            or (row["skipped"] and path in log_files.named)
        ):
            (cursor,) = db.execute("SELECT cursor FROM files WHERE path = ?", (row["path"],)).fetchone()
            jobs.append(Job(path, stamp, cursor, row["size"], cursors(path), force, path in log_files.named))
        elif row["skipped"]:
            reading.skipped[row["skipped"]] += 1
        else:
            reading.unchanged += 1
    return jobs


def _cursors(db: Database, path: str) -> dict[str, bytes | None]:
    """Of the threads inside a source. A forgotten one has none."""
    rows = db.execute("SELECT path, cursor FROM files WHERE container = ?", (os.fsencode(path),))
    return {os.fsdecode(inner).removeprefix(f"{path}/"): cursor for inner, cursor in rows}


def _new_bytes(job: Job) -> int:
    size = job.stamp[0]
    return size - job.stored_size if 0 < job.stored_size < size else size


def _work(job: Job) -> int:
    return _new_bytes(job) * (_PACKING if ".zst" in job.path[-5:] else 1)


def _results(jobs: list[Job], workers: Workers, total: int) -> Iterator[ReadBatch | SourceRead | Skipped]:
    """A worker returns a whole parcel at once, so large files are streamed here instead."""
    small = [job for job in jobs if _work(job) <= _STREAMED_ABOVE]
    if len(small) > 1 and workers.worth_it(sum(map(_work, small)) / _BYTES_A_SECOND):
        for _, results in workers.map(_read_parcel, _parcels(small)):
            yield from results
        jobs = [job for job in jobs if _work(job) > _STREAMED_ABOVE]
    yield from _read_parcel(jobs)


def _parcels(jobs: list[Job]) -> Iterator[list[Job]]:
    parcel, size = list[Job](), 0
    for job in jobs:
        parcel.append(job)
        size += _work(job)
        if size >= _PARCEL_BYTES:
            yield parcel
            parcel, size = [], 0
    yield parcel


def _read_parcel(jobs: list[Job]) -> Iterator[ReadBatch | SourceRead | Skipped]:
    for job in jobs:
        yield from read_log(job)
