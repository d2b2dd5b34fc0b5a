"""A receipt for scores, read without pydantic. Its members are `Receipt`'s, and the metrics stay plain JSON."""

from typing import Any

import msgspec
from msgspec import Struct

from gatescope.base.messages import Message
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.component import Identity
from gatescope.receipts.integrity import payload_of
from gatescope.receipts.paths import receipt_path


class _File(Struct, forbid_unknown_fields=True):
    path: str
    size: int
    sha256: str


class _Judgement(Struct, forbid_unknown_fields=True):
    verdict: Verdict
    reasons: list[Message]
    metrics: list[dict[str, Any]]
    findings: tuple[()]
    notes: list[Message]
    trace: dict[str, Any] | None


class Outline(Struct, forbid_unknown_fields=True):
    run_id: str
    created_at: str
    kind: str
    session_id: str | None
    judgement: _Judgement
    files: dict[str, _File]
    snapshots: dict[str, str]
    judges: list[Identity]
    session: None
    settings: dict[str, float]
    environment: dict[str, str]
    versions: dict[str, str]
    core_version: int
    gatescope_version: str

    @classmethod
    def load(cls, run_id: str) -> "Outline":
        """Raises ValueError for an audit's receipt, and for any other that does not fit exactly."""
        return msgspec.convert(payload_of(receipt_path(run_id).read_bytes(), run_id), cls)
