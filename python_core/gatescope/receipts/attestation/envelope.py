"""DSSE, the Dead Simple Signing Envelope, version 1."""

import base64
import json
from contextlib import suppress

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from gatescope.base.evidence import Evidence
from gatescope.base.messages import Problem
from gatescope.base.phrases.receipts import Attesting
from gatescope.receipts.attestation.keys import key_id

_PAYLOAD_TYPE = "application/vnd.in-toto+json"
_MOST_SIGNATURES = 16


def _signed_bytes(payload: bytes) -> bytes:
    return b"DSSEv1 %d %b %d %b" % (len(_PAYLOAD_TYPE), _PAYLOAD_TYPE.encode(), len(payload), payload)


def sign(payload: bytes, key: Ed25519PrivateKey) -> bytes:
    """Wrap an in-toto statement in an envelope that this key signs."""
    signature = {
        "keyid": key_id(key.public_key()),
        "sig": base64.b64encode(key.sign(_signed_bytes(payload))).decode(),
    }
    envelope = {
        "payloadType": _PAYLOAD_TYPE,
        "payload": base64.b64encode(payload).decode(),
        "signatures": [signature],
    }
    return json.dumps(envelope).encode() + b"\n"


def signed_payload(file: Evidence, key: Ed25519PublicKey) -> bytes:
    """The payload, if this key signed it."""
    envelope = file.document()
    try:
        if envelope["payloadType"] != _PAYLOAD_TYPE:
            raise ValueError
        payload = base64.urlsafe_b64decode(envelope["payload"])  # takes both alphabets, as DSSE demands
        signatures = [
            base64.urlsafe_b64decode(entry["sig"]) for entry in envelope["signatures"][:_MOST_SIGNATURES]
        ]
    except (KeyError, TypeError, ValueError):
        raise Problem(Attesting.NOT_AN_ATTESTATION(path=file.path)) from None
    for signature in signatures:
        with suppress(InvalidSignature):
            key.verify(signature, _signed_bytes(payload))
            return payload
    raise Problem(Attesting.SIGNATURE_INVALID(path=file.path))
