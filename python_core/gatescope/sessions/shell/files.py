"""The files that a program reads and changes, placed in its folder."""

from gatescope.sessions.events.excerpts import Keep, excerpt
from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import Change, Outcome, Read, Search
from gatescope.sessions.shell import reads
from gatescope.sessions.shell.arguments import program_name
from gatescope.sessions.shell.effects import Effects
from gatescope.sessions.shell.program import Program
from gatescope.sessions.shell.tree import UNKNOWN, Node, Simple
from gatescope.sessions.shell.wrappers import quoted

_LITERAL_WRITERS = ("cat", "echo", "printf", "")


def printed_text(node: Node) -> str | None:
    """What a command prints, if its own text says."""
    if not isinstance(node, Simple) or not node.words:
        return node.stdin
    if node.words[0] in ("echo", "printf"):
        return " ".join(word for word in node.words[1:] if word not in ("-e", "-n")).replace("\\n", "\n")
    return node.stdin if node.words == ["cat"] else None


def placed_files(effects: Effects, program: Program, cwd: str) -> list[Read | Search | Change]:
    """With full paths, and with only the lines that its filters let through."""
    for action in effects.actions:
        action.path = resolve(action.path, cwd)
        if isinstance(action, Search):
            action.options += "".join(f" | {quoted(words)}" for words in program.filters)
        elif isinstance(action, Read):
            action.first, action.last = _seen(action, program)
        elif UNKNOWN in action.path:
            action.outcome = Outcome.UNKNOWN
    return [action for action in effects.actions if not action.path.startswith("/dev/")]


def _seen(read: Read, program: Program) -> reads.Lines:
    """The lines that are left when the output reaches the agent."""
    if program.hidden or any(mark in read.path for mark in (UNKNOWN, "*")):
        return None, None
    lines = read.first, read.last
    for words in program.filters:
        ranges = reads.shown(program_name(words[0]), words)[1]
        if ranges != [(1, None)]:
            lines = ranges[0] if lines == (1, None) and len(ranges) == 1 else (None, None)
    return lines


def redirected_files(node: Node, name: str, cwd: str) -> list[Read | Search | Change]:
    """The reads and changes that `<`, `>` and `>>` make. Devices are left out."""
    files: list[Read | Search | Change] = [
        Read(tool=name or "<", path=path, first=None) for path in node.reads
    ]
    for how, path in node.writes:
        text = excerpt(printed_text(node) or "", Keep.EDIT)
        captured = name not in _LITERAL_WRITERS or how.startswith("2")
        change = Change(tool=name or how, path=path, added=text, captured=captured)
        change.operation = "edit" if ">>" in how else "write"
        files.append(change)
    for action in files:
        action.path = resolve(action.path, cwd) if not action.path.startswith("/dev/") else ""
        action.outcome = Outcome.UNKNOWN if UNKNOWN in action.path else Outcome.PASSED
    return [action for action in files if action.path and action.path.rpartition("/")[2].lower() != "nul"]
