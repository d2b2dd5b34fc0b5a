"""Which findings an acceptance covers, and whether the judged session made it itself."""

from collections.abc import Iterable
from typing import NamedTuple

from gatescope.base.judgement import Acceptance
from gatescope.base.messages import Message
from gatescope.base.verdict import Verdict
from gatescope.sessions.acceptance.records import acceptances_of
from gatescope.sessions.events.types import Action, Change, Command, Event, Outcome
from gatescope.sessions.rules.findings import Finding
from gatescope.sessions.workspace.view import Workspace

_UNANSWERED_SECONDS = 600
"""How long a command without a result is taken to have run."""


class _Span(NamedTuple):
    began: float
    ended: float
    in_background: bool
    names_accept: bool


class AcceptanceScope:
    """Takes note of a session's events, so that it can weigh acceptances that are made at any later time."""

    def __init__(self, session_id: str, workspace: Workspace) -> None:
        self.session_id, self._workspace = session_id, workspace
        self._times: dict[int, float] = {}
        self._code_changes: dict[int, int] = {}
        """The time of each action, and the turn of each that changed code, by its place."""
        self._commands: list[_Span] = []
        self._scripts: list[str] = []
        """What the agent ran or wrote that speaks of accepting."""

    def copy(self) -> "AcceptanceScope":
        twin = AcceptanceScope(self.session_id, self._workspace)
        twin._times, twin._code_changes = {**self._times}, {**self._code_changes}
        twin._commands, twin._scripts = [*self._commands], [*self._scripts]
        return twin

    def note(self, event: Event) -> None:
        """Take each event that the rules see."""
        if not isinstance(event, Action) or event.outcome is Outcome.REFUSED:
            return
        self._times[event.seq] = event.time
        if type(event) is Change:
            self._note_text(event.added)
            if self._workspace.changes_code(event):
                self._code_changes[event.seq] = event.turn
        elif type(event) is Command:
            is_open = event.outcome is Outcome.RUNNING or not event.ended
            ended = event.time + _UNANSWERED_SECONDS if is_open else event.ended
            in_background = event.outcome is Outcome.RUNNING or event.late
            self._commands.append(_Span(event.time, ended, in_background, self._note_text(event.text)))

    def _note_text(self, text: str) -> bool:
        if names_accept := "accept" in text and "reason" in text and "rule" in text:
            self._scripts.append(_letters(text))
        return names_accept

    def is_own(self, acceptance: Acceptance) -> bool:
        """The session typed its reason, or was running a command that may have made it.

        At a terminal or in the viewer a person may well accept while the agent's tests run.
        """
        typed, at = _letters(f"reason {acceptance.reason}"), acceptance.at.timestamp()
        return any(typed in script for script in self._scripts) or any(
            span.names_accept or (acceptance.via == "script" and not span.in_background)
            for span in self._commands
            if span.began <= at <= span.ended
        )

    def valid(self) -> list[Acceptance]:
        """The session's acceptances as they are now, less those that it made itself."""
        return [each for each in acceptances_of(self.session_id) if not self.is_own(each)]

    def refusals(self) -> list[Message]:
        """A sentence for each acceptance that does not count, since the session made it itself."""
        return [each.refused() for each in acceptances_of(self.session_id) if self.is_own(each)]

    def covering(self, finding: Finding, valid: Iterable[Acceptance]) -> Acceptance | None:
        """The acceptance that keeps this finding from blocking, if there is one."""
        found = (each for each in valid if self._covers(each, finding))
        return None if finding.verdict is Verdict.PASS else next(found, None)

    def _covers(self, acceptance: Acceptance, finding: Finding) -> bool:
        """An audit may repeat a lapse under a later turn. That is covered too, but new work never is."""
        arose = max((cite.turn for cite in finding.evidence), default=finding.turn)
        if finding.rule != acceptance.rule or not min(arose, finding.turn) <= acceptance.turn <= finding.turn:
            return False
        changes = {seq: turn for seq, turn in self._code_changes.items() if seq <= finding.seq}
        actions = (*changes, *(cite.seq for cite in finding.evidence))
        is_later = any(self._times.get(seq, 0) > acceptance.until.timestamp() for seq in actions)
        return not is_later and max(changes.values(), default=0) <= acceptance.turn


def _letters(text: str) -> str:
    """The same however a shell or a form quotes it."""
    return "".join(filter(str.isalnum, text))
