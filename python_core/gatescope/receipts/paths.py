"""Where receipts and snapshots lie."""

from collections.abc import Mapping
from pathlib import Path

from gatescope.base.folders import state_dir


def snapshot_path(sha256: str) -> Path:
    return state_dir() / "snapshots" / Path(sha256).name


def log_paths(snapshots: Mapping[str, str]) -> dict[str, str]:
    """Of what the user's own gate script printed."""
    return {role: str(snapshot_path(snapshots[role])) for role in ("stdout", "stderr") if role in snapshots}


def receipt_path(run_id: str) -> Path:
    return state_dir() / "runs" / run_id / "receipt.json"
