"""Which of git's commits a commit in a log has become, after amends, rebases and squashes."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gatescope.base.git import Git
from gatescope.sessions.audit.commits.git_log import GitCommit, commits_named
from gatescope.sessions.events.types import Commit

_SLACK_SECONDS = 2
"""Git's times are whole seconds."""
_PULL_REQUEST = re.compile(r" \([#!]\d+\)$")


class Candidate(NamedTuple):
    """A commit in git that a logged commit may have become."""

    commit: GitCommit
    is_sure: bool
    """Otherwise it only fits, and the session must also have changed one of its files."""
    original: GitCommit | None = None
    """The commit as the session made it, if it was rewritten since and git still has it."""


class CommitMatcher:
    """Looks up git's commits by what a log shows of one."""

    def __init__(self, git: Git, commits: Sequence[GitCommit]) -> None:
        self._git, self._originals = git, dict[str, GitCommit | None]()
        self._by_prefix: dict[str, list[GitCommit]] = defaultdict(list)
        self._by_subject: dict[str, list[GitCommit]] = defaultdict(list)
        self._squashing: dict[str, list[GitCommit]] = defaultdict(list)
        for commit in commits:
            self._by_prefix[commit.sha[:7]].append(commit)
            self._by_subject[commit.subject].append(commit)
            lines = {
                _PULL_REQUEST.sub("", line.strip().removeprefix("* ")) for line in commit.message.splitlines()
            }
            for line in lines - {"", commit.subject}:
                self._squashing[line].append(commit)
        self._by_authored = sorted(commits, key=lambda commit: commit.authored)
        self._by_committed = sorted(commits, key=lambda commit: commit.committed)

    def look_up(self, logged: Iterable[Commit]) -> None:
        """Ask git about all these at once, before `candidates` is asked about each."""
        if prefixes := {commit.sha for commit in logged if commit.sha} - self._originals.keys():
            self._originals |= dict.fromkeys(prefixes) | commits_named(self._git, prefixes)

    def candidates(self, logged: Commit) -> list[Candidate]:
        """The commit with that hash, or else its rewrites, or else the squashes that name it."""
        if same := [
            each for each in self._by_prefix.get(logged.sha[:7], ()) if each.sha.startswith(logged.sha)
        ]:
            return [Candidate(each, True) for each in same]
        squashes = [each for each in self._squashing.get(logged.subject, ()) if each.committed >= logged.time]
        original = self._originals.get(logged.sha)
        rewrites = self._rewrites_of(original) if original else self._made_by(logged)
        return rewrites or [Candidate(each, False) for each in squashes]

    def _rewrites_of(self, original: GitCommit) -> list[Candidate]:
        twins = _between(self._by_authored, "authored", original.authored, original.authored)
        twins = [each for each in twins if each.author == original.author]
        kept = [each for each in twins if each.subject == original.subject]
        reworded = [each for each in twins if original.files and each.files.keys() >= original.files.keys()]
        return [Candidate(each, True, original) for each in kept or reworded]

    def _made_by(self, logged: Commit) -> list[Candidate]:
        """By the clock, for a commit that git never named or no longer has."""
        began, ended = logged.time - _SLACK_SECONDS, max(logged.time, logged.ended) + _SLACK_SECONDS
        meanwhile = _between(self._by_authored, "authored", began, ended)
        if kept := [each for each in meanwhile if each.subject == logged.subject]:
            return [Candidate(each, True) for each in kept]
        if not logged.sha:
            meanwhile += _between(self._by_committed, "committed", began, ended)
        namesakes = self._by_subject.get(logged.subject, ()) if logged.sha else ()
        amended = [each for each in namesakes if each.authored <= ended and began <= each.committed]
        return [Candidate(each, False) for each in dict.fromkeys(amended or meanwhile)]


def _between(commits: list[GitCommit], time: str, first: float, last: float) -> list[GitCommit]:
    start, stop = (
        bisect_left(commits, at, key=lambda commit: getattr(commit, time)) for at in (first, last + 0.001)
    )
    return commits[start:stop]
