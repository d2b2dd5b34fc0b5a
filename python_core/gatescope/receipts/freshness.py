"""Whether a receipt still describes the present. Content decides, never a modification time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gatescope.catalog.receipts import Drift, Receipts
from gatescope.evidence import file_sha256
from gatescope.messages import Message
from gatescope.models import Model
from gatescope.receipts.receipt import CORE_VERSIONS, GATE_ROLE, BoundFile, Receipt
from gatescope.receipts.store import snapshot_path
from gatescope.registry import installed
from gatescope.scores.script.installation import setup
from gatescope.verdict import Verdict


class Change(Model):
    code: str
    subject: str
    """A file's role, a plugin's name, or `core`."""
    state: Literal["changed", "missing", "unverified"]
    detail: Message
    before: str | None = None
    after: str | None = None


@dataclass(frozen=True)
class Standing:
    """Where a receipt stands now."""

    verdict: Verdict
    reasons: list[Message]
    changes: list[Change]

    @property
    def freshness(self) -> Literal["FRESH", "STALE", "UNKNOWN"]:
        states = {change.state for change in self.changes}
        return "FRESH" if not states else "UNKNOWN" if states == {"unverified"} else "STALE"

    @property
    def integrity(self) -> Literal["VALID", "INVALID"]:
        return "INVALID" if any(change.code == "OUTPUT_CHANGED" for change in self.changes) else "VALID"


def _drifted(role: str, path: str, drift: Message) -> Message:
    if role in ("interpreter", "pandas", "pins"):
        return Receipts.ENVIRONMENT_CHANGED(what=role)
    phrase = Receipts.GATE_CHANGED if role.startswith(GATE_ROLE) else Receipts.INPUT_CHANGED
    return (Receipts.POLICY_CHANGED if role == "policy" else phrase)(path=path, drift=drift)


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

    def standing(self, receipt: Receipt, unmet: Sequence[Change] = ()) -> Standing:
        if changes := [*unmet, *self.changes(receipt)]:
            return Standing(Verdict.REVIEW, [change.detail for change in changes], changes)
        return Standing(receipt.judgement.verdict, receipt.judgement.reasons, [])

    def changes(self, receipt: Receipt) -> list[Change]:
        found = [change for role, file in receipt.files.items() for change in self._of_file(role, file)]
        for role, sha256 in receipt.snapshots.items():
            found += self._of_snapshot(role, sha256)
        if receipt.session:
            from gatescope.audit.drift import drifts  # brings in the store, which score receipts do without

            found += [_change(*drift) for drift in drifts(receipt.session)]
        if receipt.kind == "replay" and (differing := setup().items() ^ receipt.environment.items()):
            detail = Receipts.ENVIRONMENT_CHANGED(what=", ".join(sorted({name for name, _ in differing})))
            found.append(Change(code=detail.code, subject="environment", state="changed", detail=detail))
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
            drift = Drift.EDITED() if now else Drift.GONE()
            yield _change(_drifted(role, file.path, drift), role, file.sha256, now)

    def _of_snapshot(self, role: str, sha256: str) -> Iterator[Change]:
        try:
            if (now := self._hash(snapshot_path(sha256))) != sha256:
                yield _change(Receipts.OUTPUT_CHANGED(role=role), role, sha256, now)
        except OSError as error:
            yield _unverified(role, snapshot_path(sha256), error)

    def _hash(self, path: Path) -> str | None:
        if path not in self._hashes:
            self._hashes[path] = file_sha256(path) if path.is_file() else None
        return self._hashes[path]
