"""Where a session reached the node that a gate names as its evidence."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from gatescope.sessions.events import types as e
from gatescope.sessions.queries.nodes import nodes
from gatescope.sessions.workspace.model import ContextTier, Gate
from gatescope.sessions.workspace.view import Workspace

_FILE_NODES = ("file", "plans", "ledger")
Place = tuple[int, int]
"""An event's seq, and its turn."""


def needs_change(gate: Gate) -> bool:
    """Looking at a file is proof only of loading context."""
    return gate.evidence.get("node") in _FILE_NODES and gate.archetype != "context-load"


class _Mark(NamedTuple):
    """All that is kept of an event, whose texts would fill memory in a long session."""

    place: Place
    change: e.Outcome | None
    """None if it is no change."""
    is_to_code: bool


@dataclass
class GateEvidence:
    """Collects, event by event, where a session reached each node."""

    workspace: Workspace
    tiers: list[ContextTier]
    _lit: dict[str, dict[tuple[int, int, str], _Mark]] = field(default_factory=lambda: defaultdict(dict))

    def note(self, event: e.Event) -> None:
        # An action that comes again with its outcome replaces itself.
        key = event.seq, getattr(event, "step", 0), getattr(event, "path", "")
        for marks in self._lit.values() if getattr(event, "late", False) else ():
            marks.pop(key, None)
        if not isinstance(event, e.Action) or event.happened or type(event) is e.Command:
            lit = nodes(event, self.workspace, self.tiers)
            change = event if isinstance(event, e.Change) else None
            is_to_code = change is not None and lit == ["file"] and self.workspace.changes_code(change)
            for node in lit:
                self._lit[node][key] = _Mark(
                    (event.seq, event.turn), change.outcome if change else None, is_to_code
                )

    def places(self, gate: Gate) -> tuple[list[Place], list[Place]]:
        """Where it surely did, and where a change was made whose outcome the log does not show."""
        marks = self._lit[str(gate.evidence.get("node"))].values()
        if not needs_change(gate):
            return [mark.place for mark in marks], []
        only_code = gate.archetype == "implementation" and gate.evidence["node"] == "file"
        changes = [mark for mark in marks if mark.change and (mark.is_to_code or not only_code)]
        return (
            [mark.place for mark in changes if mark.change is e.Outcome.PASSED],
            [mark.place for mark in changes if mark.change is not e.Outcome.PASSED],
        )
