"""What the path of a transcript says."""

import re
from pathlib import Path

from gatescope.api import Thread

SESSION_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_OWNER = re.compile(rf"/({SESSION_ID.pattern})/subagents/")


def thread_at(path: Path) -> Thread | None:
    """The session or subagent that a transcript belongs to, if its path says so."""
    stem = path.name.partition(".")[0]
    if owner := _OWNER.search(path.as_posix()):
        return Thread(id=f"{owner[1]}/{stem.removeprefix('agent-')}", parent=owner[1])
    return Thread(id=stem) if SESSION_ID.fullmatch(stem) else None
