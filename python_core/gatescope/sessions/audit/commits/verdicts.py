"""One commit's verdict, from its sessions' findings and from the code that they do not account for."""

from collections.abc import Sequence
from dataclasses import dataclass

from gatescope.base.git import Git
from gatescope.base.judgement import CommitResult, Judgement, RuleResult
from gatescope.base.messages import Message
from gatescope.base.phrases.commits import Commits
from gatescope.base.phrases.reports import Gaps
from gatescope.base.verdict import Verdict
from gatescope.sessions.audit.commits.authorship import Authorship
from gatescope.sessions.audit.commits.git_log import GitCommit
from gatescope.sessions.audit.commits.later_checks import LaterChecks
from gatescope.sessions.audit.commits.ties import Ties
from gatescope.sessions.audit.commits.work import Work
from gatescope.sessions.audit.contracts import SessionEngine
from gatescope.sessions.audit.decision import decide, rule_results
from gatescope.sessions.rules.rulebook import Rulebook


@dataclass(frozen=True)
class CommitJudge:
    """Judges the commits of one range, one at a time."""

    git: Git
    ties: Ties
    book: Rulebook
    engines: list[SessionEngine]
    later: LaterChecks
    allow_unrecorded: bool

    def result(self, commit: GitCommit, works: Sequence[Work]) -> CommitResult:
        """A commit's verdict, from the work behind it. One that changes no code gets none."""
        result = CommitResult(sha=commit.sha, subject=commit.subject, sessions=self.ties.session_ids(commit))
        if not commit.code:
            return result.model_copy(update={"reasons": [Commits.NO_CODE()]})
        authorship = Authorship(self.git, commit, works)
        judgement = self._judgement(authorship.behind)
        if doubts := list(self.ties.missing(commit)):  # so it cannot be told who wrote what
            return _with(result, judgement, doubts)
        gaps = list(authorship.gaps())
        result = result.model_copy(
            update={"untouched": authorship.untouched, "unrecorded": authorship.is_unrecorded}
        )
        if authorship.is_doubtful and not self.allow_unrecorded:
            return _with(result, judgement, gaps)
        if authorship.is_unrecorded and not any(finding.blocks for finding in judgement.findings):
            return result.model_copy(update={"reasons": gaps})
        return _with(result.model_copy(update={"notes": gaps}), judgement, [])

    def _judgement(self, works: Sequence[Work]) -> Judgement:
        results: list[RuleResult] = []
        notes: list[Message] = []
        damage: list[Message] = []
        for work in works:
            footprint, findings = work.tie.footprint, [*self.later.open_findings(work), *work.incidents]
            results += rule_results(findings, self.book, footprint.acceptances)
            notes += footprint.acceptances.refusals()
            damage += footprint.session.damage
            if unlogged := footprint.unchecked_subagents(work.start, work.tie.position):
                damage.append(Gaps.NO_SUBAGENT_LOG(count=unlogged))
        if deciding := _deciding(results):
            return decide(self.engines, deciding, damage, notes)
        # An engine may pass a session that shows no work, but this commit does change code.
        return Judgement(verdict=Verdict.REVIEW, reasons=[])


def _deciding(results: list[RuleResult]) -> list[RuleResult]:
    """Those of severity fail. Of a rule's passes the first is enough, since a rule puts its best reason first."""
    first_passes = {each.rule: each for each in reversed(results) if each.verdict is Verdict.PASS}
    kept = (each for each in results if each.verdict is not Verdict.PASS or each is first_passes[each.rule])
    return [each for each in kept if each.severity == "fail"]


def _with(result: CommitResult, judgement: Judgement, doubts: list[Message]) -> CommitResult:
    judgement = judgement.doubted(doubts)
    reasons = judgement.reasons or [Commits.NOTHING_CHECKED()]
    told = {"verdict": judgement.verdict, "reasons": reasons, "findings": judgement.findings}
    return result.model_copy(update=told | {"notes": [*result.notes, *judgement.notes]})
