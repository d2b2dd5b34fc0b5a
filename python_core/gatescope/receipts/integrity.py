"""The versions of the receipt format, and the envelope that shows whether a receipt is intact."""

import hashlib
import json
from typing import Any

from gatescope.base.messages import Problem
from gatescope.base.phrases.receipts import Receipts
from gatescope.base.redaction import masked
from gatescope.sessions import ANALYSIS_VERSION

SCHEMA_VERSION = "GatescopeReceiptV2"
_READABLE = ("GatescopeReceiptV1", SCHEMA_VERSION)
"""Version 2 only added fields."""

CORE_VERSIONS = {"scores": 3, "replay": 1, "session": ANALYSIS_VERSION, "commits": ANALYSIS_VERSION}
"""Raise a kind's number when a change to the core could alter its verdicts. Its receipts then go stale."""


def with_checksum(payload: dict[str, Any]) -> bytes:
    """A receipt's file: the payload in an envelope, with its version and its SHA-256."""
    envelope = {"schema_version": SCHEMA_VERSION, "payload": payload, "integrity_sha256": _digest(payload)}
    # A file name that is not UTF-8 holds lone surrogates, and their backslash form is JSON's own escape.
    return json.dumps(envelope, indent=1, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"


def masked_copy(data: bytes) -> bytes:
    """An intact receipt as it is stored, or masked under a new checksum if it holds a secret."""
    payload = json.loads(data)["payload"]
    return data if (safe := masked(payload)) is payload else with_checksum(safe)


def payload_of(data: bytes, run_id: str) -> Any:
    """The payload of a receipt's file. Raises a Problem if it is damaged, another run's, or too new."""
    try:
        envelope = json.loads(data)
        version, payload = envelope["schema_version"], envelope["payload"]
        intact = envelope["integrity_sha256"] == _digest(payload) and payload["run_id"] == run_id
        if intact and version in _READABLE:
            return payload
        newer = intact and version.startswith("GatescopeReceiptV")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        newer = False
    raise Problem((Receipts.RECEIPT_TOO_NEW if newer else Receipts.RECEIPT_INVALID)(run=run_id))


def _digest(payload: Any) -> str:
    return hashlib.sha256(json.dumps(payload, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
