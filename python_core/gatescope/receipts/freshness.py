"""Whether a receipt still describes the present. Content decides, never a modification time."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from gatescope.cancellation import checkpoint
from gatescope.catalog.receipts import Drift, Receipts
from gatescope.evidence import MIB
from gatescope.messages import Message
from gatescope.models import Model
from gatescope.receipts.receipt import CORE_VERSIONS, BoundFile, Receipt
from gatescope.receipts.store import snapshot_path
from gatescope.registry import installed


class Change(Model):
    code: str
    subject: str
    """A file's role, a plugin's name, or `core`."""
    state: Literal["changed", "missing", "unverified"]
    detail: Message
    before: str | None = None
    after: str | None = None


def _change(detail: Message, subject: str, before: str, after: str | None) -> Change:
    state: Literal["changed", "missing"] = "changed" if after else "missing"
    return Change(code=detail.code, subject=subject, state=state, detail=detail, before=before, after=after)


def _unverified(role: str, path: object, error: OSError) -> Change:
    detail = Receipts.FILE_UNVERIFIED(path=path, cause=error.strerror)
    return Change(code=detail.code, subject=role, state="unverified", detail=detail)


class Inspector:
    """Compares receipts with the present. A file that several of them bind is hashed once."""

    def __init__(self) -> None:
        self._hashes: dict[Path, str | None] = {}

    def changes(self, receipt: Receipt) -> list[Change]:
        found = [change for role, file in receipt.files.items() for change in self._of_file(role, file)]
        for role, sha256 in receipt.snapshots.items():
            found += self._of_snapshot(role, sha256)
        if receipt.session:
            from gatescope.audit.drift import drifts  # brings in the store, which score receipts do without

            found += [_change(*drift) for drift in drifts(receipt.session)]
        for judge in receipt.judges:
            if (current := installed().identities(judge.kind).get(judge.name)) != judge:
                detail = Receipts.PLUGIN_CHANGED(kind=judge.kind, name=judge.name, package=judge.package)
                found.append(_change(detail, judge.name, judge.code, current.code if current else None))
        if (core := CORE_VERSIONS.get(receipt.kind)) != receipt.core_version:
            found.append(_change(Receipts.EXECUTOR_CHANGED(), "core", str(receipt.core_version), str(core)))
        return found

    def _of_file(self, role: str, file: BoundFile) -> Iterator[Change]:
        try:
            now = self._hash(Path(file.path))
        except OSError as error:
            yield _unverified(role, file.path, error)
            return
        if now != file.sha256:
            phrase = Receipts.POLICY_CHANGED if role == "policy" else Receipts.INPUT_CHANGED
            drift = Drift.EDITED() if now else Drift.GONE()
            yield _change(phrase(path=file.path, drift=drift), role, file.sha256, now)

    def _of_snapshot(self, role: str, sha256: str) -> Iterator[Change]:
        try:
            if (now := self._hash(snapshot_path(sha256))) != sha256:
                yield _change(Receipts.OUTPUT_CHANGED(role=role), role, sha256, now)
        except OSError as error:
            yield _unverified(role, snapshot_path(sha256), error)

    def _hash(self, path: Path) -> str | None:
        if path not in self._hashes:
            self._hashes[path] = _sha256(path) if path.is_file() else None
        return self._hashes[path]


def _sha256(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(4 * MIB):
            checkpoint()
            digest.update(block)
    return digest.hexdigest()
