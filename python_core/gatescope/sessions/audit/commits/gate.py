"""From a range of commits to a judgement and all that decided it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from gatescope.base.checkout import Checkout
from gatescope.base.evidence import Evidence
from gatescope.base.git import Git
from gatescope.base.judgement import CommitResult, Judgement
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.commits import Commits, Ranges
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.decision import BoundRange, Decision
from gatescope.plugin_host.registry import installed
from gatescope.sessions.acceptance.records import digest_of
from gatescope.sessions.audit.commits.folding import fold
from gatescope.sessions.audit.commits.git_log import CommitRange, GitCommit, commits_before, commits_in
from gatescope.sessions.audit.commits.later_checks import LaterChecks
from gatescope.sessions.audit.commits.ties import Ties
from gatescope.sessions.audit.commits.verdicts import CommitJudge
from gatescope.sessions.audit.commits.work import Work
from gatescope.sessions.audit.engines import engine_named, engines_of
from gatescope.sessions.events.paths import resolve
from gatescope.sessions.ingest.progress import Progress
from gatescope.sessions.logs.contracts import LogReader
from gatescope.sessions.rules.rulebook import rulebook
from gatescope.sessions.store.database import Database
from gatescope.sessions.workspace.source import FILE_NAME, MAX_MODEL_BYTES, ModelFinder, ModelSource

_EARLIER_COMMITS = 200


@dataclass(frozen=True)
class RangeAudit:
    """What is asked. Only a person can name the model or the engine."""

    folder: Path
    text: str
    allow_unrecorded: bool
    model: ModelSource | None
    engine: str | None


def judge_commits(db: Database, asked: RangeAudit, progress: Progress) -> Decision:
    """Tie each commit to its sessions, and ask the rules at the moment when it was made."""
    folder, text, allow_unrecorded = asked.folder, asked.text, asked.allow_unrecorded
    git = Git(folder)
    span, checkout = CommitRange.parse(git, text), Checkout.around(folder) or Checkout(folder)
    if not (commits := commits_in(git, span)):
        raise Problem(Ranges.RANGE_EMPTY(range=text))
    model = asked.model or base_model(git, span, checkout)
    book, ties = rulebook(model), Ties(git, commits, commits_before(git, span, _EARLIER_COMMITS))
    ties.find(db, book, progress)
    works: dict[GitCommit, list[Work]] = {commit: [] for commit in commits}
    for done, own in enumerate(ties.of_session.values(), 1):
        for work in fold(own, works, book):
            works[work.tie.commit].append(work)
        progress("judging", done, len(ties.of_session))
    engines = [engine_named(name) for name in ([asked.engine] if asked.engine else engines_of(model))]
    judge = CommitJudge(git, ties, book, engines, LaterChecks(works, book, checkout), allow_unrecorded)
    results = [judge.result(commit, works[commit]) for commit in commits]
    registry, sessions = installed(), [footprint.session for footprint in ties.of_session]
    readers = [
        reader for reader in registry.all(LogReader) if reader.name in {each.source for each in sessions}
    ]
    verdicts = msgspec.json.encode({result.sha: result.verdict for result in results})
    return Decision(
        kind="commits",
        judgement=_overall(results).doubted(book.problems),
        files={},
        extracts={"verdicts": verdicts} | ({"model": model.text.encode()} if model.text else {}),
        judges=[*map(registry.identity, readers), *book.judges, *map(registry.identity, engines)],
        range=BoundRange(
            folder=str(folder),
            text=text,
            base=span.base,
            tip=span.tip,
            allow_unrecorded=allow_unrecorded,
            model=model.digest,
            model_origin=model.origin,
            model_path=model.path,
            acceptances={each.id: digest_of(each.id) for each in sessions},
        ),
    )


def base_model(git: Git, span: CommitRange, checkout: Checkout) -> ModelSource:
    """The model that the base has committed, so that a change cannot loosen the rules that judge it."""
    inside = git.folder.relative_to(checkout.root)
    for folder in (inside, *inside.parents):
        path = folder / ".gatescope" / FILE_NAME
        if (data := git.blob(span.base or span.tip, path.as_posix(), MAX_MODEL_BYTES)) is not None:
            return ModelSource.of(Evidence(checkout.root / path, data), "repo")
    return ModelFinder().users_model_for(resolve(str(git.folder))) or ModelSource()


def _overall(results: Sequence[CommitResult]) -> Judgement:
    """A range with nothing to judge passes: git shows that it changes no code, or a person has allowed it."""
    verdicts = [result.verdict for result in results if result.verdict]
    verdict = Verdict.overall(verdicts) if verdicts else Verdict.PASS
    blocking = [
        result for grave in (Verdict.FAIL, Verdict.REVIEW) for result in results if result.verdict is grave
    ]
    return Judgement(
        verdict=verdict,
        reasons=[_about(result, result.reasons[0]) for result in blocking] or list(_why_passed(results)),
        notes=list(_notes(results)),
        commits=list(results),
    )


def _why_passed(results: Sequence[CommitResult]) -> Iterator[Message]:
    passed = [result for result in results if result.verdict]
    accepted = sum(any(finding.accepted for finding in result.findings) for result in passed)
    allowed = sum(result.unrecorded and not result.verdict for result in results)
    for phrase, count in (
        (Commits.COMMITS_BACKED, len(passed) - accepted),
        (Commits.COMMITS_ACCEPTED, accepted),
        (Commits.COMMITS_ALLOWED, allowed),
        (Commits.COMMITS_WITHOUT_CODE, len(results) - len(passed) - allowed),
    ):
        if count:
            yield phrase(count=count)


def _notes(results: Sequence[CommitResult]) -> Iterator[Message]:
    for result in results:
        allowed = result.reasons if result.unrecorded and not result.verdict else []
        yield from (_about(result, note) for note in (*allowed, *result.notes))


def _about(result: CommitResult, sentence: Message) -> Message:
    """It keeps the sentence's own code, which is what a script looks for."""
    told = Commits.ABOUT(sha=result.sha[:7], sentence=sentence)
    return Message(sentence.code, told.en, told.zh)
