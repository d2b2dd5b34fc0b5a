"""Findings and the guard's acts, as the chat shows them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

from gatescope.base.messages import Language, Message
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.sessions.events.paths import relative
from gatescope.sessions.guard.dsh.journal import ActKind
from gatescope.sessions.guard.dsh.stream import Stream
from gatescope.sessions.guard.dsh.turns import ChatTurn
from gatescope.sessions.guard.line import deciding, title_of
from gatescope.sessions.rules.findings import Cite, Finding

_MOST_CITED = 6
_FILLER = re.compile(r"([ .=_*#~-])\1{11,}")
"""Rules and padding that a runner draws across a terminal's width."""


class ShownEvidence(Model):
    """An edit or a call that a finding cites."""

    kind: Literal["edit", "command", "call"]
    turn: int
    text: str
    diff: list[str]


class ShownFinding(Model):
    """A finding in the chat. A brief one has no evidence and no output."""

    verdict: Verdict
    turn: int
    """As DSH counts them."""
    title: Message
    statement: str
    reason: Message
    evidence: list[ShownEvidence] = []
    output: str = ""


class ShownAct(Model):
    """Something that the guard did in a turn, and how often."""

    kind: ActKind | Literal["unproven"]
    turn: int
    call: str = ""
    grounds: list[str]
    count: int = 1


class SessionView:
    """A session as it stands now."""

    def __init__(self, stream: Stream, language: Language) -> None:
        self._stream, self._language = stream, language
        self.turns = stream.turns()
        self.book = stream.book
        self.findings = self.turns.findings()
        self._acts: dict[int, Counter[tuple[ActKind, str, tuple[str, ...]]]] = {}
        for act in stream.journal.acts.values():
            self._acts.setdefault(act.started, Counter())[act.kind, act.call, (*act.grounds[language],)] += 1

    def deciding(self, turn: ChatTurn) -> list[Finding]:
        """The findings that make up a turn's verdict."""
        return deciding(self.findings[turn.number], self.book)

    def advice(self, turn: ChatTurn) -> list[Finding]:
        """What the rules that decide nothing hold against a turn."""
        advisers = {rule.id for rule in self.book.rules if rule.severity != "fail"}
        return [f for f in self.findings[turn.number] if f.rule in advisers and f.verdict is not Verdict.PASS]

    def brief(self, finding: Finding, turn: ChatTurn) -> ShownFinding:
        """A finding for a line of its own."""
        return ShownFinding(
            verdict=finding.verdict,
            turn=turn.number,
            title=title_of(finding.rule, self.book),
            statement=finding.statement,
            reason=finding.reason,
        )

    def in_full(self, finding: Finding, turn: ChatTurn) -> ShownFinding:
        """A finding with the last actions that it cites, and the output that decides."""
        evidence = list(self._evidence(finding.evidence))[-_MOST_CITED:]
        output = _FILLER.sub(lambda filler: filler[0][:12], finding.output)
        return self.brief(finding, turn).model_copy(update={"evidence": evidence, "output": output})

    def acts(self, turn: ChatTurn) -> list[ShownAct]:
        """What the guard did in a turn, and whether sending the agent back was in vain."""
        acts = [
            ShownAct(kind=kind, turn=turn.number, call=call, grounds=list(grounds), count=count)
            for (kind, call, grounds), count in self._acts.get(turn.started, Counter()).items()
        ]
        returns = [ground for act in acts if act.kind == "sent_back" for ground in act.grounds]
        reasons = [
            f.reason.text(self._language) for f in self.deciding(turn) if f.verdict is not Verdict.PASS
        ]
        if returns and reasons:
            acts.append(ShownAct(kind="unproven", turn=turn.number, grounds=reasons[:1]))
        return acts

    def _evidence(self, cites: Iterable[Cite]) -> Iterator[ShownEvidence]:
        for seq in sorted({cite.seq for cite in cites}):
            if exhibit := self.turns.exhibits.get(seq):
                text, diff = exhibit.shown()
                text = relative(text, self._stream.cwd) if exhibit.kind == "edit" else text
                yield ShownEvidence(kind=exhibit.kind, turn=self.turns.number_at(seq), text=text, diff=diff)
