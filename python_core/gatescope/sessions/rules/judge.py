"""Runs a rulebook over one session's events. Ingest, audit and the live guard all use this."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from gatescope.base.messages import Message
from gatescope.plugin_host.crashes import blame
from gatescope.sessions.events.codec import compress, encode, zstd
from gatescope.sessions.events.timeline import Timeline
from gatescope.sessions.events.types import (
    Action,
    AnyAction,
    Audit,
    Check,
    Command,
    Commit,
    Event,
    Logged,
    Outcome,
    Run,
    SessionEnd,
    TurnEnd,
)
from gatescope.sessions.rules.archetype import Archetype
from gatescope.sessions.rules.findings import Finding, unproven
from gatescope.sessions.rules.requests import Requests
from gatescope.sessions.rules.rulebook import Rulebook
from gatescope.sessions.rules.steps import COMPOSITE, steps_of
from gatescope.sessions.statements.closing import Closing

Handler = Callable[[Any], Iterable[Finding] | None]


class _JudgeState(Struct):
    timeline: Timeline = field(default_factory=Timeline)
    closing: Closing = field(default_factory=Closing)
    states: dict[str, bytes] = {}
    broken: dict[str, Message] = {}
    requests: Requests = field(default_factory=Requests)


class Judge:
    """Folds every rule of a rulebook over one session.

    Feed it the events in order, and then `close` or `audit` it. It goes on from what `save` gave, so an
    appended turn costs only its own events. A rule that crashes is REVIEW, and the others go on.
    """

    def __init__(
        self, book: Rulebook, cwd: str, saved: bytes | None = None, branch: str = "", remote: str = ""
    ) -> None:
        memory = msgspec.msgpack.decode(zstd.decompress(saved), type=_JudgeState) if saved else _JudgeState()
        self.book, self.timeline = book, memory.timeline
        self.workspace = book.workspace(cwd, branch, remote)
        self.watch: Callable[[Event], None] | None = None
        """Is shown every event that the rules are."""
        self._closing = memory.closing
        self._broken, self._requests = memory.broken, memory.requests
        self._exemptions = {rule.id: rule.exemptions for rule in book.rules if rule.exemptions}
        self._folds: dict[str, Archetype] = {}
        self._handlers: dict[type[Event], list[tuple[str, Handler]]] = {}
        for rule in book.rules:
            if rule.enabled and rule.archetype and rule.params is not None and rule.id not in self._broken:
                workspace = (
                    rule.pinned_in.workspace(cwd, branch, remote) if rule.pinned_in else self.workspace
                )
                try:
                    self._folds[rule.id] = rule.archetype.started(
                        rule.params, workspace, memory.states.get(rule.id)
                    )
                except Exception as error:
                    self._break(rule.id, rule.archetype, error)
        self._twins = {
            r.id: r.twin.id for r in book.rules if r.twin and r.twin.severity in (r.severity, "fail")
        }
        self._built_in = {
            r for r, fold in self._folds.items() if fold.__module__.startswith("gatescope_builtin.")
        }

    def feed(self, event: Logged) -> list[Finding]:
        """Take the next event of the log, and return what the rules find because of it."""
        findings: list[Finding] = []
        for complete in self.timeline.feed(event):
            self._deliver(complete, findings)
        self._closing.note(event)
        return findings

    def before(self, actions: list[AnyAction]) -> list[Finding]:
        """What the rules of severity fail would find if this call went through. Nothing is remembered."""
        call: list[Action] = []
        for action in map(copy, actions):
            action.outcome = Outcome.PASSED
            action.turn, action.seq = self.timeline.turn or 1, self.timeline.seq + 1
            call += [
                action,
                *(self.book.analyser.steps(action, foreseen=True) if type(action) is Command else ()),
            ]
        findings: list[Finding] = []
        for rule in self.book.rules:
            if rule.severity == "fail" and rule.id in self._folds and call:
                self._call([(rule.id, partial(self._foresee, rule.id))], call, call[0], findings)
        return findings

    def _foresee(self, rule: str, call: list[Action]) -> Iterable[Finding]:
        return self._folds[rule].before([action for action in call if self._waived(rule, action) is None])

    def _waived(self, rule: str, event: Event) -> list[Finding] | None:
        exemptions = self._exemptions.get(rule)
        return exemptions.waive(event, self._folds[rule], self._requests) if exemptions else None

    def _unless_waived(self, rule: str, handler: Handler, event: Event) -> Iterable[Finding] | None:
        waived = self._waived(rule, event)
        return handler(event) if waived is None else waived

    def save(self) -> bytes:
        """All that it remembers, for a later Judge to go on from."""
        states = {}
        for rule, fold in list(self._folds.items()):
            try:
                states[rule] = encode(fold.state)
            except Exception as error:
                self._break(rule, fold, error)
        return compress(_JudgeState(self.timeline, self._closing, states, self._broken, self._requests))

    def copy(self) -> "Judge":
        """One to close or to audit, while this one goes on. Its cost grows with the session."""
        place = self.workspace
        return Judge(self.book, place.cwd, self.save(), place.branch, place.remote)

    def close(self, *, turn_over: bool) -> list[Finding]:
        """The verdicts that hold if the session ends here. Save first, as the fold cannot go on."""
        findings: list[Finding] = []
        for event in self.timeline.end_turn(every_window=True) if turn_over else ():
            self._deliver(event, findings)
        end = SessionEnd(turn=self.timeline.turn or 1, seq=self.timeline.seq, time=self.timeline.time)
        self._deliver(end, findings)
        return findings + [self._placed(rule, unproven(fault), end) for rule, fault in self._faults()]

    def audit(self, history: Iterable[Finding], *, at_commit: bool = False) -> list[Finding]:
        """What stands if the work is called done now. The fold cannot go on after this."""
        past, final = [*history, *self.close(turn_over=True)], list[Finding]()
        line = self.timeline
        self._deliver(Audit(turn=line.turn or 1, seq=line.seq, time=line.time, at_commit=at_commit), final)
        decides = self.rules_with_audit
        faults = [self._placed(rule, unproven(fault), Audit()) for rule, fault in self._faults()]
        reasons = {fault.reason for fault in faults}
        return [f for f in past if f.rule not in decides and f.reason not in reasons] + final + faults

    @property
    def rules_with_audit(self) -> set[str]:
        """Those whose earlier findings an audit sets aside, for what their `on_audit` yields."""
        return {rule for rule, fold in self._folds.items() if hasattr(fold, "on_audit")}

    def _faults(self) -> Iterator[tuple[str, Message]]:
        yield from (
            (rule.id, problem) for rule in self.book.rules if rule.enabled for problem in rule.problems
        )
        yield from self._broken.items()

    def _deliver(self, event: Event, findings: list[Finding]) -> None:
        kind, late = type(event), getattr(event, "late", False)
        if late and kind not in (Command, Run, Check, Commit):
            return
        if type(event) is TurnEnd and (reply := self._closing.take(event, self.book.analyser.check_named)):
            self._deliver(reply, findings)
        if self.watch:
            self.watch(event)
        if self._exemptions:
            self._requests.note(event)
        handlers = self._handlers.get(kind)
        if late or handlers is None:
            handlers = self._handlers_for(kind, late)
        self._call(handlers, event, event, findings)
        if kind in COMPOSITE:
            for step in steps_of(event, self.book.analyser, self.workspace.cwd):
                self._deliver(step, findings)

    def _handlers_for(self, kind: type[Event], late: bool) -> list[tuple[str, Handler]]:
        folds = [(r, f) for r, f in self._folds.items() if not late or (f.wants_late and kind is not Command)]
        handlers = [(rule, getattr(fold, name)) for rule, fold in folds for name in fold.handlers(kind)]
        handlers = [
            (r, partial(self._unless_waived, r, h) if r in self._exemptions else h) for r, h in handlers
        ]
        return handlers if late else self._handlers.setdefault(kind, handlers)

    def _call(
        self, handlers: list[tuple[str, Handler]], argument: object, at: Event, findings: list[Finding]
    ) -> None:
        for rule, handler in handlers:
            try:
                if found := handler(argument):
                    for finding in found:
                        placed = self._placed(rule, finding, at)
                        if rule not in self._twins or replace(placed, rule=self._twins[rule]) not in findings:
                            findings.append(placed)
            except (Exception, SystemExit) as error:
                if rule in self._folds:
                    self._break(rule, self._folds[rule], error)

    def _placed(self, rule: str, finding: Finding, at: Event) -> Finding:
        if rule not in self._built_in:
            finding = msgspec.msgpack.decode(encode(finding), type=Finding)  # what is stored must load again
        finding.rule = rule
        finding.seq, finding.time = at.seq or self.timeline.seq, at.time or self.timeline.time
        finding.turn = finding.turn or at.turn or self.timeline.turn or 1
        return finding

    def _break(self, rule: str, archetype: Archetype, error: BaseException) -> None:
        """The rule is unproven for the whole session, and the others go on."""
        self._broken[rule] = blame(archetype, error)
        self._folds.pop(rule, None)
        self._handlers = {}
