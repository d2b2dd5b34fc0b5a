"""The store, brought as far up to date as one question needs."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from gatescope.base.confinement import Project, confining_project
from gatescope.sessions.ingest.indexing import index_sessions, index_text
from gatescope.sessions.ingest.judging import judge_sessions
from gatescope.sessions.ingest.needed import ChangedLogs, beside
from gatescope.sessions.ingest.progress import Progress, silent
from gatescope.sessions.ingest.reading import read_logs
from gatescope.sessions.ingest.update import assign_model, find_logs
from gatescope.sessions.ingest.workers import Workers
from gatescope.sessions.store.database import Database, opened, sole_writer
from gatescope.sessions.store.events import StoredSession, sessions_named
from gatescope.sessions.store.findings import model_key
from gatescope.sessions.store.fork_totals import count_up
from gatescope.sessions.store.own_project import hide_other_projects, show_all_projects
from gatescope.sessions.store.prices import price_requests
from gatescope.sessions.workspace.source import ModelFinder, ModelSource


def every_session(db: Database) -> list[int]:
    """For a Need in which all sessions must be judged."""
    return [key for (key,) in db.execute("SELECT key FROM sessions")]


def no_session(db: Database) -> list[int]:
    """For a Need that takes counts only, and no verdict."""
    return []


@dataclass(frozen=True)
class Need:
    """What a question needs. By default, every session that its caller may see, judged."""

    session: str = ""
    """The id of the only session that it is about, or a start of it."""
    totals: bool = False
    """That session's counts, which leave out what it copied from another."""
    judged: Callable[[Database], Collection[int]] = every_session
    """Without a `session`: picks those whose verdicts are shown, once all are counted."""
    text: bool = False
    """Their text, to be searched."""


EVERYTHING = Need()


@contextmanager
def current_store(
    model: ModelSource | None = None,
    progress: Progress = silent,
    need: Need = EVERYTHING,
    *,
    priced: bool = False,
) -> Iterator[Database]:
    """Open the store, and read and judge what the need asks for. A model sees its project only."""
    project = confining_project()
    with opened() as db:
        with sole_writer(), Workers() as workers:
            _read(db, need, project, workers, progress)
            if model:
                assign_model(db, model_key(db, model), None)
            if not need.session and need.judged is not every_session:  # it may pick by the counts
                index_sessions(db, workers, progress)
                count_up(db)
            judged = _to_judge(db, need, project, progress)
            if judged:
                judge_sessions(db, ModelFinder(), workers, progress, only=judged)
            index_sessions(db, workers, progress)
            count_up(db)
            db.commit()
        if priced:
            price_requests(db)
        if project:
            hide_other_projects(db, project)
        db.execute("BEGIN")  # one snapshot for all that the caller reads
        yield db


def _read(db: Database, need: Need, project: Project | None, workers: Workers, progress: Progress) -> None:
    log_files = find_logs(db, [])
    read = partial(read_logs, db, log_files, workers, progress)
    if need.session:
        read(only=lambda jobs: ChangedLogs(db, log_files, jobs).of_session(need.session.strip()))
        keys = [row["key"] for row in sessions_named(db, need.session)]
        if need.totals or any(StoredSession(db, key).absent_subagents() for key in keys):
            read(only=partial(beside, db, keys))
    elif project:
        read(only=lambda jobs: ChangedLogs(db, log_files, jobs).of_project(project))
    else:
        read()


def _to_judge(db: Database, need: Need, project: Project | None, progress: Progress) -> Collection[int]:
    if need.session:
        return [row["key"] for row in sessions_named(db, need.session)]
    if project:
        hide_other_projects(db, project)
    if need.text:
        index_text(db, progress)
    keys = need.judged(db)
    if project:
        show_all_projects(db)
    return keys
