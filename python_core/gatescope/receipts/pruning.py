"""Which records in the state folder are old, or are one session's; and deleting them."""

import json
import shutil
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, Self

from gatescope.base.confinement import confining_project
from gatescope.base.folders import state_dir
from gatescope.base.validation import Model
from gatescope.receipts import store
from gatescope.receipts.completion.bindings import runs_of_open_tasks
from gatescope.receipts.freshness import FreshnessChecker
from gatescope.receipts.receipt import Receipt

RecordKind = Literal["run", "snapshot", "export", "report", "draft", "completion", "session"]
_DAY = 86_400


class Record(Model):
    """A file or folder in the state folder."""

    kind: RecordKind
    path: str
    bytes: int

    @classmethod
    def at(cls, kind: RecordKind, path: Path) -> Self:
        files = path.rglob("*") if path.is_dir() else [path]
        return cls(kind=kind, path=str(path), bytes=sum(file.lstat().st_size for file in files))

    def delete(self) -> None:
        """Remove it. A link is removed, and never followed."""
        if (path := Path(self.path)).is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def old_records(days: int) -> list[Record]:
    """Old runs that no longer hold, snapshots that no other run needs, and old exports, reports and drafts."""
    cutoff, checker, bound = time.time() - days * _DAY, FreshnessChecker(), runs_of_open_tasks()
    receipts, damaged = store.load_all()
    stale = {
        receipt.run_id
        for receipt in receipts
        if datetime.fromisoformat(receipt.created_at).timestamp() <= cutoff
        and receipt.run_id not in bound
        and any(change.state != "unverified" for change in checker.changes(receipt))
    }
    found = _runs(stale)
    if confining_project():
        return found  # the rest is shared by all projects
    if not damaged:  # one may be newer than this version, and need any snapshot
        needed = _snapshots(receipt for receipt in receipts if receipt.run_id not in stale)
        found += [each for each in _older("snapshot", cutoff) if Path(each.path).name not in needed]
    return [*found, *_older("export", cutoff), *_older("report", cutoff), *_older("draft", cutoff)]


def records_of(session_ids: Collection[str]) -> list[Record]:
    """The runs that audited these sessions or that they asked for, and what was kept or made of those runs."""
    receipts, _ = store.load_all()
    runs = {
        receipt.run_id
        for receipt in receipts
        if receipt.session_id in session_ids or not receipt.audited_sessions.isdisjoint(session_ids)
    }
    unshared = _snapshots(each for each in receipts if each.run_id in runs)
    unshared -= _snapshots(each for each in receipts if each.run_id not in runs)
    snapshots = filter(Path.exists, map(store.snapshot_path, sorted(unshared)))
    # Runs come last, so that the rest can still be found if deleting is interrupted.
    return [
        *(Record.at("export", path) for path in _files("export") if _names_any(path, runs)),
        *(Record.at("completion", path) for path in _files("completion") if _completer(path) in session_ids),
        *(Record.at("snapshot", path) for path in snapshots),
        *_runs(runs),
    ]


def _runs(run_ids: Iterable[str]) -> list[Record]:
    return [Record.at("run", store.receipt_path(run_id).parent) for run_id in sorted(run_ids)]


def _snapshots(receipts: Iterable[Receipt]) -> set[str]:
    return {sha256 for receipt in receipts for sha256 in receipt.snapshots.values()}


def _files(kind: RecordKind) -> list[Path]:
    return sorted((state_dir() / f"{kind}s").glob("*"))


def _older(kind: RecordKind, cutoff: float) -> Iterator[Record]:
    return (Record.at(kind, path) for path in _files(kind) if path.lstat().st_mtime <= cutoff)


def _names_any(export: Path, run_ids: Collection[str]) -> bool:
    text = export.name.encode() + (export.read_bytes() if export.is_file() else b"")
    return any(run_id.encode() in text for run_id in run_ids)


def _completer(completion: Path) -> str | None:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return str(json.loads(completion.read_bytes())["session_id"])
    return None
