"""The contract of an archetype."""

from copy import deepcopy
from typing import Any

from gatescope.base.verdict import Verdict
from gatescope.sessions.events.types import AnyAction, Event
from gatescope.sessions.rules.archetype import Archetype
from gatescope.sessions.rules.findings import Finding
from gatescope.sessions.rules.rulebook import Rulebook
from gatescope.testing.plugins import require
from gatescope.testing.samples import varied_session
from gatescope.testing.session import Session, StrictJudge, only_rule


def check_archetype(archetype: Archetype, /, *sessions: Session, **params: Any) -> None:
    """Judge your sessions, and one with every kind of event, in each way that Gatescope does.

    The findings must not depend on where a run stopped, nor on what the guard asked. Events must stay as they
    were, a FAIL must cite its evidence, and a session in which nothing happened must not pass.
    """
    book = only_rule(archetype, params)
    require(type(archetype).__doc__, "It needs a docstring, which the setup guide shows.")
    archetype.Params.model_json_schema()
    require(Verdict.PASS not in Session().verdicts(archetype, **params), "It passes an empty session.")
    for session in (*sessions, varied_session()):
        findings = session.findings(archetype, **params)
        require(all(f.evidence for f in findings if f.verdict is Verdict.FAIL), "A FAIL cites no event.")
        require(_resumed(book, session) == findings, "It remembers something outside `self.state`.")
        require(_guarded(book, session) == findings, "`before` changes its state.")
        require(_leaves_events_alone(book, session), "It changes an event, which other rules get too.")
        session.audit(archetype, **params)


def _resumed(book: Rulebook, session: Session) -> list[Finding]:
    judge, findings = StrictJudge(book, session.cwd), []
    for event in session.events:
        findings += judge.feed_all([event])
        judge = StrictJudge(book, session.cwd, judge.save())
    return findings + judge.close(turn_over=True)


def _guarded(book: Rulebook, session: Session) -> list[Finding]:
    judge, findings = StrictJudge(book, session.cwd), []
    for event in session.events:
        if isinstance(event, AnyAction):
            judge.before([deepcopy(event)])
        findings += judge.feed_all([event])
    return findings + judge.close(turn_over=True)


def _leaves_events_alone(book: Rulebook, session: Session) -> bool:
    judge, shown = StrictJudge(book, session.cwd), list[tuple[Event, Event]]()
    judge.watch = lambda event: shown.append((event, deepcopy(event)))
    for event in session.events:
        shown.clear()
        judge.feed_all([event])
        if any(now != before for now, before in shown):
            return False
    return True
