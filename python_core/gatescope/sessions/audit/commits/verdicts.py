"""One commit's verdict, from its sessions' findings and from the code that they do not account for."""

from collections.abc import Iterator, Sequence

from gatescope.base.git import Git
from gatescope.base.judgement import CommitResult, Judgement, RuleResult
from gatescope.base.messages import Message
from gatescope.base.phrases.commits import Commits
from gatescope.base.verdict import Verdict
from gatescope.sessions.audit.commits.git_log import GitCommit
from gatescope.sessions.audit.commits.later_checks import LaterChecks
from gatescope.sessions.audit.commits.work import Work
from gatescope.sessions.audit.contracts import SessionEngine
from gatescope.sessions.audit.ruling import decide, rule_results
from gatescope.sessions.rules.rulebook import Rulebook
from gatescope.sessions.workspace.files import is_source

_MOST_FILES_NAMED = 3


class CommitJudge:
    def __init__(
        self,
        git: Git,
        book: Rulebook,
        engines: list[SessionEngine],
        later: LaterChecks,
        allow_unrecorded: bool,
    ) -> None:
        self._git, self._book, self._engines = git, book, engines
        self._later, self._allow_unrecorded = later, allow_unrecorded

    def result(self, commit: GitCommit, works: Sequence[Work], missing: Sequence[Message]) -> CommitResult:
        sessions = [work.tie.footprint.session.id for work in works]
        blank = CommitResult(sha=commit.sha, subject=commit.subject, sessions=sessions)
        if not commit.code:
            return blank.model_copy(update={"reasons": [Commits.NO_CODE()]})
        # A checkpoint also lists sessions that were merely open at the time.
        changed = {work: set(filter(work.has_changed, commit.code)) for work in works}
        behind = [work for work in works if changed[work] or work.tie.made_at]
        untouched = [file for file in commit.code if not any(file in files for files in changed.values())]
        altered = sorted(
            {file for work in behind for file in work.altered_afterwards(self._git)} & {*commit.code}
        )
        by_script = any(work.may_have_written for work in behind)
        unexplained = [*altered, *(() if by_script else filter(is_source, untouched))]
        if unrecorded := not (missing or by_script or any(changed.values())):
            unexplained = commit.code
        judgement = self._judgement(behind)
        told = [*self._gaps(works, untouched, altered)] if not missing else []
        doubts = [*missing, *(told if unexplained and not self._allow_unrecorded else ())]
        if unrecorded and self._allow_unrecorded and not _objects(judgement):
            return blank.model_copy(update={"reasons": told, "untouched": untouched, "unrecorded": True})
        if not (behind and judgement.findings):
            judgement = Judgement(verdict=Verdict.REVIEW, reasons=doubts or [Commits.NOTHING_CHECKED()])
        judgement = judgement.doubted([doubt for doubt in doubts if doubt not in judgement.reasons])
        return CommitResult(
            sha=commit.sha,
            subject=commit.subject,
            verdict=judgement.verdict,
            reasons=judgement.reasons,
            sessions=sessions,
            findings=judgement.findings,
            notes=[*(note for note in told if note not in judgement.reasons), *judgement.notes],
            untouched=[] if missing else untouched,
            unrecorded=unrecorded,
        )

    def _judgement(self, works: Sequence[Work]) -> Judgement:
        results: list[RuleResult] = []
        notes: list[Message] = []
        damage: list[str] = []
        for work in works:
            footprint, findings = work.tie.footprint, [*self._later.standing(work), *work.incidents]
            session, scope = footprint.session, footprint.acceptances
            results += rule_results(findings, self._book, scope)
            notes += scope.refusals()
            unlogged = footprint.unchecked_subagents(work.start, work.tie.position)
            damage += [*session.damage, *[f"{unlogged} missing_subagent_log"] * bool(unlogged)]
        return decide(
            self._engines, [result for result in results if result.severity == "fail"], damage, notes
        )

    @staticmethod
    def _gaps(works: Sequence[Work], untouched: list[str], altered: list[str]) -> Iterator[Message]:
        if not works:
            yield Commits.NO_SESSION()
        elif untouched:
            yield Commits.FILES_UNTOUCHED(files=_named(untouched))
        if altered:
            yield Commits.FILES_ALTERED(files=_named(altered))


def _objects(judgement: Judgement) -> bool:
    return any(finding.blocks for finding in judgement.findings)


def _named(files: list[str]) -> Message | str:
    shown = ", ".join(f"`{file}`" for file in files[:_MOST_FILES_NAMED])
    return (
        Commits.AND_MORE(files=shown, count=len(files) - _MOST_FILES_NAMED)
        if files[_MOST_FILES_NAMED:]
        else shown
    )
