"""A command line, reduced to what decides which programs ran and whose status came out."""

from dataclasses import dataclass, field

UNKNOWN = "\ufffd"
"""Stands in a word for what only the running shell knew."""
VARIABLE = "/dev/variable"
"""Stands for the file that takes the output in `x=$(a)`."""


@dataclass(eq=False, slots=True)
class Node:
    reads: list[str] = field(default_factory=list, kw_only=True)
    writes: list[tuple[str, str]] = field(default_factory=list, kw_only=True)
    """Redirections to files: the operator with its descriptor, and the path."""
    merges_stderr: bool = field(default=False, kw_only=True)
    stdin: str | None = field(default=None, kw_only=True)
    substitutions: list["Node"] = field(default_factory=list, kw_only=True)

    @property
    def stdout(self) -> str | None:
        """The file that takes its standard output."""
        return next((path for how, path in reversed(self.writes) if not how.startswith("2")), None)


@dataclass(eq=False, slots=True)
class Simple(Node):
    words: list[str]
    body: Node | None = None
    """The script that it hands to another shell, or the function that it calls."""


@dataclass(eq=False, slots=True)
class Pipeline(Node):
    stages: list[Node]
    negated: bool
    pipefail: bool


@dataclass(eq=False, slots=True)
class Chain(Node):
    """`left && right`, or `left || right`."""

    left: Node
    operator: str
    right: Node


@dataclass(slots=True)
class ShellStatement:
    node: Node
    errexit: bool = False
    background: bool = False


@dataclass(eq=False, slots=True)
class Block(Node):
    statements: list[ShellStatement]
    subshell: bool = False
    optional: bool = False
    """A loop's body or a case: it ran any number of times."""
