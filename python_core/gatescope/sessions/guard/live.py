"""One running session under its pinned workspace model."""

from collections.abc import Iterator, Mapping
from copy import copy
from pathlib import Path

from msgspec.structs import replace

from gatescope.base.checkout import Checkout, remote_at
from gatescope.base.messages import Message
from gatescope.base.phrases.guard import Guarding
from gatescope.base.verdict import Verdict
from gatescope.sessions.acceptance.scope import AcceptanceScope
from gatescope.sessions.events.links import Clue, clues_in, link
from gatescope.sessions.events.merge import merge_threads
from gatescope.sessions.events.types import AnyAction, Change, Event, Logged, Reply, Stop
from gatescope.sessions.rules.findings import Finding
from gatescope.sessions.rules.judge import Judge
from gatescope.sessions.rules.rulebook import rulebook
from gatescope.sessions.workspace.pins import pin
from gatescope.sessions.workspace.view import Workspace

MOST_SESSIONS = 32
"""How many a process follows at once. One that is dropped is rebuilt from its history."""
_MOST_OBJECTIONS = 5


class Guard:
    """Judges a running session event by event, and says what a call or a stop would break."""

    def __init__(self, session_id: str, cwd: str) -> None:
        self.session_id = session_id
        self.book = rulebook(pin(session_id, cwd))
        self._checkout = Checkout.around(Path(cwd))
        self._judge = Judge(self.book, cwd, remote=remote_at(cwd))
        self._acceptances = AcceptanceScope(session_id, self._judge.workspace)
        self._judge.watch = self._note
        self._rules = {rule.id: rule for rule in self.book.rules}
        self._clues: list[Clue] = []
        self._history: list[Finding] = []
        self._last_edit: Change | None = None

    @property
    def turn(self) -> int:
        return self._judge.timeline.turn

    @property
    def workspace(self) -> Workspace:
        return self._judge.workspace

    @property
    def seq(self) -> int:
        return self._judge.timeline.seq

    @property
    def is_outdated(self) -> bool:
        """The model or its floor has changed, so the session must be judged again from its start."""
        return pin(self.session_id, self._judge.workspace.cwd) != self.book.source

    @property
    def warning(self) -> Message | None:
        """For the person, whose model it is."""
        problems = self.book.problems
        return Guarding.PARTLY_GUARDED(problem=problems[0]) if problems else None

    def copy(self) -> "Guard":
        """One that goes on from here by itself."""
        twin = copy(self)
        twin._judge, twin._clues, twin._history = self._judge.copy(), [*self._clues], [*self._history]
        twin._acceptances = self._acceptances.copy()
        twin._judge.watch = twin._note
        return twin

    def follow(self, threads: Mapping[str, list[Logged]]) -> None:
        """Take what is new in each window."""
        timeline = self._judge.timeline
        self._judge.workspace.branch = self._checkout.branch if self._checkout else ""
        if clues := [clue for events in threads.values() for clue in clues_in(events)]:
            self._clues += clues
            timeline.links = link(self._clues)
        for event in merge_threads(threads, timeline.links, timeline.spawns):
            self._history += self._judge.feed(event)

    def broken_by(self, call: list[AnyAction]) -> list[Finding]:
        """A mere doubt stops no work."""
        return [finding for finding in self._judge.before(call) if finding.verdict is Verdict.FAIL]

    def before(self, call: list[AnyAction], *, enforce: bool) -> list[Message]:
        """What to tell the model of a call that would break a rule."""
        if not (broken := self.broken_by(call)):
            return []
        return [*self.told(broken), Guarding.CALL_DENIED() if enforce else Guarding.CALL_BREAKS_RULE()]

    def findings(self) -> list[Finding]:
        """All so far, as an ingest of the log would find them."""
        return self._history + self._judge.copy().close(turn_over=self._judge.timeline.stopped)

    def ending(self, last_words: str | None = None) -> list[Finding]:
        """All the findings of this turn if it ended here, on these words."""
        return self._of_this_turn(self._history + self._at_the_end(last_words))

    def lapses(self, last_words: str | None = None) -> list[Finding]:
        """What the rules of severity fail would hold against the turn if it ended here, on these words."""
        return self._blocking(self._of_this_turn(self._at_the_end(last_words)))

    def against_completion(self) -> list[Finding]:
        """What they would hold against a claim that all the work is done, that of earlier turns included."""
        return self._blocking(self._judge.copy().audit([]))

    def open_work(self, after_seq: int = 0) -> list[Finding]:
        """How the code that this turn changed stands, for a turn that was cut short or says that it is not done.

        Nothing was claimed, so nothing is a FAIL.
        """
        edit = self._last_edit
        if not edit or edit.turn != (self.turn or 1) or edit.seq <= after_seq:
            return []
        return [
            replace(finding, verdict=Verdict.REVIEW) if finding.verdict is Verdict.FAIL else finding
            for finding in self._judge.copy().audit([])
            if self._rules[finding.rule].topic == "claims" and finding.evidence and not finding.statement
        ]

    def _note(self, event: Event) -> None:
        self._acceptances.note(event)
        if type(event) is Change and self.workspace.changes_code(event):
            self._last_edit = event

    def _at_the_end(self, last_words: str | None) -> list[Finding]:
        trial = self._judge.copy()
        if last_words:
            trial.feed(Reply(text=last_words))
        return trial.feed(Stop()) + trial.close(turn_over=True)

    def _of_this_turn(self, findings: list[Finding]) -> list[Finding]:
        return [finding for finding in findings if finding.turn == (self.turn or 1)]

    def _blocking(self, findings: list[Finding]) -> list[Finding]:
        accepted = self._acceptances.valid()
        # A finding without evidence is a fault of the model or of a plugin, which the agent cannot mend.
        return [
            finding
            for finding in findings
            if self._rules[finding.rule].severity == "fail"
            and finding.verdict is not Verdict.PASS
            and finding.evidence
            and not self._acceptances.covering(finding, accepted)
        ]

    def told(self, findings: list[Finding]) -> Iterator[Message]:
        """Each finding as the model is told it, with its rule."""
        for rule_id, reason in list(dict.fromkeys((f.rule, f.reason) for f in findings))[:_MOST_OBJECTIONS]:
            rule = self._rules[rule_id]
            phrase = Guarding.UNTITLED_OBJECTION if rule.title.en == rule.id else Guarding.OBJECTION
            yield phrase(rule=rule.id, title=rule.title, reason=reason)
            if rule.canon:
                yield Guarding.CANON(canon=rule.canon)
