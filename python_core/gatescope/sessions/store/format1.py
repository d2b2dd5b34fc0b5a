"""Mends what format 1 stored wrongly. It matters where the log is gone, and cannot be read again."""

import re

import msgspec

from gatescope.sessions.events.codec import pack, unpack, zstd
from gatescope.sessions.events.types import Logged, Outcome, Result, ToolCall

_MAY_WRITE = re.compile(r"Monitor|Workflow|apply_patch|terminal_send|subagent_\w+")
_EXIT_CODE = re.compile(r"\[Command finished with exit code ([1-9]\d{0,2})\]\Z")


def mended(chunk: bytes) -> bytes:
    """A damaged chunk stays as it is, so that only its own session is lost."""
    try:
        events = unpack(chunk)
    except (zstd.ZstdError, msgspec.DecodeError):
        return chunk
    return pack(events) if sum(map(_mend, events)) else chunk


def _mend(event: Logged) -> bool:
    if type(event) is ToolCall and _MAY_WRITE.fullmatch(event.tool):
        event.unfamiliar = True
    elif type(event) is Result and event.exit_code == 0 and (code := _EXIT_CODE.search(event.output[-50:])):
        event.outcome, event.exit_code = Outcome.FAILED, int(code[1])
    elif type(event) is Result and event.outcome is Outcome.REFUSED and "output rejected" in event.output:
        event.outcome = Outcome.UNKNOWN  # the command ran, and a hook withheld what it printed
    else:
        return False
    return True
