"""Ties each commit to the sessions that made it, and to the moment in each at which it was made."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from gatescope.base.checkout import Checkout
from gatescope.base.git import Git
from gatescope.base.messages import Message
from gatescope.base.phrases.commits import Commits
from gatescope.sessions.audit.commits.checkpoints import CheckpointLog, checkpoint_ids, read_checkpoints
from gatescope.sessions.audit.commits.footprint import Footprint, LogPosition
from gatescope.sessions.audit.commits.git_log import GitCommit
from gatescope.sessions.audit.commits.matching import Candidate, CommitMatcher
from gatescope.sessions.audit.commits.recorded import RecordedSession
from gatescope.sessions.events.types import Commit
from gatescope.sessions.ingest.progress import Progress
from gatescope.sessions.rules.rulebook import Rulebook
from gatescope.sessions.store.database import Database

_CHECKPOINT_SECONDS = 30
"""How long after a commit its checkpoint may be written."""


@dataclass(eq=False)
class Tie:
    """A commit, a session behind it, and the place in that session at which it was made."""

    commit: GitCommit
    footprint: Footprint
    position: int = 0
    """The latest, if the session made the commit in several steps."""
    made_at: set[int] = field(default_factory=set)
    """The positions of the session's own `git commit`s. Empty if a person or another session committed."""
    original: GitCommit | None = None

    def add(self, position: int, *, own: bool) -> None:
        """Note a place at which the commit was made. It is `own` if the session ran `git commit` there."""
        self.position = max(self.position, position)
        self.made_at |= {position} if own else set()

    @property
    def moment(self) -> LogPosition:
        return self.footprint.moment(self.position)


