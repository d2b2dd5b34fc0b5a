"""What an archetype yields: a verdict on one opportunity, why, and the events that prove it."""

from msgspec import Struct

from gatescope.base.messages import Message
from gatescope.base.verdict import Verdict
from gatescope.sessions.events.describe import describe
from gatescope.sessions.events.types import Event


class Cite(Struct, array_like=True, frozen=True, gc=False):
    """Points at an event. Small enough to keep in a state."""

    seq: int
    turn: int
    text: str
    step: int = 0

    @property
    def place(self) -> tuple[int, int]:
        """Sorts cites in the order in which their events happened."""
        return self.seq, self.step


class Finding(Struct, omit_defaults=True, gc=False):
    """A rule's verdict on one opportunity. Make one with `passed`, `failed` or `unproven`."""

    verdict: Verdict
    reason: Message
    evidence: list[Cite] = []
    waste: int | None = None
    """Tokens that were spent for nothing."""
    tag: str = ""
    turn: int = 0
    """The turn that is judged. The core sets it, and the rest, from the event at hand."""
    rule: str = ""
    seq: int = 0
    time: float = 0.0
    statement: str = ""
    """The sentence of the reply that is judged, if the finding is about one."""
    output: str = ""
    """The lines of a command's output that decide."""
    command: str | None = None
    """What the agent should run, for the guard to name. Empty asks for the repo's own tests."""


def cite(event: Event) -> Cite:
    """Keep this in a state, to give as evidence later."""
    return Cite(event.seq, event.turn, describe(event), getattr(event, "step", 0))


Evidence = Event | Cite | None


def _cites(evidence: tuple[Evidence, ...]) -> list[Cite]:
    return [each if isinstance(each, Cite) else cite(each) for each in evidence if each is not None]


def passed(reason: Message, *evidence: Evidence, turn: int = 0) -> Finding:
    """PASS. The evidence is events, or cites of them."""
    return Finding(Verdict.PASS, reason, _cites(evidence), turn=turn)


def failed(
    reason: Message, *evidence: Evidence, waste: int | None = None, tag: str = "", turn: int = 0
) -> Finding:
    """FAIL. The guard sends an agent back only on a finding that has evidence."""
    return Finding(Verdict.FAIL, reason, _cites(evidence), waste, tag, turn)


def unproven(reason: Message, *evidence: Evidence, turn: int = 0) -> Finding:
    """REVIEW: the log shows neither that the rule was kept nor that it was broken."""
    return Finding(Verdict.REVIEW, reason, _cites(evidence), turn=turn)
