"""One program of a command, and where its output goes."""

from msgspec import Struct

from gatescope.sessions.events.types import Change, Read, Run, Search
from gatescope.sessions.shell.effects import HARMLESS
from gatescope.sessions.shell.runners import Recognised
from gatescope.sessions.shell.tree import Node

_DO_NOTHING = (HARMLESS | {"exit"}) - {"source", "."}


class Program(Struct, eq=False):
    """What the command's text says of it. Its Run, files and checks are templates, which each result copies."""

    node: Node
    name: str = ""
    run: Run | None = None
    files: list[Read | Search | Change] = []
    checks: list[Recognised] = []
    filters: tuple[list[str], ...] = ()
    """The programs that its output goes through."""
    piped: bool = False
    hidden: bool = False
    """Its output does not reach the agent directly."""
    saved_to: frozenset[str] = frozenset()
    """The files that take its output."""
    merges_stderr: bool = False
    unwatched: bool = False
    """It may have ended without a word, or not yet: in the background, under a timeout, or with no stderr."""
    keeps_status: bool = True
    git_verb: str = ""
    """`commit` or `push`, which print how they went and may run hooks."""

    @property
    def does_nothing(self) -> bool:
        """Whether it surely checks nothing, whatever it prints."""
        return self.name in _DO_NOTHING or bool(self.run and self.run.idle)
