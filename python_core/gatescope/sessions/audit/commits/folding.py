"""Runs the rules over a session, and asks them at each of its commits."""

from collections.abc import Container, Iterator, Sequence
from itertools import islice

from gatescope.base.verdict import Verdict
from gatescope.sessions.audit.commits.git_log import GitCommit
from gatescope.sessions.audit.commits.ties import Tie
from gatescope.sessions.audit.commits.work import Work
from gatescope.sessions.rules.findings import Finding
from gatescope.sessions.rules.judge import Judge
from gatescope.sessions.rules.rulebook import Rulebook


def fold(ties: Sequence[Tie], audited: Container[GitCommit], book: Rulebook) -> list[Work]:
    """`ties` are one session's, in order. The session is folded once, however many commits it made."""
    session = ties[0].footprint.session
    judge, history, position = session.judge(book), list[Finding](), 0
    events = session.history.events(judge.timeline)
    works = [Work(tie, list(ties[:at])) for at, tie in enumerate(ties) if tie.commit in audited]
    for work in works:
        for event in islice(events, work.tie.position - position):
            history += judge.feed(event)
        position, work.open_findings = work.tie.position, open_findings(judge)
        if any(finding.verdict is not Verdict.PASS for finding in work.open_findings):
            work.state = judge.save()
    # A rule such as "push after a commit" can only be judged on what followed.
    history += [finding for event in events for finding in judge.feed(event)]
    history += [finding for finding in judge.close(turn_over=True) if finding.evidence]
    answering = judge.rules_with_audit
    for work in works:
        work.incidents = list(_incidents(work, [f for f in history if f.rule not in answering], audited))
    return works


def open_findings(judge: Judge) -> list[Finding]:
    """What `on_audit` yields now, and the faults of the model or of a plugin, which cite nothing."""
    answering = judge.rules_with_audit
    return [
        finding
        for finding in judge.copy().audit([], at_commit=True)
        if finding.rule in answering or not finding.evidence
    ]


def _incidents(work: Work, findings: list[Finding], audited: Container[GitCommit]) -> Iterator[Finding]:
    """Those about what the agent did since its last commit that is merged or has a verdict of its own."""
    footprint = work.tie.footprint
    settled = (tie for tie in work.earlier if tie.commit not in audited or tie.commit.code)
    after = max((tie.moment.seq for tie in settled), default=0)
    for finding in findings:
        actions = (cite.seq for cite in finding.evidence if cite.seq in footprint.actions)
        if after < max(actions, default=finding.seq) <= work.tie.moment.seq:
            yield finding
