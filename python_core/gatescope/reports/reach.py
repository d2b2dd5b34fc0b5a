"""Where a session reached the node that a gate names as its evidence."""

from collections import defaultdict
from dataclasses import dataclass, field

from gatescope.reports.nodes import nodes
from gatescope.sessions import events as e
from gatescope.workspace.model import ContextTier, Gate
from gatescope.workspace.view import Workspace

_FILE_NODES = ("file", "plans", "ledger")
Place = tuple[int, int]
"""An event's seq, and its turn."""


def needs_change(gate: Gate) -> bool:
    """Looking at a file is proof only of loading context."""
    return gate.evidence.get("node") in _FILE_NODES and gate.archetype != "context-load"


@dataclass
class Reach:
    workspace: Workspace
    tiers: list[ContextTier]
    _lit: dict[str, dict[tuple[int, int, str], e.Event]] = field(default_factory=lambda: defaultdict(dict))

    def note(self, event: e.Event) -> None:
        # An action that comes again with its outcome replaces itself.
        key = event.seq, getattr(event, "step", 0), getattr(event, "path", "")
        for events in self._lit.values() if getattr(event, "late", False) else ():
            events.pop(key, None)
        if not isinstance(event, e.Action) or event.happened or type(event) is e.Command:
            for node in nodes(event, self.workspace, self.tiers):
                self._lit[node][key] = event

    def places(self, gate: Gate) -> tuple[list[Place], list[Place]]:
        """Where it surely did, and where a change was made whose outcome the log does not show."""
        events = self._lit[str(gate.evidence.get("node"))].values()
        if not needs_change(gate):
            return [(event.seq, event.turn) for event in events], []
        changes = [event for event in events if isinstance(event, e.Change)]
        if gate.archetype == "implementation" and gate.evidence["node"] == "file":
            changes = list(filter(self._is_to_code, changes))
        return (
            [(each.seq, each.turn) for each in changes if each.outcome is e.Outcome.PASSED],
            [(each.seq, each.turn) for each in changes if each.outcome is not e.Outcome.PASSED],
        )

    def _is_to_code(self, change: e.Change) -> bool:
        return self.workspace.changes_code(change) and nodes(change, self.workspace, []) == ["file"]
