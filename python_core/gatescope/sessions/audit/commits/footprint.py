"""What a session did to files and to git, and when. A position counts the logged events up to there."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import PurePosixPath
from typing import NamedTuple

from gatescope.sessions.acceptance.scope import AcceptanceScope
from gatescope.sessions.audit.commits.recorded import RecordedSession
from gatescope.sessions.events.types import Action, Change, Check, Commit, Event, Opened, Run, Spawn
from gatescope.sessions.rules.rulebook import Rulebook
from gatescope.sessions.shell.tree import UNKNOWN


class LogPosition(NamedTuple):
    """A place in a session's log, with its turn and its time."""

    position: int
    seq: int
    turn: int
    time: float


class Footprint:
    """One pass over a session, kept so that any stretch of it can be asked about."""

    def __init__(self, session: RecordedSession, book: Rulebook) -> None:
        self.session = session
        self.commits: list[tuple[int, Commit]] = []
        self.actions: set[int] = set()
        """The `seq` of each."""
        self._moments = [LogPosition(0, 0, 0, 0.0)]
        self._changes: dict[str, list[int]] = defaultdict(list)
        self._folders = {session.cwd}
        self._rewrites: list[int] = []
        self._scripts: list[int] = []
        """Programs that surely, and that maybe, changed files which they did not name."""
        self._checks: list[int] = []
        self._spawns: list[tuple[int, str]] = []
        self._windows: set[str] = set()
        judge = session.judge(replace(book, rules=[]))
        self.acceptances, judge.watch, timeline = (
            AcceptanceScope(session.id, judge.workspace),
            self._note,
            judge.timeline,
        )
        for event in session.history.events(timeline):
            judge.feed(event)
            self._moments.append(LogPosition(len(self._moments), timeline.seq, timeline.turn, timeline.time))
        judge.close(turn_over=True)  # a checkpoint may be taken while its `git commit` is still running
        self._clock = list(accumulate((moment.time for moment in self._moments), max))
        self._by_name = self._changes_by_name()

    def _note(self, event: Event) -> None:
        position = len(self._moments)
        self.acceptances.note(event)
        if type(event) is Opened:
            self._windows.add(event.window)
        if not (isinstance(event, Action) and (event.happened or type(event) in (Run, Check))):
            return
        self.actions.add(event.seq)
        match event:
            case Commit():
                self.commits.append((position, event))
            case Change() if UNKNOWN in event.path or "*" in event.path:
                self._rewrites.append(position)
            case Change():
                self._changes[event.path].append(position)
            case Check():
                self._checks.append(position)
            case Spawn(is_read_only=False):
                self._spawns.append((position, event.agent))
            case Run():
                self._folders.add(event.cwd)
                if event.writes != "no":
                    is_sure = event.writes == "likely" and event.tool != "git"
                    (self._rewrites if is_sure else self._scripts).append(position)

    def _changes_by_name(self) -> dict[str, list[int]]:
        """Under each name that git may have for the path. The top of a checkout is at or above a command."""
        tops = {top for folder in self._folders for top in _with_parents(folder)}
        names: dict[str, list[int]] = defaultdict(list)
        for path, positions in self._changes.items():
            for top in tops.intersection(_with_parents(path)):
                names[path if top == "." else path[len(top) :].lstrip("/")] += positions
        return names

    def moment(self, position: int) -> LogPosition:
        return self._moments[min(position, len(self._moments) - 1)]

    def position_at(self, time: float) -> int:
        """How far the log had come at this time."""
        return max(bisect_right(self._clock, time) - 1, 0)

    def committing_at(self, time: float) -> int:
        """The position of its `git commit` that was under way at that time, or 0."""
        return next((at for at, commit in self.commits if commit.time <= time <= commit.ended), 0)

    def last_change(self, file: str, upto: int) -> int:
        """The position at which it last changed a file of the repository, or a folder above it; or 0."""
        positions = (at for name in _with_parents(file) for at in self._by_name.get(name, ()))
        return max((at for at in positions if at <= upto), default=0)

    def may_have_written(self, after: int, upto: int) -> bool:
        """Whether a script or a subagent without a log may have changed files that it did not name.

        Only a stretch with a check in it counts, since otherwise any script would excuse a person's edits.
        """
        writers = (*self._rewrites, *self._scripts, *self._unlogged_subagents())
        return _any_between(self._checks, after, upto) and _any_between(writers, after, upto)

    def has_rewritten(self, after: int, upto: int) -> bool:
        return _any_between(self._rewrites, after, upto)

    def unchecked_subagents(self, after: int, upto: int) -> int:
        """How many subagents without a log came after the last check. Any of them may have changed code."""
        after = max([after, *(at for at in self._checks if at <= upto)])
        return sum(after < at <= upto for at in self._unlogged_subagents())

    def _unlogged_subagents(self) -> Iterator[int]:
        return (at for at, window in self._spawns if window and window not in self._windows)


def _any_between(positions: Iterable[int], after: int, upto: int) -> bool:
    return any(after < at <= upto for at in positions)


def _with_parents(path: str) -> list[str]:
    return [path, *map(str, PurePosixPath(path).parents)]
