"""`ingest`: reading and judging what is new in the logs."""

import os
import time
from collections import Counter
from collections.abc import Iterator

from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.logs import Logs
from gatescope.base.phrases.reports import Ingest, Reports
from gatescope.base.validation import Model
from gatescope.sessions.ingest.update import update
from gatescope.sessions.logs.discovery import default_folders
from gatescope.sessions.queries.faults import Fault, faults
from gatescope.sessions.queries.selection import Selection
from gatescope.sessions.queries.sessions import Counts, totals
from gatescope.sessions.queries.verdicts import AppliedModel, rulebooks
from gatescope.sessions.store.database import Database, opened
from gatescope.sessions.workspace.source import named_model
from gatescope.tools.logs.common import model_lines
from gatescope.tools.tool import Caller, PathText, ToolResult, tool


class IngestArguments(Model):
    paths: list[PathText] = []
    force: bool = False


class Ingested(ToolResult):
    """What this ingest read, skipped and judged, and what the store holds afterwards."""

    read: int
    unchanged: int
    bytes: int
    skipped: dict[str, int]
    """Files, by why."""
    judged: int
    sessions: int
    totals: Counts
    faults: list[Fault]
    """Of all the logs read so far."""
    unfinished: int
    without_log: int
    """Stored sessions none of whose files is left."""
    oldest_log_days: int | None
    models: list[AppliedModel]
    folders: list[str]
    problems: list[Message]
    """Files that could not be read. The others were."""

    @property
    def exit_code(self) -> int:
        return 2 if self.problems else 0

    def lines(self) -> Iterator[Message | str]:
        yield from self.problems
        if not self.sessions:
            yield Ingest.NO_LOGS(folders=", ".join(self.folders))
            return
        counts = {
            "read": self.read,
            "unchanged": self.unchanged,
            "judged": self.judged,
            "sessions": self.sessions,
        }
        yield Ingest.READ(**counts, megabytes=f"{self.bytes / 1e6:.1f}")
        yield Reports.TOTALS(sessions=self.sessions, turns=self.totals.turns, calls=self.totals.tool_calls)
        if self.skipped:
            yield Ingest.SKIPPED(kinds=", ".join(f"{count} {why}" for why, count in self.skipped.items()))
        yield from (Ingest.FAULTS(what=fault.told(), name=fault.name) for fault in self.faults)
        if self.unfinished:
            yield Ingest.UNFINISHED(count=self.unfinished)
        if self.without_log:
            yield Ingest.WITHOUT_LOG(count=self.without_log)
        if self.oldest_log_days is not None:
            yield Ingest.OLDEST(days=self.oldest_log_days)
        for model in self.models:
            yield from model_lines([model]) if model.path else (Ingest.BY_PRESETS(), *model.problems)


@tool(group="sessions", read_only=False)
def ingest(arguments: IngestArguments, caller: Caller) -> Ingested:
    """Read what is new in the logs under these paths, or in the agents' own folders, and judge it."""
    paths, model = [caller.resolve(path) for path in arguments.paths], named_model(caller.model)
    with opened() as db:
        done = update(db, paths, model, caller.progress, force=arguments.force)
        reading, (sessions, counts) = done.reading, totals(db, Selection())
        logs = db.execute("SELECT path, mtime, unfinished FROM files WHERE source IS NOT NULL")
        present = [row for row in logs if os.fsdecode(row[0]) in done.log_files.files]
        if paths and not (present or reading.problems or reading.skipped["forgotten"]):
            raise Problem(Logs.NO_LOGS_THERE(path=", ".join(arguments.paths)))
        oldest = min((row[1] for row in present), default=None)
        return Ingested(
            read=reading.read,
            unchanged=reading.unchanged,
            bytes=reading.bytes,
            skipped=+Counter(reading.skipped),
            judged=done.judged,
            sessions=sessions,
            totals=counts,
            faults=faults(db),
            unfinished=sum(row[2] for row in present),
            without_log=sessions - _with_logs(db),
            oldest_log_days=None if oldest is None else max(0, int((time.time() - oldest / 1e9) // 86400)),
            models=[AppliedModel.of(book) for book in rulebooks(db, Selection()).values()],
            folders=list(map(str, paths or default_folders())),
            problems=[*reading.problems, *done.unusable_models],
        )


def _with_logs(db: Database) -> int:
    files = db.execute(
        "SELECT session, coalesce(container, path) FROM files JOIN threads ON threads.key = thread"
    )
    return len({session for session, path in files if os.path.lexists(path)})
