"""The receipt format."""

from dataclasses import dataclass, field

from pydantic import ValidationError

from gatescope.catalog.receipts import Receipts
from gatescope.component import Identity
from gatescope.evidence import Evidence
from gatescope.judgement import Judgement
from gatescope.messages import Problem
from gatescope.models import Model
from gatescope.receipts.seal import CORE_VERSIONS as CORE_VERSIONS
from gatescope.receipts.seal import GATE_ROLE as GATE_ROLE
from gatescope.receipts.seal import SCHEMA_VERSION as SCHEMA_VERSION
from gatescope.receipts.seal import payload_of, sealed

EVIDENCE_ROLES = ("input", "policy", "baseline")


class BoundSession(Model):
    """How far into a session an audit saw, and under which workspace model."""

    source: str
    id: str
    turn: int
    seq: int
    work: str
    """A digest of the code changes and checks up to there."""
    lapses: int
    """How many findings up to there were no PASS."""
    model: str
    """The digest of the workspace model."""
    model_origin: str
    model_path: str


class BoundFile(Model):
    path: str
    size: int
    sha256: str

    @classmethod
    def of(cls, file: Evidence) -> "BoundFile":
        return cls(path=str(file.path), size=file.size, sha256=file.sha256)


@dataclass(frozen=True)
class Decision:
    """A judgement with all that decided it, not yet written down."""

    kind: str
    judgement: Judgement
    files: dict[str, Evidence]
    """The files that were read, by role."""
    extracts: dict[str, bytes]
    """What was drawn from them and is worth keeping, by role."""
    judges: list[Identity]
    session: BoundSession | None = None
    settings: dict[str, float] = field(default_factory=dict)
    programs: dict[str, BoundFile] = field(default_factory=dict)
    """The files of a program that took part, by role. They are bound, but no copy is kept."""
    environment: dict[str, str] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)


class Receipt(Model):
    run_id: str
    created_at: str
    kind: str
    session_id: str | None
    """The host session that asked for the check."""
    judgement: Judgement
    files: dict[str, BoundFile]
    snapshots: dict[str, str]
    """The SHA-256 of each kept copy, by role."""
    judges: list[Identity]
    session: BoundSession | None = None
    """The session that was audited."""
    settings: dict[str, float] = {}
    """Thresholds that were given as arguments."""
    environment: dict[str, str] = {}
    """Where and with what the user's own gate script ran."""
    versions: dict[str, str] = {}
    """Of that script's Python and pandas."""
    core_version: int
    gatescope_version: str
    """For the reader's information only: a new release does not by itself make a receipt stale."""

    def seal(self) -> bytes:
        return sealed(self.model_dump(mode="json"))

    @classmethod
    def unseal(cls, data: bytes, run_id: str) -> "Receipt":
        try:
            return cls.model_validate(payload_of(data, run_id))
        except ValidationError:
            raise Problem(Receipts.RECEIPT_INVALID(run=run_id)) from None