class Ties:
    """Of the audited commits, and of those just before them, which show where a session's new work begins."""

    def __init__(self, git: Git, audited: Sequence[GitCommit], earlier: Sequence[GitCommit]) -> None:
        self.of_commit: dict[GitCommit, list[Tie]] = defaultdict(list)
        self.of_session: dict[Footprint, list[Tie]] = {}
        """In the order of their moments."""
        self._git, self._audited = git, set(audited)
        self._checkout = Checkout.around(git.folder)
        self._matcher = CommitMatcher(git, [*audited, *earlier])
        named = {commit: checkpoint_ids(commit.message) for commit in (*audited, *earlier)}
        self._checkpoints = read_checkpoints(git, {each for ids in named.values() for each in ids})
        self._kept: dict[str, list[tuple[GitCommit, CheckpointLog]]] = defaultdict(list)
        for commit, ids in named.items():
            for log in (log for each in ids for log in self._checkpoints.get(each, ())):
                self._kept[log.session_id].append((commit, log))

    def find(self, db: Database, book: Rulebook, progress: Progress) -> None:
        """Look through the stored sessions and the checkpoints, and tie each to its commits."""
        in_checkpoints = {
            name for name, logs in self._kept.items() if any(c in self._audited for c, _ in logs)
        }
        names = sorted(in_checkpoints | self._in_store(db))
        for done, name in enumerate(names, 1):
            if session := self._fullest(db, name):
                self._tie(Footprint(session, book))
            progress("reading", done, len(names))

    def session_ids(self, commit: GitCommit) -> list[str]:
        """Of its sessions, also of those whose logs its checkpoints lack."""
        kept = (log for each in checkpoint_ids(commit.message) for log in self._checkpoints.get(each, ()))
        tied = (tie.footprint.session.id for tie in self.of_commit[commit])
        return list(dict.fromkeys(filter(None, (*tied, *(log.session_id for log in kept)))))

    def missing(self, commit: GitCommit) -> Iterator[Message]:
        """The records that the commit's message names and that could not be had."""
        ids, tied = checkpoint_ids(commit.message), {t.footprint.session.id for t in self.of_commit[commit]}
        for checkpoint in ids:
            logs = self._checkpoints.get(checkpoint, [])
            if not logs and (len(ids) > 1 or not tied):
                yield Commits.CHECKPOINT_MISSING(checkpoint=checkpoint)
            for log in (log for log in logs if log.session_id not in tied):
                phrase = Commits.CHECKPOINT_UNREADABLE if log.parts else Commits.CHECKPOINT_INCOMPLETE
                yield phrase(checkpoint=checkpoint, session=log.session_id[:8])

    def _in_store(self, db: Database) -> set[str]:
        rows = db.execute(
            "SELECT s.id, sha, subject, c.time, c.ended FROM sessions s JOIN commits c ON session = key"
        )
        logged = [
            (row[0], Commit(tool="git", sha=row[1], subject=row[2], time=row[3], ended=row[4]))
            for row in rows
        ]
        self._matcher.look_up(commit for _, commit in logged)
        found = ((name, each) for name, commit in logged for each in self._matcher.candidates(commit))
        return {name for name, candidate in found if candidate.commit in self._audited}

    def _fullest(self, db: Database, name: str) -> RecordedSession | None:
        """Of two equal copies the store's is better, since a checkpoint leaves out subagents' own logs."""
        row = db.execute("SELECT * FROM sessions WHERE id = ?", (name,)).fetchone()
        largest = max((log for _, log in self._kept.get(name, ())), key=lambda log: log.size, default=None)
        stored = RecordedSession.stored(db, row) if row else None
        kept = RecordedSession.from_checkpoint(self._git, largest) if largest else None
        return kept if kept and (stored is None or kept.ended > stored.ended) else stored

    def _tie(self, footprint: Footprint) -> None:
        ties: dict[GitCommit, Tie] = {}
        for position, candidate in self._logged(footprint):
            tie = ties.setdefault(candidate.commit, Tie(candidate.commit, footprint))
            tie.add(position, own=True)
            tie.original = candidate.original
        kept = [
            (commit, log, _time_of(commit, log)) for commit, log in self._kept.get(footprint.session.id, ())
        ]
        # A log that is missing from one checkpoint is whole in any later one.
        whole_until = max([footprint.session.ended, *(time for _, log, time in kept if log.parts)])
        for commit, _, time in (each for each in kept if each[2] <= whole_until):
            own = footprint.committing_at(time)
            ties.setdefault(commit, Tie(commit, footprint)).add(
                own or footprint.position_at(time), own=bool(own)
            )
        if self._audited.intersection(ties):
            self.of_session[footprint] = sorted(
                ties.values(), key=lambda tie: (tie.position, tie.commit.authored)
            )
            for commit, tie in ties.items():
                self.of_commit[commit].append(tie)

    def _logged(self, footprint: Footprint) -> Iterator[tuple[int, Candidate]]:
        session, previous = footprint.session, list[Candidate]()
        is_foreign = session.id not in self._kept and self._is_foreign(session)
        self._matcher.look_up(commit for _, commit in footprint.commits)
        for position, logged in footprint.commits:
            found = []
            for each in self._matcher.candidates(logged):
                has_changed = any(footprint.last_change(file, position) for file in each.commit.files)
                is_namesake = each.commit.subject == logged.subject
                if (each.is_sure and is_namesake) if is_foreign else (each.is_sure or has_changed):
                    found.append(each)
            if logged.amends and not logged.sha and not found:
                found = [Candidate(each.commit, False) for each in previous]
            yield from ((position, each) for each in found)
            previous = found

    def _is_foreign(self, session: RecordedSession) -> bool:
        """Whether it is known to have worked in another repository, which may still be a fork of this one."""
        is_placed = bool(session.remote or Checkout.around(Path(session.cwd)))
        return is_placed and not (self._checkout and self._checkout.holds(session.cwd, session.remote))


def _time_of(commit: GitCommit, log: CheckpointLog) -> float:
    """A checkpoint that was written anew later on says too late a time."""
    return log.time if log.time and log.time <= commit.committed + _CHECKPOINT_SECONDS else commit.authored
