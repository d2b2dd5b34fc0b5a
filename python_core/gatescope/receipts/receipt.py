"""The receipt format."""

from typing import Literal

from pydantic import ValidationError

from gatescope.base.judgement import Judgement
from gatescope.base.messages import Problem
from gatescope.base.phrases.receipts import Receipts
from gatescope.base.validation import Model
from gatescope.plugin_host.component import Identity
from gatescope.plugin_host.decision import BoundFile, BoundRange, BoundSession
from gatescope.receipts.integrity import payload_of, with_checksum


class Receipt(Model):
    """A verdict with all that decided it, so that anyone can tell later whether it still holds."""

    run_id: str
    created_at: str
    kind: str
    session_id: str | None
    """The host session that asked for the check."""
    project: str | None = None
    """The checkout in which the check was asked for, or else the folder."""
    commit: str | None = None
    """That checkout's HEAD."""
    label: str | None = None
    """The user's own name for the run."""
    judgement: Judgement
    files: dict[str, BoundFile]
    snapshots: dict[str, str]
    """The SHA-256 of each kept copy, by role."""
    judges: list[Identity]
    session: BoundSession | None = None
    """The session that was audited."""
    range: BoundRange | None = None
    """The commits that were audited."""
    settings: dict[str, float] = {}
    """Thresholds that were given as arguments."""
    environment: dict[str, str] = {}
    """Where and with what the user's own gate script ran."""
    versions: dict[str, str] = {}
    """Of that script's Python and pandas."""
    core_version: int
    gatescope_version: str
    """For the reader's information only: a new release does not by itself make a receipt stale."""

    @property
    def subject(self) -> str:
        """What was judged: a session, a range of commits, a file, or a policy that names its inputs."""
        if self.session:
            return self.session.id
        if self.range:
            return self.range.text
        file = self.files.get("input") or self.files.get("policy")
        return file.path if file else self.kind

    @property
    def is_audit(self) -> bool:
        """Whether it judged a session or commits, and not a score file."""
        return bool(self.session or self.range)

    @property
    def audited_sessions(self) -> set[str]:
        """The id of the audited session, or the ids of those behind the audited commits."""
        behind_commits = {session for commit in self.judgement.commits for session in commit.sessions}
        return {self.session.id} if self.session else behind_commits

    def digest_of(self, role: Literal["input", "baseline"]) -> str | None:
        """Tells the file in this role, or the named files together, from any others."""
        parts = {name: file.sha256 for name, file in self.files.items() if name.partition(":")[0] == role}
        return " ".join(parts[name] for name in sorted(parts)) or None

    def to_bytes(self) -> bytes:
        """The content of its `receipt.json`."""
        return with_checksum(self.model_dump(mode="json"))

    @classmethod
    def from_bytes(cls, data: bytes, run_id: str) -> "Receipt":
        """Raises a Problem unless the data is an intact receipt of this run."""
        try:
            return cls.model_validate(payload_of(data, run_id))
        except ValidationError:
            raise Problem(Receipts.RECEIPT_INVALID(run=run_id)) from None
