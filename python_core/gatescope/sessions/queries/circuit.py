"""What flowed between the parts of the harness, in each turn and in the whole session."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.sessions.events import types as e
from gatescope.sessions.queries.nodes import is_off_host, is_web, nodes
from gatescope.sessions.queries.turns import CHARS_A_TOKEN
from gatescope.sessions.queries.verdicts import RuleVerdict
from gatescope.sessions.workspace.model import ContextTier
from gatescope.sessions.workspace.view import Workspace

LAYERS = {
    "context": ("canon", "memory", "hooks", "skills", "system_inject"),
    "agents": ("agent", "subagent"),
    "actions": ("file", "shell", "browser", "mcp", "web"),
    "outputs": ("plans", "ledger", "verify", "rules"),
}
ROUND_TRIPS = ("subagent", "browser", "mcp", "web")
_MOST_NAMES = 5


class CircuitNode(Model):
    """A part of the harness, such as the shell or the hooks, and how much it was used."""

    id: str
    count: int
    failed: int
    tokens: int | None
    """Added to the context, or returned. An estimate from characters, and null if no size is known."""
    off_host: bool
    names: list[tuple[str, int]]
    """The commonest files, programs or servers, and how often."""
    seq: int
    turn: int
    """Where it was first lit."""


class Edge(Model):
    """How often something went from one node to another."""

    source: str
    target: str
    count: int
    round_trip: bool
    off_host: bool


class Circuit(Model):
    """The nodes and edges of one turn, or of a whole session."""

    nodes: dict[str, CircuitNode]
    """Only those that were lit."""
    edges: list[Edge]


class _Pulse(Struct, gc=False):
    node: str
    wire: tuple[str, str] | None
    name: str
    seq: int
    turn: int
    size: int | None = None
    failed: bool = False
    off_host: bool = False


@dataclass
class Recording:
    """A session's pulses, from which the circuit of any turn is drawn."""

    workspace: Workspace
    tiers: list[ContextTier]
    _pulses: dict[tuple[int, int, str], list[_Pulse]] = field(default_factory=dict)

    def noting(self, events: Iterable[e.Event]) -> Iterator[e.Event]:
        """Pass the events on and record them on the way, so that one pass serves other readers too."""
        for event in events:
            if type(event) not in (e.Run, e.TurnEnd, e.Reply, e.Stop) and (pulses := list(self._of(event))):
                # An action that comes again with its outcome replaces itself.
                self._pulses[event.seq, getattr(event, "step", 0), getattr(event, "path", "")] = pulses
            yield event

    def circuit(self, turn: int | None, verdicts: Iterable[RuleVerdict]) -> Circuit:
        """Draw one turn or, with None, the whole session."""
        pulses = [p for each in self._pulses.values() for p in each if turn in (None, p.turn)]
        by_node: dict[str, list[_Pulse]] = defaultdict(list)
        wires: dict[tuple[str, str], list[bool]] = defaultdict(list)
        for pulse in [*pulses, *self._judged(verdicts)]:
            by_node[pulse.node].append(pulse)
            if pulse.wire:
                wires[pulse.wire].append(pulse.off_host)
        edges = [
            Edge(source=a, target=b, count=len(away), round_trip=b in ROUND_TRIPS, off_host=any(away))
            for (a, b), away in wires.items()
        ]
        return Circuit(nodes={node: _node(node, each) for node, each in by_node.items()}, edges=edges)

    def _judged(self, verdicts: Iterable[RuleVerdict]) -> Iterator[_Pulse]:
        """A verdict is wired to the kind of action that it cites last."""
        firsts = (pulses[0] for pulses in self._pulses.values())
        actions = {pulse.seq: pulse.node for pulse in firsts if pulse.node in LAYERS["actions"]}
        for each in verdicts:
            seq = each.evidence[-1].seq if each.evidence else 0
            source = actions.get(seq)
            wire = (source, "rules") if source else None
            yield _Pulse("rules", wire, each.rule, seq, each.turn, failed=each.verdict is not Verdict.PASS)

    def _of(self, event: e.Event) -> Iterator[_Pulse]:
        actor = "agent" if event.window == e.MAIN else "subagent"
        lit, place = nodes(event, self.workspace, self.tiers), (event.seq, event.turn)
        if isinstance(event, e.Request):
            if actor == "agent" and event.context:
                yield _Pulse(actor, None, event.model, *place)
        elif isinstance(event, e.Action) and lit != ["skills"]:
            yield from self._of_action(event, actor, lit)
        else:
            name = getattr(event, "name", "") or getattr(event, "skill", "")
            if isinstance(event, e.Injection):
                name = self.workspace.relative(event.source) or event.kind
            size, failed = getattr(event, "size", None), getattr(event, "outcome", None) is e.Outcome.FAILED
            for node in dict.fromkeys(n if n in LAYERS["context"] else "system_inject" for n in lit):
                yield _Pulse(node, (node, actor), name, *place, size, failed)

    def _of_action(self, action: e.Action, actor: str, lit: list[str]) -> Iterator[_Pulse]:
        place, failed = (action.seq, action.turn), action.outcome is e.Outcome.FAILED
        if isinstance(action, e.Check):
            if lit or failed:
                yield _Pulse("verify", ("shell", "verify"), action.tool, *place, failed=failed)
            return
        if is_web(action) and action.outcome is not e.Outcome.REFUSED:
            lit = ["web"]
        if not lit:
            return
        node, name = "shell" if action.step else lit[0], self._name(action)
        if not action.step:  # a file that a command touches is the shell's doing
            away = node in ROUND_TRIPS and is_off_host(action, self.workspace)
            yield _Pulse(
                node, None if node == actor else (actor, node), name, *place, action.size, failed, away
            )
        only_looks = isinstance(action, e.Read | e.Search)
        for output in () if only_looks else dict.fromkeys(lit[1:]):
            yield _Pulse(output, (node, output), name, *place, failed=failed)

    def _name(self, action: e.Action) -> str:
        match action:
            case e.Read() | e.Change():
                return self.workspace.relative(action.path)
            case e.Command():
                return " ".join(action.text[:200].split()[:2])
            case e.Spawn():
                return action.agent_type or action.tool
            case e.McpCall():
                return action.server
        return action.tool


def _node(node: str, pulses: list[_Pulse]) -> CircuitNode:
    sizes = [pulse.size for pulse in pulses if pulse.size is not None]
    first = min(pulses, key=lambda pulse: (not pulse.seq, pulse.seq))
    return CircuitNode(
        id=node,
        count=len(pulses),
        failed=sum(pulse.failed for pulse in pulses),
        tokens=sum(sizes) // CHARS_A_TOKEN if sizes else None,
        off_host=any(pulse.off_host for pulse in pulses),
        names=Counter(pulse.name for pulse in pulses if pulse.name).most_common(_MOST_NAMES),
        seq=first.seq,
        turn=first.turn,
    )
