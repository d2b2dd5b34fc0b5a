"""Which repository a folder belongs to. One repository has many checkouts: work trees, and clones."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

_REMOTE = re.compile(
    r"(?:[a-z+]+://(?:[^/]*@)?(?P<host>[^/:@]+)(?::\d*)?/|(?:[^/:@]+@)?(?P<ssh>[^/:@\\]{2,}):(?!//))(?P<path>[^?#]+)",
    re.IGNORECASE,
)
_REMOTE_URL = re.compile(
    r'^\s*\[remote "([^"\n]*)"\][^[]*?^\s*url\s*=\s*"?([^\s"]+)', re.MULTILINE | re.IGNORECASE
)
_MOST_BYTES = 2**20


def remote_name(url: str) -> str:
    """One spelling of a remote, without credentials: `github.com/acme/shop`. Empty for a local path."""
    if not (found := _REMOTE.match(url.strip())):
        return ""
    return f"{found['host'] or found['ssh']}/{found['path'].strip('/').removesuffix('.git')}".lower()


def remote_at(folder: str) -> str:
    """The name of the first remote of the checkout around a folder, or empty."""
    checkout = Checkout.around(Path(folder))
    return "".join(checkout.remotes[:1]) if checkout else ""


@dataclass(frozen=True)
class Checkout:
    """A work tree on this machine. Its facts are read once, so make a new one to see changes.

    They come from git's files and not from the program, since the guard asks before every call.
    """

    root: Path

    @classmethod
    def around(cls, folder: Path) -> "Checkout | None":
        """The checkout that holds the folder, which need not exist any more. Dotfiles in HOME are none."""
        folders = (folder, *folder.parents) if folder.is_absolute() else ()
        top = next((top for top in folders if _is_top(top)), None)
        return cls(top) if top and top != Path.home() else None

    @cached_property
    def common_dir(self) -> Path:
        """The git directory that all work trees of this clone share."""
        return _pointed_at(self._own_dir / "commondir") or Path(os.path.realpath(self._own_dir))

    @cached_property
    def _own_dir(self) -> Path:
        return _pointed_at(self.root / ".git") or self.root / ".git"

    @cached_property
    def worktrees(self) -> list[Path]:
        """The roots of all work trees of this clone, the main one first."""
        return list(dict.fromkeys([*self._worktrees(), self.root]))

    @cached_property
    def remotes(self) -> list[str]:
        """The names of its remotes, `origin` first."""
        found = sorted(
            _REMOTE_URL.findall(_text(self.common_dir / "config")), key=lambda each: each[0] != "origin"
        )
        return list(dict.fromkeys(filter(None, (remote_name(url) for _, url in found))))

    @property
    def branch(self) -> str:
        """Empty if HEAD is detached."""
        return _text(self._own_dir / "HEAD").strip().partition("ref: refs/heads/")[2]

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


def _is_top(folder: Path) -> bool:
    """Codex's sandbox leaves an empty `.git` in the folders that it guards, /tmp among them."""
    marker = os.path.join(folder, ".git")  # noqa: PTH118  unlike Path, these raise for no name
    return os.path.isfile(marker) or os.path.lexists(marker + "/HEAD")  # noqa: PTH113


def _pointed_at(pointer: Path) -> Path | None:
    """The path in one of the one-line files by which git joins a work tree to its clone."""
    target = _text(pointer).partition("\n")[0].removeprefix("gitdir: ").strip()
    return Path(os.path.realpath(pointer.parent / target)) if target and "\0" not in target else None


def _text(path: Path) -> str:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return os.fsdecode(file.read(_MOST_BYTES))
    return ""
