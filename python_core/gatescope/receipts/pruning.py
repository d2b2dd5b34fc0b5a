"""What could be removed from the state folder. Nothing here removes it."""

import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Literal

from gatescope.base.confinement import confining_project
from gatescope.base.folders import state_dir
from gatescope.base.messages import Problem
from gatescope.base.validation import Model
from gatescope.receipts import store
from gatescope.receipts.freshness import FreshnessChecker

_DAY = 86_400


class Candidate(Model):
    kind: Literal["run", "snapshot", "export", "draft"]
    path: str
    bytes: int


def candidates(days: int) -> list[Candidate]:
    """Old runs that no longer hold, snapshots that no other run needs, and old exports and drafts."""
    cutoff, inspector = time.time() - days * _DAY, FreshnessChecker()
    found: list[Candidate] = []
    needed: set[str] = set()
    all_legible = True
    for run_id in sorted(store.run_ids()):
        try:
            receipt = store.load(run_id)
        except Problem:
            all_legible = False  # it may be newer than this version, and need any snapshot
            continue
        is_old = datetime.fromisoformat(receipt.created_at).timestamp() <= cutoff
        if is_old and any(change.state != "unverified" for change in inspector.changes(receipt)):
            found.append(_candidate("run", store.receipt_path(run_id).parent))
        else:
            needed.update(receipt.snapshots.values())
    if confining_project():
        return found  # the rest is shared by all projects
    if all_legible:
        found += [
            _candidate("snapshot", path) for path in _old("snapshots", cutoff) if path.name not in needed
        ]
    found += [_candidate("export", path) for path in _old("exports", cutoff)]
    return found + [_candidate("draft", path) for path in _old("drafts", cutoff)]


def _old(folder: str, cutoff: float) -> Iterator[Path]:
    return (path for path in sorted((state_dir() / folder).glob("*")) if path.stat().st_mtime <= cutoff)


def _candidate(kind: Literal["run", "snapshot", "export", "draft"], path: Path) -> Candidate:
    files = path.rglob("*") if path.is_dir() else [path]
    return Candidate(kind=kind, path=str(path), bytes=sum(file.stat().st_size for file in files))
