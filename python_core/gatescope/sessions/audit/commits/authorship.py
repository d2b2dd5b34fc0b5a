"""How much of a commit's code its sessions account for."""

from collections.abc import Iterator, Sequence

from gatescope.base.git import Git
from gatescope.base.messages import Message
from gatescope.base.phrases.commits import Commits
from gatescope.sessions.audit.commits.git_log import GitCommit
from gatescope.sessions.audit.commits.work import Work
from gatescope.sessions.workspace.files import is_source

_MOST_FILES_NAMED = 3


class Authorship:
    """Compares the files of one commit with those that its sessions changed."""

    def __init__(self, git: Git, commit: GitCommit, works: Sequence[Work]) -> None:
        self._has_sessions = bool(works)
        self.behind = [work for work in works if work.is_behind]
        self.untouched = [
            file for file in commit.code if not any(work.has_changed(file) for work in self.behind)
        ]
        altered = {file for work in self.behind for file in work.altered_afterwards(git)}
        self._altered = [file for file in commit.code if file in altered]
        by_script = any(work.may_have_written for work in self.behind)
        self.is_unrecorded = self.untouched == commit.code and not by_script
        by_hand = not by_script and any(map(is_source, self.untouched))
        self.is_doubtful = self.is_unrecorded or by_hand or bool(self._altered)
        """An untouched lock file or manifest alone is only named, since tools write those on the side."""

    def gaps(self) -> Iterator[Message]:
        """Why some of the commit's code is not known to come from a recorded session."""
        if not self._has_sessions:
            yield Commits.NO_SESSION()
        elif self.untouched:
            yield Commits.FILES_UNTOUCHED(files=_named(self.untouched))
        if self._altered:
            yield Commits.FILES_ALTERED(files=_named(self._altered))


def _named(files: list[str]) -> Message | str:
    shown, more = ", ".join(f"`{file}`" for file in files[:_MOST_FILES_NAMED]), len(files) - _MOST_FILES_NAMED
    return Commits.AND_MORE(files=shown, count=more) if more > 0 else shown
