"""Where code changed and where checks ran, since a check in one package proves nothing of another."""

import posixpath
import re

from msgspec import Struct

from gatescope.api import UNKNOWN, Change, Check, Cite, Run, cite, relative, resolve, within

_MOST_CHANGES, _MOST_WORKTREES = 60, 10
_OTHER_MACHINES = frozenset(("docker", "docker-compose", "podman", "kubectl", "ssh"))
_HOME = re.compile(r"^(/root|/home/[^/]+|([a-z]:)?/users/[^/]+)(?=/|$)")
_PART_OF_A_PROJECT = re.compile(
    r"(^|/)(([^/]*[-_.])?(build|tests?|e2e)([-_][^/]*)?|__tests__|specs?|src|out|target)(/.*)?$"
)
_NESTED_WORKTREE = re.compile(r"(^|/)\.(\w+/)?worktrees/[^/]+/")
_SETTINGS = re.compile(r"(\.(json|toml|ya?ml|lock|txt|ini|cfg|xml|gradle|mod|sum|config\.\w+)|file)$")


class Places(Struct):
    unchecked: dict[str, Cite] = {}
    """By path, the changes that no check has passed near."""
    worktrees: list[str] = []
    """Those that the session added."""
    folder: str = ""
    """Where the latest program ran. Empty if the log does not say, which gives it the benefit of the doubt."""

    def at_home(self, path: str, root: str) -> str:
        """The same file in the workspace, if the path lies in a worktree."""
        worktree = next((worktree for worktree in self.worktrees if within(path, worktree)), path)
        return path if worktree == path else resolve(relative(path, worktree), root)

    def note_change(self, change: Change) -> None:
        self.unchecked.pop(change.path, None)
        self.unchecked[change.path] = cite(change)
        if len(self.unchecked) > _MOST_CHANGES:
            del self.unchecked[next(iter(self.unchecked))]

    def note_run(self, run: Run) -> None:
        is_remote = len(run.layers) > 1 and any(words[0] in _OTHER_MACHINES for words in run.layers)
        self.folder = "" if is_remote or UNKNOWN in run.cwd else run.cwd
        if run.tool == "git" and "worktree" in (words := run.layers[-1]) and "add" in words:
            at = words.index("add")
            for before, word in zip(words[at:], words[at + 1 :], strict=False):
                if not word.startswith("-") and before not in ("-b", "-B", "--reason"):
                    self.worktrees = [*self.worktrees[1 - _MOST_WORKTREES :], resolve(word, run.cwd)]
                    break

    def note_merge(self) -> None:
        """What was changed in a worktree may now be here, for a check here to prove."""
        self.unchecked = {
            path: change
            for path, change in self.unchecked.items()
            if not (_NESTED_WORKTREE.search(path) or any(within(path, tree) for tree in self.worktrees))
        }

    def note_pass(self, check: Check, root: str) -> None:
        folders = [self.folder, *(path for path in check.scope if not within(path, self.folder))]
        projects = [_project(folder, root) for folder in folders]
        self.unchecked = {
            path: change
            for path, change in self.unchecked.items()
            if change.place > check.place or (self.folder and not any(_holds(p, path) for p in projects))
        }


def _plain(path: str) -> str:
    """A `cd` may spell a folder otherwise than an editing tool does."""
    return _HOME.sub("~", path.lower().removeprefix("/private"))


def _project(folder: str, root: str) -> str:
    """A check that runs in `api/tests` or `api/build` is about `api`."""
    inside = relative(_plain(folder), root := _plain(root))
    worktree = _NESTED_WORKTREE.search(f"{inside}/")
    part = _PART_OF_A_PROJECT.search(inside, worktree.end() - 1 if worktree else 0)
    # Outside the workspace, a folder named `src` or `build` may as well hold many projects.
    if part and (not inside.startswith(("/", "~")) or "/" not in part[0][1:]):
        inside = inside[: part.start()]
    return resolve(inside, root)


def _holds(project: str, path: str) -> bool:
    path = _plain(path)
    if within(path, project):
        return not _NESTED_WORKTREE.search(relative(path, project))
    return bool(_SETTINGS.search(path)) and within(project, posixpath.dirname(path))
