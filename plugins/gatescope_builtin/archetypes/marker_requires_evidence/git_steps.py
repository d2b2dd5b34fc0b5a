"""What git did with the work: committed or pushed it, put it aside, or brought in other code."""

import re
from itertools import pairwise

from msgspec import Struct

from gatescope.api import Cite, Outcome, Run, Workspace, cite, resolve

from .check_scope import out_of_worktree
from .edits import Edit, Edits

_VERB = re.compile(r"\S+(?: -[Cc] \S+| --\S+)* (\S+)")


class Sent(Struct, array_like=True):
    cite: Cite
    outcome: Outcome


class GitSteps(Struct):
    sent: dict[str, Sent] = {}
    """The latest commit and push."""
    moved: Cite | None = None
    """The last step that brought in other code."""
    stash: Cite | None = None
    """While the work is put aside, checks are about the old code."""

    def last(self, verb: str) -> int:
        """The place of the latest commit or push, or 0."""
        return self.sent[verb].cite.seq if verb in self.sent else 0

    def note(self, run: Run, edits: Edits, workspace: Workspace) -> None:
        words = run.layers[-1]
        verb = found[1] if (found := _VERB.match(" ".join(words[:8]))) else ""
        if verb in ("commit", "push"):
            self.sent[verb] = Sent(cite(run), run.outcome)
        elif verb == "stash":
            self._note_stash(run, edits)
        elif verb == "worktree" and "add" in words:
            if folder := _new_worktree(words[words.index("add") :]):
                edits.add_worktree(resolve(folder, run.cwd))
        elif run.writes != "no" and not run.late:
            self.moved = cite(run)
            if verb in ("apply", "am") and "--abort" not in words:
                edits.add(Edit(cite(run), "", "likely"))
            elif verb in ("merge", "rebase", "cherry-pick"):  # a worktree's work may now be here
                for edit in edits.all:
                    edit.path = out_of_worktree(edits.at_home(edit.path, workspace.root))

    def _note_stash(self, run: Run, edits: Edits) -> None:
        if run.writes == "no":
            return
        if {"pop", "apply"}.isdisjoint(run.layers[-1]):
            self.stash = cite(run) if run.happened and edits.since(self.last("commit")) else None
        else:
            self.stash = None
            if run.outcome is Outcome.FAILED:
                edits.add(Edit(cite(run), "", "maybe"))


def _new_worktree(words: list[str]) -> str:
    """The first operand of `add`."""
    valued = ("-b", "-B", "--reason")
    return next((word for flag, word in pairwise(words) if word[:1] != "-" and flag not in valued), "")
