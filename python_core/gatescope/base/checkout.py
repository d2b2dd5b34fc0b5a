"""Which repository a folder belongs to. One repository has many checkouts: work trees, and clones."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gatescope.base.git import Git
from gatescope.base.messages import Problem

_REMOTE = re.compile(
    r"(?:[a-z+]+://(?:[^/]*@)?(?P<host>[^/:@]+)(?::\d*)?/|(?:[^/:@]+@)?(?P<ssh>[^/:@\\]{2,}):(?!//))(?P<path>[^?#]+)",
    re.IGNORECASE,
)


def remote_name(url: str) -> str:
    """One spelling of a remote, without credentials: `github.com/acme/shop`. Empty for a local path."""
    if not (found := _REMOTE.match(url.strip())):
        return ""
    return f"{found['host'] or found['ssh']}/{found['path'].strip('/').removesuffix('.git')}".lower()


@dataclass(frozen=True)
class Checkout:
    """A work tree on this machine. Its facts are read once, so make a new one to see changes."""

    root: Path

    @classmethod
    def around(cls, folder: Path) -> "Checkout | None":
        """The checkout that holds the folder, which need not exist any more. Dotfiles in HOME are none."""
        folders = (folder, *folder.parents) if folder.is_absolute() else ()
        top = next((top for top in folders if os.path.lexists(top / ".git")), None)
        return cls(top) if top and top != Path.home() else None

    @cached_property
    def common_dir(self) -> Path:
        """The git directory that all work trees of this clone share."""
        own = _pointed_at(self.root / ".git") or self.root / ".git"
        return _pointed_at(own / "commondir") or Path(os.path.realpath(own))

    @cached_property
    def worktrees(self) -> list[Path]:
        """The roots of all work trees of this clone, the main one first."""
        return list(dict.fromkeys([*self._worktrees(), self.root]))

    @cached_property
    def remotes(self) -> list[str]:
        """The names of its remotes, `origin` first."""
        try:
            listed = Git(self.root).ask("config", "--local", "--get-regexp", r"^remote\..*\.url$") or b""
        except Problem:
            return []
        lines = sorted(listed.decode(errors="replace").splitlines(), key=lambda line: ".origin." not in line)
        return list(dict.fromkeys(filter(None, (remote_name(line.partition(" ")[2]) for line in lines))))

    def has_work_tree_at(self, place: Path) -> bool:
        """Whether a file or folder lies in one of this clone's work trees."""
        if other := Checkout.around(place):
            return other.common_dir == self.common_dir
        return any(place.is_relative_to(root) for root in self.worktrees)  # deleted, and not yet pruned

    def holds(self, cwd: str, remote: str = "") -> bool:
        """Whether a session in this folder, whose log names this remote, worked on the same repository."""
        if self.has_work_tree_at(Path(cwd)):
            return True
        if remote:
            return remote in self.remotes
        other = Checkout.around(Path(cwd))
        return other is not None and not set(self.remotes).isdisjoint(other.remotes)

    def _worktrees(self) -> Iterator[Path]:
        if self.common_dir.name == ".git":
            yield self.common_dir.parent
        for record in sorted(self.common_dir.glob("worktrees/*/gitdir")):
            if marker := _pointed_at(record):
                yield marker.parent


def _pointed_at(pointer: Path) -> Path | None:
    """The path in one of the one-line files by which git joins a work tree to its clone."""
    with suppress(OSError, ValueError):
        if pointer.is_file():
            with pointer.open("rb") as file:
                target = os.fsdecode(file.readline(4096)).removeprefix("gitdir: ").strip()
            return Path(os.path.realpath(pointer.parent / target))
    return None
