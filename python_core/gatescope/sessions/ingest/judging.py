"""The second half of an ingest: fold over the sessions whose events, model or plugins changed."""

import time
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from gatescope.sessions.events.index import Index
from gatescope.sessions.events.paths import resolve
from gatescope.sessions.ingest.indexing import EVENTS_A_BATCH, STREAMED_ABOVE
from gatescope.sessions.ingest.progress import Committer, Progress
from gatescope.sessions.ingest.workers import Workers
from gatescope.sessions.rules.findings import Finding
from gatescope.sessions.rules.judge import Judge
from gatescope.sessions.rules.rulebook import install_id, rulebook
from gatescope.sessions.store import findings as judgings
from gatescope.sessions.store.database import Database
from gatescope.sessions.store.events import StoredSession
from gatescope.sessions.store.findings import FindingsBatch, verdict_rows
from gatescope.sessions.store.history import SessionHistory
from gatescope.sessions.workspace.source import ModelFinder, ModelSource

_QUIET_SECONDS = 15 * 60
_PACKED_BYTES_A_SECOND = 8 * 2**20
_PACKED_BYTES_IN_A_MOMENT = 2**18


@dataclass(frozen=True)
class _Fold:
    session: int
    cwd: str
    branch: str
    remote: str
    model: ModelSource
    quiet: bool
    after: int
    """The last chunk that `state` has seen."""
    last_chunk: int
    size: int
    state: bytes | None = None
    history: SessionHistory | None = None


def is_quiet(touched: float) -> bool:
    """A turn whose log has not changed for a while is taken to be over."""
    return abs(time.time() - touched) > _QUIET_SECONDS


def judge_sessions(
    db: Database,
    finder: ModelFinder,
    workers: Workers,
    progress: Progress,
    *,
    force: bool = False,
    only: Collection[int] | None = None,
) -> int:
    """How many were judged. One whose commands first showed its remote may then have another model."""
    finder.meet(_known_folders(db))
    folds = list(_due(db, finder, force, only))
    _judge(db, folds, workers, progress)
    has_remote = "SELECT 1 FROM sessions WHERE key = ? AND remote != ''"
    if any(not fold.remote and db.execute(has_remote, (fold.session,)).fetchone() for fold in folds):
        _judge(db, list(_due(db, finder, False, only)), workers, progress)
    return len(folds)


def quick_to_judge(db: Database, sessions: Iterable[int]) -> list[int]:
    """Those that are judged already, and as many of the others as take no time to speak of."""
    query = """SELECT total(length(events)) FROM threads t JOIN chunks c ON c.thread = t.key
               LEFT JOIN judgings j ON j.session = t.session AND j.install = ?
               WHERE t.session = ? AND c.key > coalesce(j.last_chunk, 0)"""
    picked, room = [], _PACKED_BYTES_IN_A_MOMENT
    for session in sessions:
        if (size := db.execute(query, (install_id(), session)).fetchone()[0]) <= room:
            picked.append(session)
            room -= size
    return picked


def _known_folders(db: Database) -> list[str]:
    """Where this machine may have a checkout of a session's repository."""
    worked_in = db.execute("SELECT DISTINCT cwd FROM sessions")
    had_models = db.execute("SELECT DISTINCT path FROM models WHERE origin = 'repo'")
    return [resolve(str(Path.cwd())), *(folder for (folder,) in (*worked_in, *had_models))]


def _judge(db: Database, folds: list[_Fold], workers: Workers, progress: Progress) -> None:
    committer = Committer(db)
    for done, (fold, batches) in enumerate(_run(db, folds, workers), 1):
        model = judgings.model_key(db, fold.model)
        judging = judgings.begin(db, fold.session, install_id(), model, afresh=not fold.after)
        for batch in batches:
            judgings.add(db, fold.session, judging, batch)
            if batch.state is not None:
                judgings.finish(db, fold.session, judging, fold.last_chunk, batch)
        progress("judging", done, len(folds))
        committer.now_and_then()


def _due(db: Database, finder: ModelFinder, force: bool, only: Collection[int] | None) -> Iterator[_Fold]:
    named = cache(lambda key: judgings.stored_model(db, key).refreshed())
    rows = db.execute(
        """SELECT s.key, cwd, branch, remote, named_model, touched, s.revision = j.revision current,
                  last_chunk, open_turn, digest, origin, j.model
           FROM sessions s LEFT JOIN judgings j ON j.session = s.key AND j.install = ?
                           LEFT JOIN models m ON m.key = j.model""",
        (install_id(),),
    )
    wanted = None if only is None else set(only)
    for row in rows.fetchall():
        if wanted is not None and row["key"] not in wanted:
            continue
        model = (
            named(row["named_model"]) if row["named_model"] else finder.model_for(row["cwd"], row["remote"])
        )
        if row["origin"] == "repo" and not row["named_model"] and not Path(row["cwd"]).exists():
            model = named(row["model"])  # a checkout that is gone keeps the rules that it had
        same_model = not force and row["digest"] == model.digest
        quiet = is_quiet(row["touched"])
        if same_model and row["current"] and not (row["open_turn"] and quiet):
            continue
        stored = StoredSession(db, row["key"])
        after = row["last_chunk"] if same_model and stored.only_grew_since(row["last_chunk"]) else 0
        place = row["cwd"], row["branch"], row["remote"]
        yield _Fold(row["key"], *place, model, quiet, after, stored.last_chunk, stored.size(after))


def _run(
    db: Database, folds: list[_Fold], workers: Workers
) -> Iterator[tuple[_Fold, Iterable[FindingsBatch]]]:
    def loaded(fold: _Fold, load: bool) -> _Fold:
        query = "SELECT state FROM judgings WHERE session = ? AND install = ?"
        state = db.execute(query, (fold.session, install_id())).fetchone()[0] if fold.after else None
        return replace(
            fold, state=state, history=StoredSession(db, fold.session).history(fold.after, load=load)
        )

    small = sorted((fold for fold in folds if fold.size <= STREAMED_ABOVE), key=lambda fold: -fold.size)
    if len(small) > 1 and workers.worth_it(sum(fold.size for fold in small) / _PACKED_BYTES_A_SECOND):
        yield from workers.map(_fold, (loaded(fold, True) for fold in small))
        folds = [fold for fold in folds if fold.size > STREAMED_ABOVE]
    for fold in folds:
        yield fold, _fold(loaded(fold, False))


def _fold(fold: _Fold) -> Iterator[FindingsBatch]:
    book = rulebook(fold.model)
    judge = Judge(book, fold.cwd, fold.state, fold.branch, fold.remote)
    timeline, index, findings = judge.timeline, Index(), list[Finding]()
    judge.watch = lambda event: index.note_returned(event, fold.cwd)
    rows = partial(verdict_rows, severities={rule.id: rule.severity for rule in book.rules})
    events = fold.history.events(timeline) if fold.history else ()
    for count, event in enumerate(book.analyser.planning_ahead(events), 1):
        findings += judge.feed(event)
        if event.seq:
            index.note(event, timeline)
        if count % EVENTS_A_BATCH == 0:
            yield FindingsBatch(index, rows(findings, provisional=False))
            index, findings = Index(), []
    over = timeline.stopped or fold.quiet
    state, open_turn = judge.save(), 0 if over else timeline.turn
    closing = rows(judge.close(turn_over=over), provisional=True)
    yield FindingsBatch(index, rows(findings, provisional=False) + closing, state, open_turn)
