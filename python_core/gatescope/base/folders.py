"""Gatescope's own folders, and the one way files are written into them."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from gatescope.base.messages import Problem
from gatescope.base.phrases.system import System


def state_dir() -> Path:
    """Where the store and the receipts are kept. It may not exist yet: see `writable_state`."""
    return _override("GATESCOPE_STATE_DIR") or platformdirs.user_state_path("gatescope", appauthor=False)


def config_dir() -> Path:
    """Where the user's workspace models and signing key are kept."""
    return _override("GATESCOPE_CONFIG_DIR") or platformdirs.user_config_path("gatescope", appauthor=False)


def _override(variable: str) -> Path | None:
    value = os.environ.get(variable)
    if value is not None and not Path(value).is_absolute():
        raise Problem(System.FOLDER_NOT_ABSOLUTE(variable=variable))
    return None if value is None else Path(value)


def writable_state(*parts: str) -> Path:
    """A folder inside the state folder, created private to the user."""
    folder = state_dir()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for part in parts:
        folder /= part
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def write_atomically(path: Path, data: bytes) -> None:
    """Readers see the whole file or none of it, even after a crash or on a full disk."""
    with _draft_beside(path, data) as draft:
        draft.replace(path)


def write_once(path: Path, data: bytes) -> bool:
    """Like `write_atomically`, but of several writers the first wins. False for the others."""
    with _draft_beside(path, data) as draft:
        try:
            path.hardlink_to(draft)
        except FileExistsError:
            return False
    return True


@contextmanager
def _draft_beside(path: Path, data: bytes) -> Iterator[Path]:
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        draft.unlink(missing_ok=True)
