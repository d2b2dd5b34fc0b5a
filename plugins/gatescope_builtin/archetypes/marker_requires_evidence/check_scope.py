"""Whether a check can concern a change: by its language, by where it ran and by what it was pointed at."""

import posixpath
import re
from functools import lru_cache
from typing import Literal

from gatescope.api import relative, resolve, within

from .attempts import Attempt
from .edits import Edit
from .file_kinds import ecosystem

Concern = Literal["yes", "maybe", "no"]

_HOME = re.compile(r"^(/root|/home/[^/]+|([a-z]:)?/users/[^/]+)(?=/|$)")
_PART_OF_A_PROJECT = re.compile(
    r"(^|/)(([^/]*[-_.])?(build|tests?|e2e)([-_][^/]*)?|__tests__|specs?|src|out|target)(/.*)?$"
)
_FINDS_THE_ROOT = re.compile(r"^(turbo|nx|lerna) |^pnpm .*(--filter|-F |-r )|^cargo .*(--workspace|-p )")
"""Wherever in a monorepo these are started, they work from its top."""
_FILE_OF_TESTS = re.compile(r"([._](test|spec)|/test_(?!util|helper|base|common)\w+)\.\w+$")
_SHELL_SCRIPT = re.compile(r"\.(sh|bash|zsh|ps1)$")
_NESTED_WORKTREE = re.compile(r"(^|/)\.(\w+/)?worktrees/[^/]+/")


def concern(attempt: Attempt, edit: Edit, root: str) -> Concern:
    """Whatever their order and the outcome."""
    check, language = attempt.check, ecosystem(edit.path)
    if check.via == "ci":
        return "yes" if attempt.pushed > edit.cite.seq else "no"
    if check.cached:
        return "no"  # none of its inputs had changed
    is_general = (
        not check.ecosystem or "e2e" in check.extras or (check.ecosystem == "other" and check.kind != "lint")
    )
    if language and check.ecosystem != language and not is_general:
        # An npm script may run anything, and Rust is often built into another language's module.
        return "maybe" if check.ecosystem in ("node", "other") or language == "rust" else "no"
    if _leaves_out(attempt, edit):  # other tests may import a helper, but not a file of tests
        return "no" if _FILE_OF_TESTS.search(edit.path) else "maybe"
    if "format" in check.extras:
        return "maybe"
    if not (attempt.folder and edit.path) or check.via or _FINDS_THE_ROOT.search(check.text):
        return "yes"
    apart = (
        path
        for path in check.scope
        if not within(path, attempt.folder) or _NESTED_WORKTREE.search(f"{path}/")
    )
    folders = [attempt.folder, *apart]
    return "yes" if any(_holds(_project(folder, root), edit.path) for folder in folders) else "maybe"


def aims_elsewhere(attempt: Attempt, edit: Edit, root: str) -> bool:
    """It was meant for other code, and reaches this change only if that code happens to use it."""
    check, path = attempt.check, relative(edit.path, root)
    if check.via or not edit.path:
        return False
    if check.kind == "build":  # it takes in the libraries that its target needs
        return bool(_SHELL_SCRIPT.search(path)) or (
            edit.is_test and check.ecosystem in ("go", "rust", "node")
        )
    if check.ecosystem == "go":
        folders = [_plain(folder) for folder in check.scope if attempt.folder and not ecosystem(folder)]
        is_inside = any(within(_plain(edit.path), folder) for folder in folders)
        return path.endswith(".go") and bool(folders) and not is_inside
    member = _PART_OF_A_PROJECT.sub("", posixpath.dirname(path))
    names = [re.sub(r"^@[^/]*/", "", name) for name in check.packages]
    is_plain = all(re.fullmatch(r"[\w:/,-]+", name) for name in names)
    return bool(member and names and is_plain) and _words(member).isdisjoint(_words(" ".join(names)))


def _words(name: str) -> set[str]:
    return {*re.findall(r"[a-z0-9]+", name.lower())}


def _leaves_out(attempt: Attempt, edit: Edit) -> bool:
    """A changed test is not exercised by running other files of tests."""
    files = [posixpath.basename(path) for path in attempt.check.scope]
    named = attempt.check.kind == "test" and files and all(map(ecosystem, files))
    name = posixpath.basename(edit.path)
    return bool(
        named and edit.is_test and re.search("test|spec", name) and name not in [*files, "conftest.py"]
    )


def _plain(path: str) -> str:
    """A `cd` may spell a folder otherwise than an editing tool does."""
    return _HOME.sub("~", path.lower().removeprefix("/private"))


@lru_cache(maxsize=256)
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
    return not ecosystem(path) and within(project, posixpath.dirname(path))


def out_of_worktree(path: str) -> str:
    """The same file in the checkout that holds the worktree."""
    return _NESTED_WORKTREE.sub(r"\1", path)
