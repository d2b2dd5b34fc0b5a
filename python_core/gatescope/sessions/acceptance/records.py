"""Acceptances on disk. They are files, so that the guard needs no database and they outlast one."""

from contextlib import suppress
from pathlib import Path

from gatescope.base.folders import state_dir, writable_state, write_atomically
from gatescope.base.judgement import Acceptance
from gatescope.base.validation import Model
from gatescope.sessions.events.excerpts import digest

SCHEMA_VERSION = "GatescopeAcceptanceV1"
_FOLDER = "acceptances"


class _Record(Model):
    schema_version: str
    acceptance: Acceptance


def acceptances_of(session_id: str) -> list[Acceptance]:
    """A file that cannot be read accepts nothing, so its finding blocks again."""
    found = []
    for path in sorted((state_dir() / _FOLDER).glob(f"{digest(session_id)}-*.json")):
        with suppress(OSError, ValueError):
            record = _Record.model_validate_json(path.read_bytes())
            if (record.schema_version, record.acceptance.session) == (SCHEMA_VERSION, session_id):
                found.append(record.acceptance)
    return found


def digest_of(session_id: str) -> str:
    """Changes whenever one of the session's acceptances is made or undone. Empty if there is none."""
    made = acceptances_of(session_id)
    return digest("".join(each.model_dump_json() for each in made)) if made else ""


def last_changed() -> int:
    """When any acceptance was last made or undone, for those who cache what they show."""
    folder = state_dir() / _FOLDER
    return folder.stat().st_mtime_ns if folder.is_dir() else 0


def save(acceptance: Acceptance) -> None:
    """It replaces an earlier one for the same rule and turn."""
    writable_state(_FOLDER)
    record = _Record(schema_version=SCHEMA_VERSION, acceptance=acceptance)
    write_atomically(_path(acceptance), record.model_dump_json(indent=1).encode() + b"\n")


def remove(acceptance: Acceptance) -> None:
    _path(acceptance).unlink(missing_ok=True)


def _path(acceptance: Acceptance) -> Path:
    finding = digest(f"{acceptance.rule} {acceptance.turn}")
    return state_dir() / _FOLDER / f"{digest(acceptance.session)}-{finding}.json"
