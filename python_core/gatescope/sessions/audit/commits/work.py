"""The stretch of a session that lies behind one commit."""

from dataclasses import dataclass, field

from gatescope.base.git import Git
from gatescope.sessions.audit.commits.git_log import differing_files
from gatescope.sessions.audit.commits.ties import Tie
from gatescope.sessions.rules.findings import Finding


@dataclass(eq=False)
class Work:
    tie: Tie
    earlier: list[Tie]
    """The session's other commits before this one."""
    standing: list[Finding] = field(default_factory=list)
    """What the rules that answer an audit said at the commit's moment. Later checks may put these right."""
    incidents: list[Finding] = field(default_factory=list)
    """What the other rules found on the way there."""
    state: bytes | None = None
    """The rules' memory at that moment, if any of `standing` is no PASS."""

    @property
    def start(self) -> int:
        """The position of the last commit of an earlier turn. Only between turns can a person have edited."""
        turn = self.tie.moment.turn
        return max((tie.position for tie in self.earlier if tie.moment.turn < turn), default=0)

    @property
    def may_have_written(self) -> bool:
        return self.tie.footprint.may_have_written(self.start, self.tie.position)

    def has_changed(self, file: str) -> bool:
        """Whether the session changed the file, in a way that no commit of an earlier turn has taken already."""
        changed, start = self.tie.footprint.last_change(file, self.tie.position), self.start
        taken = (tie for tie in self.earlier if changed <= tie.position <= start and file in tie.commit.files)
        return bool(changed) and not any(taken)

    def altered_afterwards(self, git: Git) -> set[str]:
        """The files that an amend or a rebase changed once the session had committed them."""
        tie = self.tie
        differing = differing_files(git, tie.original, tie.commit) if tie.original else set()
        return {file for file in differing if tie.footprint.last_change(file, tie.position) <= tie.made_at}
