"""The user's signing key, and other people's public keys. Both are PEM, as OpenSSL writes them."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from gatescope.base.evidence import MIB, Evidence
from gatescope.base.folders import config_dir, write_once
from gatescope.base.messages import Problem
from gatescope.base.phrases.receipts import Attesting

_VARIABLE = "GATESCOPE_SIGNING_KEY"


def signing_key_path() -> Path:
    """The file that `GATESCOPE_SIGNING_KEY` names, or else the one in the config folder."""
    return Path(os.environ.get(_VARIABLE) or config_dir() / "signing-key.pem")


def signing_key() -> Ed25519PrivateKey:
    """The default key is made on first use. One that the environment names must exist."""
    path = signing_key_path()
    if _VARIABLE in os.environ:
        if not path.is_absolute() or not os.environ[_VARIABLE] or "PRIVATE KEY" in str(path):
            raise Problem(Attesting.KEY_VARIABLE_INVALID())
    elif not path.exists():
        _create(path)
    data = Evidence.read(path, MIB).data
    with suppress(ValueError, TypeError, UnsupportedAlgorithm):
        if isinstance(key := serialization.load_pem_private_key(data, password=None), Ed25519PrivateKey):
            return key
    raise Problem(Attesting.PRIVATE_KEY_INVALID(path=path))


def _create(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    key = Ed25519PrivateKey.generate()
    write_once(path, key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))


def public_key(path: Path) -> Ed25519PublicKey:
    """Read a signer's key. Raises a Problem unless it is Ed25519."""
    data = Evidence.read(path, MIB).data
    with suppress(ValueError, UnsupportedAlgorithm):
        if isinstance(key := serialization.load_pem_public_key(data), Ed25519PublicKey):
            return key
    raise Problem(Attesting.PUBLIC_KEY_INVALID(path=path))


def as_pem(key: Ed25519PublicKey) -> str:
    return key.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()


def key_id(key: Ed25519PublicKey) -> str:
    """The SHA-256 of the raw key, by which a signature names it."""
    return hashlib.sha256(key.public_bytes_raw()).hexdigest()
