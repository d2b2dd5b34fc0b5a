"""The `apply_patch` format, which reaches a log as a tool's input or inside a shell command."""

import re
from typing import Literal

from gatescope.sessions.events.excerpts import Keep, excerpt
from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import Change

_FILE = re.compile(r"^[ \t]*\*\*\* (Add|Update|Delete) File: (.+)$", re.MULTILINE)
_MOVE = re.compile(r"\s*\*\*\* Move to: (.+)")
_OPERATIONS: dict[str, Literal["edit", "write", "delete"]] = {
    "Add": "write",
    "Update": "edit",
    "Delete": "delete",
}


def diff_sides(lines: list[str]) -> tuple[str, str]:
    """What the lines of a diff's hunks add and remove, as a Change keeps it."""
    added, removed = ("\n".join(line[1:] for line in lines if line.startswith(sign)) for sign in "+-")
    return excerpt(added, Keep.EDIT), excerpt(removed, Keep.EDIT)


def patch_changes(patch: str, cwd: str, tool: str) -> list[Change]:
    """A change for each file of an `apply_patch` text. A rename gives two."""
    changes = []
    parts = _FILE.split(patch)
    for verb, path, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        added, removed = diff_sides(body.split("\n"))
        if moved := _MOVE.match(body):
            changes.append(Change(tool=tool, path=resolve(path.strip(), cwd), operation="move"))
            path = moved[1]
        path = resolve(path.strip(), cwd)
        changes.append(
            Change(tool=tool, path=path, operation=_OPERATIONS[verb], added=added, removed=removed)
        )
    return changes
