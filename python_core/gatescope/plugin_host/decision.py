"""A judgement with the evidence and the plugins that decided it."""

from dataclasses import dataclass, field

from gatescope.base.evidence import Evidence
from gatescope.base.judgement import Judgement
from gatescope.base.validation import Model
from gatescope.plugin_host.component import Identity

GATE_ROLE = "gate:"
"""Starts the role of each file of the user's own gate script."""


def role_of(role: str, input: str | None) -> str:
    """Under a policy with named inputs, the roles are `input:NAME`, `baseline:NAME` and `scores:NAME`."""
    return f"{role}:{input}" if input else role


def is_evidence(role: str) -> bool:
    """Whether the file in this role was judged, unlike a program that took part."""
    return role.partition(":")[0] in ("input", "policy", "baseline")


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
    acceptances: str = ""
    """A digest of the session's acceptances."""


class BoundRange(Model):
    """Which commits an audit judged, and under which workspace model."""

    folder: str
    text: str
    """As it was given, such as `main..HEAD`."""
    base: str | None
    tip: str
    allow_unrecorded: bool
    model: str
    model_origin: str
    model_path: str
    acceptances: dict[str, str]
    """A digest of the acceptances of each session behind the commits."""


class BoundFile(Model):
    """A file as it was when it was judged. A receipt goes stale when the hash differs."""

    path: str
    size: int
    sha256: str

    @classmethod
    def of(cls, file: Evidence) -> "BoundFile":
        return cls(path=str(file.path), size=file.size, sha256=file.sha256)

    @property
    def is_in_memory(self) -> bool:
        """Data that was given from Python has a name such as `<scores>`. Its snapshot is its only copy."""
        return self.path.startswith("<")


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
    range: BoundRange | None = None
    settings: dict[str, float] = field(default_factory=dict)
    programs: dict[str, BoundFile] = field(default_factory=dict)
    """The files of a program that took part, by role. They are bound, but no copy is kept."""
    environment: dict[str, str] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)
