"""Receipts and snapshots on disk. Nothing here is ever overwritten with other content."""

import os
import shutil
import tempfile
import uuid
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from gatescope import __version__
from gatescope.base.cancellation import checkpoint
from gatescope.base.checkout import Checkout
from gatescope.base.confinement import confining_project
from gatescope.base.evidence import MIB, Evidence, file_sha256
from gatescope.base.folders import state_dir, writable_state, write_atomically
from gatescope.base.git import Git
from gatescope.base.messages import Problem
from gatescope.base.phrases.receipts import Receipts
from gatescope.base.redaction import masked
from gatescope.plugin_host.decision import BoundFile, Decision
from gatescope.receipts.integrity import CORE_VERSIONS
from gatescope.receipts.ownership import belongs_to
from gatescope.receipts.receipt import Receipt

MAX_SNAPSHOT_BYTES = 16 * MIB


def snapshot_path(sha256: str) -> Path:
    """Where the copy with this hash is kept. Receipts that bind equal content share it."""
    return state_dir() / "snapshots" / Path(sha256).name


def log_paths(snapshots: Mapping[str, str]) -> dict[str, str]:
    """Of what the user's own gate script printed."""
    return {role: str(snapshot_path(snapshots[role])) for role in ("stdout", "stderr") if role in snapshots}


def receipt_path(run_id: str) -> Path:
    return state_dir() / "runs" / run_id / "receipt.json"


def save(decision: Decision, session_id: str | None, cwd: Path, label: str | None = None) -> Receipt:
    """Write a decision down as a new run, with a snapshot of each file that is small enough."""
    checkpoint()
    checkout = Checkout.around(cwd)
    kept = {role: file for role, file in decision.files.items() if file.size <= MAX_SNAPSHOT_BYTES}
    kept |= {role: Evidence(Path(role), data) for role, data in decision.extracts.items()}
    receipt = Receipt(
        run_id=str(uuid.uuid4()),
        created_at=datetime.now(UTC).isoformat(timespec="microseconds"),
        kind=decision.kind,
        session_id=session_id,
        project=str(checkout.root if checkout else cwd),
        commit=_head(checkout) if checkout else None,
        label=masked(label),
        judgement=masked(decision.judgement),
        files={role: BoundFile.of(file) for role, file in decision.files.items()} | decision.programs,
        snapshots={role: _keep(file) for role, file in kept.items()},
        judges=decision.judges,
        session=decision.session,
        range=decision.range,
        settings=decision.settings,
        environment=decision.environment,
        versions=decision.versions,
        core_version=CORE_VERSIONS[decision.kind],
        gatescope_version=__version__,
    )
    checkpoint()
    # The run's folder appears by one rename, which fails rather than replace an existing run.
    draft = writable_state("drafts", receipt.run_id)
    try:
        write_atomically(draft / "receipt.json", receipt.to_bytes())
        draft.rename(writable_state("runs") / receipt.run_id)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return receipt


def _head(checkout: Checkout) -> str | None:
    """The commit decides nothing, so a machine without git still gets its receipt."""
    try:
        return Git(checkout.root).find_commit("HEAD")
    except Problem:
        return None


def _keep(file: Evidence) -> str:
    path = writable_state("snapshots") / file.sha256
    if not path.is_file() or file_sha256(path) != file.sha256:
        descriptor, draft = tempfile.mkstemp(dir=writable_state("drafts"))
        try:
            with file.open() as source, os.fdopen(descriptor, "wb") as copy:
                shutil.copyfileobj(source, copy)
            Path(draft).replace(path)  # no fsync: `status` notices a copy that a crash has damaged
        finally:
            Path(draft).unlink(missing_ok=True)
    return file.sha256


def load(run_id: str) -> Receipt:
    """The receipt of a run, by its whole id. Raises a Problem if it is damaged or another project's."""
    try:
        receipt = Receipt.from_bytes(receipt_path(run_id).read_bytes(), run_id)
    except OSError:
        raise Problem(Receipts.RECEIPT_INVALID(run=run_id)) from None
    if (project := confining_project()) and not belongs_to(receipt, project):
        raise _NotOurs(Receipts.RUN_NOT_FOUND(run=run_id))
    return receipt


def load_all() -> tuple[list[Receipt], dict[str, Problem]]:
    """The receipts that the caller may see, oldest first, and by run id why the others cannot be read."""
    receipts, damaged = [], {}
    for run_id in sorted(run_ids()):
        checkpoint()
        try:
            receipts.append(load(run_id))
        except Problem as problem:
            damaged[run_id] = problem
    return sorted(receipts, key=lambda receipt: receipt.created_at), damaged


def run_ids(prefix: str = "") -> list[str]:
    """The runs that the caller may see. Whose a damaged one is cannot be told, and its id gives nothing away."""
    runs = state_dir() / "runs"
    found = (folder.name for folder in runs.iterdir() if folder.is_dir()) if runs.is_dir() else ()
    return [run_id for run_id in found if run_id.startswith(prefix) and not _is_hidden(run_id)]


def find(prefix: str) -> str:
    """The one run id that starts with the prefix."""
    found = run_ids(prefix.strip().lower()) if prefix.strip() else []
    if not found:
        raise Problem(Receipts.RUN_NOT_FOUND(run=prefix))
    if len(found) > 1:
        raise Problem(Receipts.RUN_AMBIGUOUS(run=prefix, count=len(found)))
    return found[0]


class _NotOurs(Problem):
    """Another project's run is answered as if it did not exist."""


def _is_hidden(run_id: str) -> bool:
    try:
        if confining_project():
            load(run_id)
    except Problem as problem:
        return isinstance(problem, _NotOurs)
    return False
