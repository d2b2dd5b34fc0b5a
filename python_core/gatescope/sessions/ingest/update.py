"""One ingest from end to end."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gatescope.base.messages import Message
from gatescope.sessions.ingest.judging import judge_sessions
from gatescope.sessions.ingest.progress import Progress, silent
from gatescope.sessions.ingest.reading import Reading, read_logs
from gatescope.sessions.ingest.workers import Workers
from gatescope.sessions.logs.discovery import LogFiles
from gatescope.sessions.store.database import Database, set_setting, setting, sole_writer
from gatescope.sessions.store.findings import model_key
from gatescope.sessions.store.fork_totals import count_up
from gatescope.sessions.workspace.source import ModelFinder, ModelSource

ISOLATED = "sealed"
"""The setting of a store, such as the demo's, that never takes in the user's own logs unasked."""
_HOST_FOLDERS = "host_folders"


@dataclass(frozen=True)
class Update:
    """What one ingest found, read and judged."""

    log_files: LogFiles
    reading: Reading
    judged: int
    unusable_models: list[Message]


def update(
    db: Database,
    paths: Sequence[Path],
    model: ModelSource | None,
    progress: Progress = silent,
    *,
    keep_models: bool = False,
    force: bool = False,
) -> Update:
    """Read the logs under `paths`, or else the agents' own folders and every log read before.

    Their sessions are judged under `model` from now on. Without one they return to the model that is found
    for them, unless `keep_models`.
    """
    finder = ModelFinder()
    with sole_writer(), Workers() as workers:
        log_files = find_logs(db, paths)
        reading = read_logs(db, log_files, workers, progress, force=force)
        if model or not keep_models:
            assign_model(db, model_key(db, model) if model else None, log_files if paths else None)
        judged = judge_sessions(db, finder, workers, progress, force=force)
        count_up(db)
        db.commit()
    return Update(log_files, reading, judged, finder.problems)


def host_folders(db: Database) -> list[str]:
    """The folders of logs that a host has named, beside the agents' usual ones."""
    folders: list[str] = json.loads(setting(db, _HOST_FOLDERS) or "[]")
    return folders


def follow_host_folder(db: Database, folder: Path) -> None:
    """A host may be set to keep its logs where no reader looks."""
    if str(folder) not in host_folders(db):
        with sole_writer():
            set_setting(db, _HOST_FOLDERS, json.dumps([*host_folders(db), str(folder)]))
            db.commit()


def find_logs(db: Database, paths: Sequence[Path]) -> LogFiles:
    """The files under `paths`, or else all that Gatescope follows."""
    log_files = LogFiles()
    for path in paths:
        log_files.add_named(path)
    if not paths:
        if not setting(db, ISOLATED):
            log_files.add_default_folders()
        log_files.add(host_folders(db))
        rows = db.execute(
            """SELECT path, t.window FROM files f LEFT JOIN threads t ON t.key = f.thread
               WHERE container IS NULL AND (skipped IS NULL OR skipped = 'empty' OR f.source IS NOT NULL)"""
        )
        elsewhere = {name: row[1] for row in rows if (name := os.fsdecode(row[0])) not in log_files.files}
        log_files.add(elsewhere)
        for name, window in elsewhere.items():
            if not window and name in log_files.files:
                log_files.add_companions(Path(name))
    return log_files


def assign_model(db: Database, model: int | None, only: LogFiles | None) -> None:
    """Name the model of the sessions in these files, or of all."""
    rows = db.execute(
        """SELECT DISTINCT s.key, coalesce(f.container, f.path) FROM sessions s JOIN threads t ON t.session = s.key
           LEFT JOIN files f ON f.thread = t.key WHERE named_model IS NOT ?""",
        (model,),
    )
    keys = {key for key, path in rows if only is None or os.fsdecode(path or b"") in only.files}
    db.executemany("UPDATE sessions SET named_model = ? WHERE key = ?", [(model, key) for key in keys])
