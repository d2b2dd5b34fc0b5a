"""The doctor's checks of the logs: whether what each reader relies on still holds."""

import re
from collections.abc import Iterator
from typing import Literal

from gatescope.base.messages import Message
from gatescope.base.phrases.reports import LogChecks
from gatescope.plugin_host.registry import blaming, installed
from gatescope.sessions.logs.contracts import LogReader
from gatescope.sessions.queries.faults import Fault, faults
from gatescope.sessions.queries.selection import Selection
from gatescope.sessions.queries.verdicts import rulebooks
from gatescope.sessions.store.database import Database
from gatescope.sessions.workspace.source import ModelFinder
from gatescope.tools.logs.common import store_for
from gatescope.tools.tool import Caller

Finding = tuple[str, Literal["ok", "failed", "skipped"], Message, Message | None]


def check_logs(caller: Caller) -> Iterator[Finding]:
    """Ingest, and then yield a name, a state, a detail and a fix for each reader and each broken model."""
    with store_for(caller) as db:
        found = faults(db)
        for reader in installed().all(LogReader):
            yield from _of_reader(db, reader, [fault for fault in found if fault.source == reader.name])
        in_use = [problem for book in rulebooks(db, Selection()).values() for problem in book.problems]
        for problem in dict.fromkeys(ModelFinder().problems + in_use):
            yield "model", "failed", problem, LogChecks.FIX_MODEL()


def _of_reader(db: Database, reader: LogReader, found: list[Fault]) -> Iterator[Finding]:
    name = f"logs/{reader.name}"
    query = "SELECT count(*), total(requests) FROM sessions WHERE source = ?"
    sessions, requests = map(int, db.execute(query, (reader.name,)).fetchone())
    broken = [fault for fault in found if fault.kind == "invariant"]
    for fault in broken:
        invariant, versions = reader.invariants.get(fault.name, fault.name), ", ".join(fault.versions) or "?"
        yield (
            name,
            "failed",
            LogChecks.BROKEN(count=fault.count, versions=versions, invariant=invariant),
            LogChecks.FIX_READER(),
        )
    if strays := [fault for fault in found if fault not in broken]:
        kinds = ", ".join(f"{fault.kind} {fault.name}" for fault in strays)
        versions = ", ".join(sorted({version for fault in strays for version in fault.versions})) or "?"
        told = LogChecks.STRAYS(count=sum(fault.count for fault in strays), kinds=kinds, versions=versions)
        yield (name, "skipped", told, None) if requests else (name, "failed", told, LogChecks.FIX_READER())
    if requests and not broken:
        counts = {"sessions": sessions, "requests": requests, "count": len(reader.invariants)}
        yield name, "ok", LogChecks.SOUND(**counts, **_aside(db, reader.name)), None
    elif sessions and not requests:
        yield name, "skipped", LogChecks.NO_ROWS(sessions=sessions), None
    elif not sessions:
        with blaming(reader):
            folders = ", ".join(map(str, reader.folders()))
        yield (
            name,
            "skipped",
            LogChecks.NONE_FOUND(folders=folders) if folders else LogChecks.NONE_INGESTED(),
            None,
        )


def _aside(db: Database, source: str) -> dict[str, object]:
    """What is no fault, but explains totals that differ from another tool's."""
    rows = db.execute("SELECT version, sum(unlinked) FROM sessions WHERE source = ? GROUP BY 1", (source,))
    unlinked = dict(rows.fetchall())
    versions = sorted(
        filter(None, unlinked), key=lambda text: [part.zfill(9) for part in re.split(r"\W", text)]
    )
    copied, slight = db.execute(
        """SELECT sum(copied), sum(r.output <= 1 AND NOT copied)
           FROM sessions s JOIN requests r ON r.session = s.key WHERE source = ?""",
        (source,),
    ).fetchone()
    span = " – ".join(dict.fromkeys(versions[:1] + versions[-1:])) or "?"
    return {"versions": span, "unlinked": sum(unlinked.values()), "copied": copied, "slight": slight}
