"""When an agent that wants to stop is sent back to work, and what it is told."""

from pathlib import Path
from typing import NamedTuple

from gatescope.base.messages import Message
from gatescope.base.phrases.guard import Guarding
from gatescope.base.verdict import Verdict
from gatescope.sessions.guard.live import Guard
from gatescope.sessions.guard.repo_command import repo_command
from gatescope.sessions.guard.told import is_first, was_told
from gatescope.sessions.rules.findings import Finding

MOST_RETURNS = 2
"""How often in one turn an agent is sent back, whatever the causes."""


class SendBack(NamedTuple):
    """The guard's answer to an agent that wants to stop."""

    findings: list[Finding] = []
    messages: list[Message] = []
    """For the model. Empty if it may stop."""
    unheeded: Message | None = None
    """For the person: it was sent back, and stops all the same."""


def send_back(guard: Guard, last_words: str | None = None, *, on_review: bool = False) -> SendBack:
    """Only a FAIL interrupts, unless `on_review`, and each cause interrupts once."""
    lapses = [each for each in guard.lapses(last_words) if on_review or each.verdict is Verdict.FAIL]
    if not lapses:
        return SendBack()
    session, returns = guard.session_id, times_sent_back(guard)
    new = [each for each in lapses if returns < MOST_RETURNS and is_first(session, _cause(each))]
    if not new:
        return SendBack(unheeded=Guarding.STOPPED_UNPROVEN(reason=lapses[0].reason) if returns else None)
    is_first(session, _return(guard, returns))
    return SendBack(new, objections(guard, new))


def times_sent_back(guard: Guard) -> int:
    """In this turn."""
    return sum(was_told(guard.session_id, _return(guard, count)) for count in range(MOST_RETURNS))


def objections(guard: Guard, findings: list[Finding]) -> list[Message]:
    """What is wrong, and the command that would put it right: the agent's own, or else the repo's."""
    commands = list(dict.fromkeys(each.command for each in findings if each.command))
    if not commands and any(each.command == "" for each in findings):
        own = [pattern for check in guard.book.model.checks for pattern in check.commands]
        commands = own[:1] or [repo_command(Path(guard.workspace.cwd), Path(guard.workspace.root))]
    advice = [Guarding.RUN(command=command) for command in commands[:3] if command]
    return [Guarding.TURN_UNPROVEN(), *guard.told(findings), *advice, Guarding.PROVE_OR_ADMIT()]


def _cause(finding: Finding) -> str:
    """The same complaint about the same step. The last evidence is left out, as it may be the reply."""
    steps = [step.seq for step in finding.evidence[:-1]]
    return f"cause {finding.rule} {finding.reason.en} {steps or finding.turn}"


def _return(guard: Guard, count: int) -> str:
    return f"return {guard.turn} {count}"
