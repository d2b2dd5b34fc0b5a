"""Work that a later commit of the range checked is checked."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec.structs import replace

from gatescope.base.checkout import Checkout
from gatescope.base.phrases.commits import Commits
from gatescope.base.verdict import Verdict
from gatescope.sessions.audit.commits.folding import open_findings
from gatescope.sessions.audit.commits.git_log import GitCommit
from gatescope.sessions.audit.commits.work import Work
from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.timeline import Timeline
from gatescope.sessions.events.types import Change, Check, Command, Logged, Read, Result, Search
from gatescope.sessions.rules.findings import Finding
from gatescope.sessions.rules.rulebook import Rulebook
from gatescope.sessions.workspace.checkouts import top_of
from gatescope.sessions.workspace.files import is_source

_MOST_OTHER_SESSIONS = 5
"""How many commits of other sessions are tried, since each costs a fold."""
_TOGETHER_SECONDS = 120
_GRAVITY = {Verdict.PASS: 0, Verdict.REVIEW: 1, Verdict.FAIL: 2}


class LaterChecks:
    """Lets a check that came with a later commit of the range count for an earlier one."""

    def __init__(self, works: Mapping[GitCommit, Sequence[Work]], book: Rulebook, checkout: Checkout) -> None:
        """`works` has every commit of the range, parents first."""
        self._works, self._book, self._checkout = works, book, checkout

    def open_findings(self, work: Work) -> list[Finding]:
        """The commit's own findings, except where a rule found the same work in a better state later on."""
        best = _by_rule(work.open_findings)
        for commit, findings in self._later(work) if work.state else ():
            for rule, later in _by_rule(findings).items():
                if rule in best and _gravity(later) < _gravity(best[rule]):
                    best[rule] = [_as_of(commit, finding, work, best[rule][0].turn) for finding in later]
            if not any(map(_gravity, best.values())):
                break
        return [finding for findings in best.values() for finding in findings]

    def _later(self, work: Work) -> Iterator[tuple[GitCommit, list[Finding]]]:
        others = []
        for commit in self._descendants(work.tie.commit):
            for later in self._works[commit]:
                if later.tie.footprint is not work.tie.footprint:
                    others.append(later)
                elif later.tie.position > work.tie.position:
                    yield commit, later.open_findings
        for later in islice(
            (each for each in others if each.is_behind and _had(each, work)), _MOST_OTHER_SESSIONS
        ):
            yield later.tie.commit, self._continued(work, later)

    def _descendants(self, first: GitCommit) -> Iterator[GitCommit]:
        """It comes first itself, since several sessions may be behind it."""
        family = {first.sha}
        for commit in self._works:
            if commit is first or not family.isdisjoint(commit.parents):
                family.add(commit.sha)
                yield commit

    def _continued(self, work: Work, later: Work) -> list[Finding]:
        """What stands if the other session's events, from when it had this work, are taken to follow it.

        That session was checking work of its own, so its checks count only if they reached this work's files.
        """
        own, other = work.tie.footprint.session, later.tie.footprint.session
        judge, since = own.judge(self._book, work.state), _finished(work, later)
        tops = top_of(other.cwd, self._checkout), top_of(own.cwd, self._checkout)
        checks: list[Check] = []
        judge.watch = lambda event: checks.append(event) if type(event) is Check else None
        for event in islice(other.history.events(Timeline()), later.tie.position):
            if event.time > since:
                judge.feed(_moved(event, *tops) if all(tops) else event)
        files = [file for file in work.tie.commit.code if is_source(file) and work.has_changed(file)]
        is_reached = all(any(_reaches(check, tops[1], file) for check in checks) for file in files)
        return open_findings(judge) if is_reached else []


def _reaches(check: Check, top: str, file: str) -> bool:
    """A run of the whole project's `tests` folder is taken to reach every file."""
    return any(check.covers(replace(check, scope=[place], shallow=[])) for place in (top, resolve(file, top)))


def _finished(work: Work, later: Work) -> float:
    """From when another session can have seen the work: its last edit if they share the commit, else the commit."""
    tie = work.tie
    if later.tie.commit is not tie.commit:
        return max(tie.moment.time, tie.commit.authored)
    edited = max((tie.footprint.last_change(file, tie.position) for file in tie.commit.files), default=0)
    return tie.footprint.moment(edited or tie.position).time


def _had(later: Work, work: Work) -> bool:
    """Whether the later session's checkout held the work. One that was rebased or merged onto it did not."""
    commit, moment = later.tie.commit, later.tie.moment
    as_made = commit.committed - moment.time < _TOGETHER_SECONDS or commit.committed == commit.authored
    moved_together = abs(commit.committed - work.tie.commit.committed) < _TOGETHER_SECONDS
    is_squash = commit.authored - moment.time > _TOGETHER_SECONDS and later.tie.made_at
    return moment.time > _finished(work, later) and (moved_together or (as_made and not is_squash))


def _moved(event: Logged, old: str, new: str) -> Logged:
    """As if it had happened in the other checkout."""
    if isinstance(event, Change | Read | Search):
        event.path = event.path.replace(old, new, 1)
    elif type(event) is Command:
        event.cwd, event.text = event.cwd.replace(old, new, 1), event.text.replace(old, new)
    elif type(event) is Result:
        for change in event.changes or ():
            _moved(change, old, new)
    return event


def _by_rule(findings: Sequence[Finding]) -> dict[str, list[Finding]]:
    rules = dict.fromkeys(finding.rule for finding in findings)
    return {rule: [finding for finding in findings if finding.rule == rule] for rule in rules}


def _gravity(findings: Sequence[Finding]) -> int:
    return max(_GRAVITY[finding.verdict] for finding in findings)


def _as_of(commit: GitCommit, finding: Finding, work: Work, turn: int) -> Finding:
    """It keeps the place of the finding that it stands in for, which is where a person would accept it."""
    phrase = Commits.IN_OTHER_SESSION if commit is work.tie.commit else Commits.AS_OF_LATER_COMMIT
    reason = phrase(sha=commit.sha[:7], reason=finding.reason)
    return replace(finding, reason=reason, turn=turn, seq=work.tie.moment.seq, evidence=[])
