"""A command line, reduced to what decides which programs ran and whose status came out."""

from msgspec import Struct

UNKNOWN = "\ufffd"
"""Stands in a word for what only the running shell knew."""
VARIABLE = "/dev/variable"
"""Stands for the file that takes the output in `x=$(a)`."""


class Node(Struct, eq=False, kw_only=True):
    """Any part of a command line, with its redirections."""

    reads: list[str] = []
    writes: list[tuple[str, str]] = []
    """Redirections to files: the operator with its descriptor, and the path."""
    merges_stderr: bool = False
    stdin: str | None = None
    substitutions: list["Node"] = []

    @property
    def stdout(self) -> str | None:
        """The file that takes its standard output."""
        for how, path in reversed(self.writes):
            if not how.startswith("2"):
                return path
        return None


class Simple(Node):
    """One program with its words."""

    words: list[str]
    body: Node | None = None
    """The script that it hands to another shell, or the function that it calls."""


class Pipeline(Node):
    """Programs joined by `|`. The status is that of the last, unless `pipefail` is set."""

    stages: list[Node]
    negated: bool
    pipefail: bool


class Chain(Node):
    """`left && right`, or `left || right`."""

    left: Node
    operator: str
    right: Node


class ShellStatement(Struct):
    """One member of a block. `errexit` says that `set -e` applied to it."""

    node: Node
    errexit: bool = False
    background: bool = False


class Block(Node):
    """Statements that run one after another."""

    statements: list[ShellStatement]
    subshell: bool = False
    optional: bool = False
    """A loop's body or a case: it ran any number of times."""
