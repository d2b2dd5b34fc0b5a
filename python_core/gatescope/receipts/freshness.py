"""Whether a receipt still describes the present. Content decides, never a modification time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from gatescope.base.evidence import file_sha256
from gatescope.base.messages import Message
from gatescope.base.phrases.receipts import Drift, Receipts
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.component import Identity, is_shipped
from gatescope.plugin_host.decision import GATE_ROLE
from gatescope.receipts.integrity import CORE_VERSIONS
from gatescope.receipts.receipt import Receipt
from gatescope.receipts.store import snapshot_path

if TYPE_CHECKING:
    from gatescope.sessions.audit.drift import DriftFinder


@dataclass(frozen=True)
class Difference:
    """One way in which the present differs from what a receipt binds."""

    code: str
    subject: str
    """A file's role, a plugin's name, or `core`."""
    state: Literal["changed", "missing", "unverified"]
    detail: Message
    before: str | None = None
    after: str | None = None


@dataclass(frozen=True)
class CurrentVerdict:
    """Where a receipt stands now."""

    verdict: Verdict
    reasons: list[Message]
    changes: list[Difference]

    @property
    def freshness(self) -> Literal["FRESH", "STALE", "UNKNOWN"]:
        """UNKNOWN if nothing is seen to have changed, but something could not be read."""
        states = {change.state for change in self.changes}
        return "FRESH" if not states else "UNKNOWN" if states == {"unverified"} else "STALE"

    @property
    def integrity(self) -> Literal["VALID", "INVALID"]:
        """INVALID if a snapshot was changed or removed."""
        return "INVALID" if any(change.code == "OUTPUT_CHANGED" for change in self.changes) else "VALID"


def drifted(role: str, path: str, drift: Message) -> Message:
    """Says that a bound file has changed, calling it by its role."""
    if role.partition(":")[0] == "baseline":  # programs know it by the code of any score file
        return replace(
            Receipts.BASELINE_FILE_CHANGED(path=path, drift=drift), code=Receipts.INPUT_CHANGED.name
        )
    if role in ("interpreter", "pandas", "pins"):
        return Receipts.ENVIRONMENT_CHANGED(what=role)
    phrase = Receipts.GATE_CHANGED if role.startswith(GATE_ROLE) else Receipts.INPUT_CHANGED
    return (Receipts.POLICY_CHANGED if role == "policy" else phrase)(path=path, drift=drift)


def _change(detail: Message, subject: str, before: str, after: str | None) -> Difference:
    state: Literal["changed", "missing"] = "changed" if after else "missing"
    return Difference(
        code=detail.code, subject=subject, state=state, detail=detail, before=before, after=after
    )


def _unverified(role: str, path: object, error: OSError) -> Difference:
    detail = Receipts.FILE_UNVERIFIED(path=path, cause=error.strerror)
    return Difference(code=detail.code, subject=role, state="unverified", detail=detail)


def _of_environment(environment: dict[str, str]) -> Iterator[Difference]:
    from gatescope.scores.script.installation import setup

    if differing := setup().items() ^ environment.items():
        detail = Receipts.ENVIRONMENT_CHANGED(what=", ".join(sorted({name for name, _ in differing})))
        yield Difference(code=detail.code, subject="environment", state="changed", detail=detail)


def _of_judge(judge: Identity) -> Iterator[Difference]:
    if is_shipped(judge):
        return
    from gatescope.plugin_host.registry import installed

    if (current := installed().identities(judge.kind).get(judge.name)) != judge:
        detail = Receipts.PLUGIN_CHANGED(kind=judge.kind, name=judge.name, package=judge.package)
        yield _change(detail, judge.name, judge.code, current.code if current else None)


class FreshnessChecker:
    """Compares receipts with the present. A file or session that several of them bind is examined once."""

    def __init__(self) -> None:
        self._hashes: dict[Path, str | None] = {}

    def current_verdict(self, receipt: Receipt, unmet: Sequence[Difference] = ()) -> CurrentVerdict:
        """The receipt's own verdict, or REVIEW if anything changed or an expectation is `unmet`."""
        if changes := [*unmet, *self.changes(receipt)]:
            return CurrentVerdict(Verdict.REVIEW, [change.detail for change in changes], changes)
        return CurrentVerdict(receipt.judgement.verdict, receipt.judgement.reasons, [])

    def changes(self, receipt: Receipt) -> list[Difference]:
        """Compare every file, snapshot, session, plugin and version that the receipt binds."""
        found: list[Difference] = []
        for role, file in receipt.files.items():
            if not file.is_in_memory:
                found += self._of_file(role, file.path, file.sha256)
        for role, sha256 in receipt.snapshots.items():
            found += self._of_snapshot(role, sha256)
        if receipt.session:
            found += [_change(*drift) for drift in self._sessions.drifts(receipt.session)]
        if receipt.range:
            from gatescope.sessions.audit.commits.drift import range_drifts  # score receipts do without it

            found += [_change(*drift) for drift in range_drifts(receipt.range)]
        if receipt.kind == "replay":
            found += _of_environment(receipt.environment)
        for judge in receipt.judges:
            found += _of_judge(judge)
        if (core := CORE_VERSIONS.get(receipt.kind)) != receipt.core_version:
            found.append(_change(Receipts.EXECUTOR_CHANGED(), "core", str(receipt.core_version), str(core)))
        return found

    @cached_property
    def _sessions(self) -> "DriftFinder":
        # This brings in the store, which score receipts do without.
        from gatescope.sessions.audit.drift import DriftFinder

        return DriftFinder()

    def _of_file(self, role: str, path: str, sha256: str) -> Iterator[Difference]:
        try:
            now = self._hash(Path(path))
        except OSError as error:
            yield _unverified(role, path, error)
            return
        if now != sha256:
            yield _change(drifted(role, path, Drift.EDITED() if now else Drift.GONE()), role, sha256, now)

    def _of_snapshot(self, role: str, sha256: str) -> Iterator[Difference]:
        try:
            if (now := self._hash(snapshot_path(sha256))) != sha256:
                yield _change(Receipts.OUTPUT_CHANGED(role=role), role, sha256, now)
        except OSError as error:
            yield _unverified(role, snapshot_path(sha256), error)

    def _hash(self, path: Path) -> str | None:
        if path not in self._hashes:
            self._hashes[path] = file_sha256(path) if path.is_file() else None
        return self._hashes[path]
