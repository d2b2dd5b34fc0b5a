"""The files of a repo, by name."""

import os
from collections import deque
from functools import cached_property
from pathlib import Path

from gatescope.base.cancellation import checkpoint
from gatescope.base.evidence import MIB, Evidence
from gatescope.base.messages import Problem, printable
from gatescope.base.phrases.authoring import InstructionFiles
from gatescope.base.phrases.files import Files
from gatescope.sessions.events.paths import resolve

MOST_FOLDERS = 5_000
MAX_DOCUMENT_BYTES = MIB
_NOT_THE_PROJECTS = {
    "node_modules",
    "__pycache__",
    "venv",
    "vendor",
    "third_party",
    "dist",
    "build",
    "target",
}


class Repo:
    """A project's folder, which need not be a git checkout."""

    def __init__(self, root: Path) -> None:
        self.root = Path(os.path.abspath(root))  # noqa: PTH100  links stay as named, as they do in logs
        if not self.root.is_dir():
            raise Problem(
                (InstructionFiles.NOT_A_FOLDER if self.root.exists() else Files.FILE_NOT_FOUND)(
                    path=self.root
                )
            )
        self.cut_short = False
        """True once `files` has stopped at MOST_FOLDERS."""

    @classmethod
    def around(cls, folder: Path) -> "Repo":
        """The checkout that holds the folder, or else the folder itself."""
        here = cls(folder)
        tops = (top for top in (here.root, *here.root.parents) if (top / ".git").exists())
        top = next(tops, here.root)
        return here if top == Path.home() else cls(top)

    @property
    def folder(self) -> str:
        """The root as sessions spell their folders."""
        return resolve(str(self.root))

    @property
    def is_too_wide(self) -> bool:
        """A model for the home folder, or above, would claim every session."""
        return Path.home().is_relative_to(self.root)

    @cached_property
    def files(self) -> list[str]:
        """Paths from the root, the shallowest first. Hidden folders, dependencies and other checkouts are left out."""
        found: list[str] = []
        ahead = deque([""])
        for _ in range(1 if self.is_too_wide else MOST_FOLDERS):
            if not ahead:
                return found
            checkpoint()
            folder = ahead.popleft()
            _, folders, names = next(os.walk(self.root / folder), ("", [], []))
            if not (folder and ".git" in (*folders, *names)):
                found += [folder + name for name in sorted(names)]
                ahead += [f"{folder}{name}/" for name in sorted(folders) if self._is_own(folder, name)]
        self.cut_short = bool(ahead) and not self.is_too_wide
        return found

    def _is_own(self, folder: str, name: str) -> bool:
        foreign = name.startswith(".") or name in _NOT_THE_PROJECTS
        return not foreign and not (self.root / folder / name).is_symlink()

    def holds(self, path: Path) -> bool:
        """Whether a path still lies inside once its links are followed."""
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.root))


def read_text(path: Path, limit: int = MAX_DOCUMENT_BYTES) -> str:
    """A UTF-8 file with its line ends made LF. Raises a Problem if it is absent, empty or too large."""
    with Evidence.read(path, limit).text() as text:
        text.reconfigure(newline=None)
        return text.read()


def shown_path(path: Path, root: Path | None = None) -> str:
    """From the root, or else from the home folder, so that a page can be shared."""
    if root and path.is_relative_to(root):
        return printable(path.relative_to(root).as_posix())
    at_home = path.is_relative_to(Path.home())
    return printable(f"~/{path.relative_to(Path.home()).as_posix()}" if at_home else path, 4096)
