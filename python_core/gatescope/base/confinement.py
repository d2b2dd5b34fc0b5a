"""Keeps a model to its own project.

A tool call sets the project, and the three ways to data look it up: the session store, the receipt store and a
path in an argument. So a tool is confined without doing anything itself.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gatescope.base.checkout import Checkout


@dataclass(frozen=True)
class Project:
    """The repository in which a chat was opened, with its work trees; or the folder, if it is in none."""

    folder: Path
    session_id: str | None = None
    """The chat itself, which belongs to it wherever it has moved since."""

    def holds(self, place: str | Path) -> bool:
        """Whether a session in this folder, or a check of this file, is the project's own."""
        if not Path(place).is_absolute():
            return False
        path = _real(place)
        if self._checkout:
            return self._checkout.has_work_tree_at(path)
        if _real(Path.home()).is_relative_to(self._root):  # or a chat opened there would see everything
            return path == self._root
        return path.is_relative_to(self._root) and not Checkout.around(path)

    def may_read(self, file: str | Path) -> bool:
        """A file may lie below the folder or in no repository, as a temporary one does, but not in another."""
        path = _real(file)
        return path.is_relative_to(self._root) or self.holds(path) or not Checkout.around(path)

    @cached_property
    def _checkout(self) -> Checkout | None:
        return Checkout.around(_real(self.folder))

    @cached_property
    def _root(self) -> Path:
        return self._checkout.root if self._checkout else _real(self.folder)


def _real(path: str | Path) -> Path:
    return Path(os.path.realpath(str(path).replace("\0", "")))


_project: ContextVar[Project | None] = ContextVar("project", default=None)


def confining_project() -> Project | None:
    """The only project that the present call may see. None if it may see all."""
    return _project.get()


@contextmanager
def confined_to(project: Project | None) -> Iterator[None]:
    """Within this block, only this project's sessions, receipts and files can be seen."""
    token = _project.set(project)
    try:
        yield
    finally:
        _project.reset(token)
