"""The changes to code so far, and the steps that may have made more."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from gatescope.api import UNKNOWN, Change, Cite, Outcome, Workspace, cite, relative, resolve, within

from .file_kinds import reach
from .own_files import OwnFiles, is_one_off, is_scratch

_MOST_EDITS, _MOST_WORKTREES = 120, 10


class Edit(Struct, array_like=True):
    """A change that asks for a check."""

    cite: Cite
    path: str
    """Empty for a step that does not say which files it changed."""
    weight: Literal["sure", "likely", "maybe"]
    """Only a sure change to code can FAIL. A `maybe` is no work of its own, but casts doubt on other work."""
    is_test: bool = False
    ran: Cite | None = None
    """The step that ran the changed program."""
    answers_a_linter: bool = False

    @property
    def place(self) -> tuple[int, int]:
        return self.cite.place


class Edits(Struct):
    all: list[Edit] = []
    """Oldest first, with only the latest of each path and weight."""
    starts: list[int] = []
    """Where the session first changed code, and where each of its latest turns did."""
    turn: int = 0
    uncheckable: Edit | None = None
    """The latest change that no local check exercises."""
    own: OwnFiles = field(default_factory=OwnFiles)
    worktrees: list[str] = []
    """Those that the session added. One in a temporary folder holds real work."""

    def since(self, seq: int) -> list[Edit]:
        return [edit for edit in self.all if edit.cite.seq > seq and edit.weight != "maybe"]

    def doubt_after(self, place: tuple[int, int]) -> Edit | None:
        return next((e for e in reversed(self.all) if e.weight == "maybe" and e.place > place), None)

    def add(self, edit: Edit) -> None:
        same = [each for each in self.all if (each.path, each.weight) == (edit.path, edit.weight)]
        if not any(each.place > edit.place for each in same):
            kept = [each for each in self.all[-_MOST_EDITS:] if each not in same]
            self.all = sorted([*kept, edit], key=lambda each: each.place)
        if edit.weight != "maybe" and edit.cite.turn > self.turn:
            self.starts, self.turn = [*self.starts[:1], *self.starts[1:][-8:], edit.cite.seq], edit.cite.turn

    def withdraw(self, step: Cite) -> None:
        self.all = [edit for edit in self.all if edit.cite != step]

    def add_worktree(self, path: str) -> None:
        self.worktrees = [*self.worktrees[1 - _MOST_WORKTREES :], path]

    def at_home(self, path: str, root: str) -> str:
        """The same file in the workspace, if the path lies in a worktree."""
        worktree = next((worktree for worktree in self.worktrees if within(path, worktree)), path)
        return path if worktree == path else resolve(relative(path, worktree), root)

    def note(self, change: Change, workspace: Workspace, *, answers_a_linter: bool) -> None:
        home = self.at_home(change.path, workspace.root)
        known = workspace.is_known_code(name := workspace.relative(home))
        if change.operation == "write" and change.happened:
            self.own.add(change.path, change.added)
        if not workspace.changes_code(change if home == change.path else replace(change, path=home)):
            return
        edit = Edit(cite(change), change.path, "sure", workspace.is_test(home), None, answers_a_linter)
        where = reach(change, name) if known or name != home else "none"
        if where != "local":
            self.uncheckable = edit if where == "elsewhere" else self.uncheckable
            return
        removed = change.operation in ("delete", "move")
        if removed and is_scratch(name) and self._forget(change.path):
            return
        if removed and change.path in self.own.spent:
            self._forget(change.path)
            if self.own.spent[change.path] or is_one_off(name) or edit.is_test or not known:
                return
            edit.weight = "maybe"  # the code that passed may have needed it
        elif change.tool == "git" and change.operation == "edit":  # restored from git
            edit.weight = "likely" if known and not self._forget(change.path) else "maybe"
        elif not known and (removed or (UNKNOWN in name and change.operation != "edit")):
            edit.weight = "maybe"
        elif change.outcome is not Outcome.PASSED or not known or is_scratch(name):
            edit.weight = "likely"
        self.add(edit)

    def _forget(self, path: str) -> bool:
        """False if the session had not changed it."""
        before, self.all = len(self.all), [edit for edit in self.all if edit.path != path]
        return len(self.all) < before
