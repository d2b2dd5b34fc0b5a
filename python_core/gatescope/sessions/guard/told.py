"""What a session was told already. Files remember it, since the guard's processes come and go."""

from pathlib import Path

from gatescope.base.folders import writable_state
from gatescope.sessions.events.excerpts import digest


def is_first(session_id: str, occasion: str) -> bool:
    """Whether this is the session's first such occasion. Asking uses it up."""
    marker = _marker(session_id, occasion)
    try:
        marker.touch(exist_ok=False)  # hooks run side by side
    except FileExistsError:
        return False
    return True


def was_told(session_id: str, occasion: str) -> bool:
    return _marker(session_id, occasion).exists()


def _marker(session_id: str, occasion: str) -> Path:
    return writable_state("hooks", "told") / digest(f"{session_id} {occasion}")
