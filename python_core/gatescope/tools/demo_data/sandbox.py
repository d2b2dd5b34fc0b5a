"""The demo's own home, store and settings, apart from the user's."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gatescope.base.folders import writable_state
from gatescope.base.messages import Problem
from gatescope.base.phrases.viewing import Demo

_MARK = ".gatescope-demo-v1"
_PARTS = ("home", "state", "config")
_USERS_OWN = ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "DSH_HOME", "HSCOPE_HOME", "GATESCOPE_WORKSPACE_MODEL")


def fresh_folder() -> Path:
    """Only what an earlier demo wrote is removed."""
    folder = writable_state("demo").resolve()
    if any(folder.iterdir()) and not (folder / _MARK).exists():
        raise Problem(Demo.FOLDER_TAKEN(path=folder))
    (folder / _MARK).touch()
    for part in _PARTS:
        if (folder / part).exists():
            shutil.rmtree(folder / part)
        (folder / part).mkdir(mode=0o700)
    return folder


def folder_variables(folder: Path) -> dict[str, str]:
    """The environment that points Gatescope at the demo's folders."""
    return {"GATESCOPE_STATE_DIR": str(folder / "state"), "GATESCOPE_CONFIG_DIR": str(folder / "config")}


@contextmanager
def inside(folder: Path) -> Iterator[Path]:
    """Point the whole process at the demo, and give its project's folder."""
    before, home = dict(os.environ), folder / "home"
    for name in _USERS_OWN:
        os.environ.pop(name, None)
    os.environ.update(folder_variables(folder), HOME=str(home), USERPROFILE=str(home))
    try:
        yield home / "shop"
    finally:
        os.environ.clear()
        os.environ.update(before)
