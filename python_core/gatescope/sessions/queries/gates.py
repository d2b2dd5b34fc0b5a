"""A session against its model's gates and context tiers."""

from collections.abc import Iterable

from gatescope.base.messages import Message
from gatescope.base.phrases.reports import NodeNames
from gatescope.base.phrases.rules import Gates
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.sessions.events.types import Event, Injection, Prompt
from gatescope.sessions.queries.gate_evidence import GateEvidence, Place, needs_change
from gatescope.sessions.queries.nodes import loads
from gatescope.sessions.queries.verdicts import RuleVerdict
from gatescope.sessions.workspace.model import Gate, WorkspaceModel
from gatescope.sessions.workspace.view import Workspace

_WORDING = {
    Verdict.FAIL: Gates.GATE_BROKEN,
    Verdict.REVIEW: Gates.GATE_UNPROVEN,
    Verdict.PASS: Gates.GATE_HELD,
}


class GateState(Model):
    """Whether a session passed one gate of its model, and in which turns."""

    id: str
    label: str
    verdict: Verdict | None
    """Null if nothing bore on it."""
    reason: Message
    turns: list[int]


class TierState(Model):
    """Whether a session was given one of its model's context tiers."""

    id: str
    kind: str
    turn: int | None
    """When it was first loaded. Null if never."""


def gates_and_tiers(
    model: WorkspaceModel, workspace: Workspace, events: Iterable[Event], verdicts: list[RuleVerdict]
) -> tuple[list[GateState], list[TierState]]:
    """Where a session stands at each. A gate that was passed before an earlier one is REVIEW."""
    evidence = GateEvidence(workspace, model.context_tiers)
    loaded: dict[str, int] = {}
    for event in events if model.gates or model.context_tiers else ():
        evidence.note(event)
        for tier in model.context_tiers if type(event) in (Injection, Prompt) else ():
            if tier.id not in loaded and loads(event, tier):
                loaded[tier.id] = event.turn
    states: list[GateState] = []
    leader: tuple[Gate, int] | None = None
    for gate in sorted(model.gates, key=lambda gate: gate.order):
        verdict, reason, places = _state(gate, evidence, verdicts)
        if (
            verdict is Verdict.PASS
            and places
            and leader
            and leader[0].order < gate.order
            and max(places)[0] < leader[1]
        ):
            verdict, reason = Verdict.REVIEW, Gates.GATE_EARLY(gate=leader[0].id)
        if places and (not leader or min(places)[0] > leader[1]):
            leader = gate, min(places)[0]
        turns = sorted({turn for _, turn in places})
        states.append(GateState(id=gate.id, label=gate.label, verdict=verdict, reason=reason, turns=turns))
    return states, [
        TierState(id=tier.id, kind=tier.kind, turn=loaded.get(tier.id)) for tier in model.context_tiers
    ]


def _state(
    gate: Gate, evidence: GateEvidence, verdicts: list[RuleVerdict]
) -> tuple[Verdict | None, Message, list[Place]]:
    if bound := [each for each in verdicts if each.rule in gate.binds]:
        verdict = Verdict.overall(each.verdict for each in bound)
        deciding = [each for each in bound if each.verdict is verdict]
        places = [(cited.seq, each.turn) for each in deciding for cited in each.evidence]
        return verdict, _WORDING[verdict](rules=", ".join(sorted({each.rule for each in deciding}))), places
    node, (sure, unsure) = str(gate.evidence.get("node")), evidence.places(gate)
    label = NodeNames[node.upper()]() if node.upper() in NodeNames.__members__ else node
    if sure:
        phrase = Gates.GATE_WRITTEN if needs_change(gate) else Gates.GATE_REACHED
        return Verdict.PASS, phrase(node=label), sure
    if unsure:
        return Verdict.REVIEW, Gates.GATE_MAYBE_WRITTEN(node=label), unsure
    return None, Gates.GATE_IDLE(), []
