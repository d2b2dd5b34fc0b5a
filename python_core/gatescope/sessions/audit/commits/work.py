"""The stretch of a session that lies behind one commit."""

from collections.abc import Container
from dataclasses import dataclass, field
from functools import cached_property

from gatescope.base.git import Git
from gatescope.sessions.audit.commits.git_log import differing_files
from gatescope.sessions.audit.commits.ties import Tie
from gatescope.sessions.rules.findings import Finding


@dataclass(eq=False)
class Work:
    """What one session did for one commit, and what the rules made of it."""

    tie: Tie
    earlier: list[Tie]
    """The session's other commits before this one."""
    open_findings: list[Finding] = field(default_factory=list)
    """What the rules that answer an audit said at the commit's moment. Later checks may put these right."""
    incidents: list[Finding] = field(default_factory=list)
    """What the other rules found on the way there."""
    state: bytes | None = None
    """The rules' memory at that moment, if any of `open_findings` is no PASS."""

    @cached_property
    def start(self) -> int:
        """The position of the last commit before this work."""
        return max((position for position, _ in self._taken), default=0)

    @cached_property
    def _taken(self) -> list[tuple[int, Container[str] | None]]:
        """Each earlier commit's position and files, which are None if git does not have it.

        An agent may commit one file in two parts. So its commits of the same turn, in which no person could edit,
        take nothing from one another.
        """
        tie, footprint = self.tie, self.tie.footprint
        taken: list[tuple[int, Container[str] | None]] = [(t.position, t.commit.files) for t in self.earlier]
        if tie.made_at:
            first_turn = footprint.moment(min(tie.made_at)).turn
            return [each for each in taken if footprint.moment(each[0]).turn < first_turn]
        known = {position for other in self.earlier for position in other.made_at}
        logged = (at for at, commit in footprint.commits if at <= tie.position and commit.sha)
        return taken + [(position, None) for position in logged if position not in known]

    @cached_property
    def is_behind(self) -> bool:
        """Whether it had a part in the commit. A checkpoint also lists sessions that were merely open."""
        tie = self.tie
        has_rewritten = self.may_have_written and tie.footprint.has_rewritten(self.start, tie.position)
        return (
            bool(tie.made_at)
            or has_rewritten
            or any(map(self.has_changed, tie.commit.code or tie.commit.files))
        )

    @property
    def may_have_written(self) -> bool:
        return self.tie.footprint.may_have_written(self.start, self.tie.position)

    def has_changed(self, file: str) -> bool:
        """Whether the session changed the file, in a way that no earlier commit has taken already."""
        changed = self.tie.footprint.last_change(file, self.tie.position)
        later = (files for position, files in self._taken if changed <= position)
        return bool(changed) and not any(files is None or file in files for files in later)

    def altered_afterwards(self, git: Git) -> set[str]:
        """The files that an amend or a rebase changed once the session had committed them."""
        tie = self.tie
        differing = differing_files(git, tie.original, tie.commit) if tie.original else set()
        return {
            file for file in differing if tie.footprint.last_change(file, tie.position) <= max(tie.made_at)
        }
