"""Folders that lie in no repository, and yet hold every project's data."""

import os
from pathlib import Path

from gatescope.base.confinement import Project
from gatescope.base.folders import config_dir, state_dir
from gatescope.receipts import store
from gatescope.sessions.logs.discovery import default_folders

_RUN_ID_LENGTH = 36


def is_shared(file: Path, project: Project, host_logs: Path | None) -> bool:
    """Whether the file is among agents' logs or Gatescope's own, other than the project's runs and exports."""
    path, state = _real(file), _real(state_dir())
    folders = [state, config_dir() / "workspaces", *default_folders(), *filter(None, [host_logs])]
    around = (folder for folder in map(_real, folders) if path.is_relative_to(folder))
    if all(_real(project.folder).is_relative_to(folder) for folder in around):
        return False
    run = {state / "exports": path.name, state / "runs" / path.parent.name: path.parent.name}.get(path.parent)
    return not (run and store.run_ids(run[:_RUN_ID_LENGTH]))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
