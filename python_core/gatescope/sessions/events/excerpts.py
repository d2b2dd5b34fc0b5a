"""How much of each kind of text is kept. Enough to replay and to judge; never whole files."""

import hashlib
from enum import IntEnum


class Keep(IntEnum):
    """Characters."""

    COMMAND = 32_000
    SPEECH = 8_000
    EDIT = 6_000
    OUTPUT = 4_000
    NOTE = 600


GAP = "\n[…]\n"


def excerpt(text: str, limit: int) -> str:
    """The beginning and the end, since test runners and agents both put their conclusions last."""
    if len(text) <= limit:
        return text
    return text[: limit // 2] + GAP + text[-limit // 2 :]


def digest(text: str) -> str:
    """A short stand-in for a text, for telling whether it comes again."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
