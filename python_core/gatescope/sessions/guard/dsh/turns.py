"""Judges a session by DSH's own turns.

DSH also begins a turn for a goal's next round or a subagent's report. To the rules those carry on the
turn of the last prompt, but the chat shows each under a reply of its own.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from copy import copy
from dataclasses import dataclass, field
from itertools import chain

from gatescope.sessions.events.types import MAIN, Action, Logged, Prompt, Reply
from gatescope.sessions.guard.dsh.changed_files import explain_changes
from gatescope.sessions.guard.dsh.exhibits import Exhibit, exhibit_of
from gatescope.sessions.guard.dsh.journal import Listing
from gatescope.sessions.guard.line import deciding
from gatescope.sessions.guard.live import Guard
from gatescope.sessions.rules.findings import Finding


@dataclass
class ChatTurn:
    """One of DSH's turns, with the events that belong to it."""

    number: int
    started: int
    """In milliseconds."""
    events: defaultdict[str, list[Logged]] = field(default_factory=lambda: defaultdict(list))
    """By window. They are dropped once the next turn is judged."""
    listings: list[Listing] = field(default_factory=list)
    """Those that have not been applied yet."""
    prompts: range = range(0)
    """The turns, as the rules count them, that it is part of."""
    after_seq: int = 0
    has_ended: bool = False
    completes_goal: bool = False
    ended_with: list[Finding] | None = None
    """Its findings, if they could not be told apart from those of later turns."""
    open_work: list[Finding] = field(default_factory=list)
    """What stands in for them if they say nothing of the code that it changed."""

    @property
    def opens_with_prompt(self) -> bool:
        """Whether a person began it, and not a goal or a subagent's report."""
        first = next(
            (event for event in self.events[MAIN] if isinstance(event, Prompt | Reply | Action)), None
        )
        return type(first) is Prompt

    def own(self, findings: list[Finding]) -> list[Finding]:
        """Those of the session's findings that arose in this turn."""
        if self.ended_with is not None:
            return self.ended_with
        return [
            finding for finding in findings if finding.turn in self.prompts and finding.seq > self.after_seq
        ]


class ChatTurns:
    """Sorts a session's events into DSH's turns, and feeds them to the guard in that order."""

    def __init__(self, guard: Guard) -> None:
        self.all = [ChatTurn(0, 0)]
        self.exhibits: dict[int, Exhibit] = {}
        """The edits and calls that findings may cite, by `seq`."""
        self._guard = guard
        self._current = 0
        """The index of the turn that is being judged."""
        self._judged: defaultdict[str, int] = defaultdict(int)
        """How many of its events, by window."""
        self._before_current: Guard | None = None
        self._prompts_before = 0

    def begin(self, number: int, started: int) -> None:
        self.all.append(ChatTurn(number, started))

    def at(self, time: float) -> int:
        """The index of the turn that had begun last at this time, in milliseconds."""
        return max(0, bisect_right(self.all, time, key=lambda turn: turn.started) - 1)

    def number_at(self, seq: int) -> int:
        """The number of the turn in which an event was judged."""
        return self.all[
            bisect_left(self.all, seq, 1, self._current + 1, key=lambda turn: turn.after_seq) - 1
        ].number

    def add(self, events: list[Logged]) -> None:
        """A subagent's event goes to the turn that ran at its time, unless that was judged already."""
        for event in events:
            index = -1 if event.window == MAIN else max(self._current, self.at(event.time * 1000))
            self.all[index].events[event.window].append(event)

    def add_listing(self, listing: Listing) -> None:
        self.all[-1].listings.append(listing)

    def guard(self) -> Guard:
        """Brought up to date."""
        self._judge()
        while self._current + 1 < len(self.all):
            self._advance()
            self._judge()
        return self._guard

    def findings(self) -> dict[int, list[Finding]]:
        """Those of each turn, by its number."""
        by_prompt = defaultdict(list)
        for finding in self.guard().findings():
            by_prompt[finding.turn].append(finding)
        own = {turn.number: turn.own([f for at in turn.prompts for f in by_prompt[at]]) for turn in self.all}
        last = self.all[-1]
        own[last.number] = self._with_goal(last, own[last.number])
        last.open_work = self._guard.open_work(last.after_seq) if last.has_ended else []
        return {
            turn.number: own[turn.number]
            + ([] if deciding(own[turn.number], self._guard.book) else turn.open_work)
            for turn in self.all
        }

    def _with_goal(self, turn: ChatTurn, findings: list[Finding]) -> list[Finding]:
        """To complete a goal is to claim that all the work is done, whatever the reply says."""
        unresolved = self._guard.against_completion() if turn.completes_goal else []
        known = {finding.reason for finding in findings}
        return findings + [finding for finding in unresolved if finding.reason not in known]

    def _advance(self) -> None:
        ended, turn = self.all[self._current : self._current + 2]
        if ended.prompts and (ended.completes_goal or not turn.opens_with_prompt):
            ended.ended_with = self._with_goal(ended, ended.own(self._guard.findings()))
        ended.open_work = self._guard.open_work(ended.after_seq)
        ended.events.clear()
        self._current, self._judged, turn.after_seq = self._current + 1, defaultdict(int), self._guard.seq
        self._prompts_before = self._guard.turn
        # Only the last turn can still get a listing, which may change what its commands did.
        self._before_current = self._guard.copy() if turn is self.all[-1] else None

    def _judge(self) -> None:
        turn = self.all[self._current]
        news = [
            explain_changes(list(chain(*turn.events.values())), listing, self._guard)
            for listing in turn.listings
        ]
        turn.listings = []
        if any(news) and any(self._judged.values()) and self._before_current:
            self._guard, self._judged = self._before_current.copy(), defaultdict(int)
        # The fold writes into its events, and these may have to be judged again.
        fresh = {
            window: list(map(copy, events[self._judged[window] :])) for window, events in turn.events.items()
        }
        fresh = {window: events for window, events in fresh.items() if events}
        if not fresh:
            return
        self._guard.follow(fresh)
        for window, events in fresh.items():
            self._judged[window] += len(events)
            self.exhibits |= {event.seq: shown for event in events if (shown := exhibit_of(event))}
        first = self._prompts_before + turn.opens_with_prompt
        turn.prompts = range(first or 1, (self._guard.turn or 1) + 1)
