"""Where receipts and snapshots lie."""

from collections.abc import Mapping
from pathlib import Path

from gatescope.base.folders import state_dir
from gatescope.base.messages import Problem
from gatescope.base.phrases.receipts import Receipts


def snapshot_path(sha256: str) -> Path:
    return state_dir() / "snapshots" / Path(sha256).name


def log_paths(snapshots: Mapping[str, str]) -> dict[str, str]:
    """Of what the user's own gate script printed."""
    return {role: str(snapshot_path(snapshots[role])) for role in ("stdout", "stderr") if role in snapshots}


def receipt_path(run_id: str) -> Path:
    return state_dir() / "runs" / run_id / "receipt.json"


def run_ids() -> list[str]:
    runs = state_dir() / "runs"
    return [folder.name for folder in runs.iterdir() if folder.is_dir()] if runs.is_dir() else []


def find(prefix: str) -> str:
    """The one run id that starts with the prefix."""
    found = [run_id for run_id in run_ids() if run_id.startswith(prefix.strip().lower())]
    if not found or not prefix.strip():
        raise Problem(Receipts.RUN_NOT_FOUND(run=prefix))
    if len(found) > 1:
        raise Problem(Receipts.RUN_AMBIGUOUS(run=prefix, count=len(found)))
    return found[0]
