"""How much of each kind of text is kept, and the marks that stand where some was cut."""

import hashlib
import re
from enum import IntEnum
from typing import Literal

from gatescope.base.redaction.cutting import beginning


class Keep(IntEnum):
    """Characters. Enough to replay and to judge."""

    COMMAND = 32_000
    SPEECH = 8_000
    EDIT = 32_000
    OUTPUT = 4_000
    NOTE = 600


Cut = Literal["", "sifted", "blind"]

GAP = "\n[…]\n"
"""Stands for text that nobody looked at."""
LINES_LEFT_OUT = re.compile(r"^\[… (\d{1,9}) lines\]$", re.MULTILINE)
"""Stands for whole lines that were read, and decide nothing."""

_CUT_BY_HOST = re.compile(r"(?:lines|tokens|characters|chars|bytes|[Oo]utput) (?:truncated|omitted)")


def excerpt(text: str, limit: int) -> str:
    """The beginning and the end. Not for a command or its output, which the core shortens itself."""
    if len(text) <= limit:
        return text
    return beginning(text, limit // 2) + GAP + text[-limit // 2 :]


def is_cut(text: str) -> bool:
    """Whether a part of the text was left out when it was kept."""
    return GAP in text or bool(LINES_LEFT_OUT.search(text))


def left_out(lines: int) -> str:
    """The mark that stands in an output for lines that were dropped."""
    return f"[… {lines} lines]"


def cut_by_host(output: str) -> bool:
    """Whether the agent itself was shown only a part."""
    marked = ("truncated" in output or "omitted" in output) and _CUT_BY_HOST.search(output)
    return bool(marked) or "<persisted-output>" in output


def how_cut(output: str) -> Cut:
    """`blind` if text was cut unread, `sifted` if only lines that decide nothing were, else empty."""
    if GAP in output or cut_by_host(output):
        return "blind"
    return "sifted" if "[… " in output and LINES_LEFT_OUT.search(output) else ""


def digest(text: str) -> str:
    """A short stand-in for a text, for telling whether it comes again."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
