"""A stored session's events as the rules saw them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from gatescope.sessions.events.timeline import Timeline
from gatescope.sessions.events.types import MAIN, Event, Logged, Prompt
from gatescope.sessions.rules.steps import steps_of
from gatescope.sessions.shell.analysis import Analyser
from gatescope.sessions.store.database import Database
from gatescope.sessions.store.events import StoredSession


def replay(db: Database, session: int, analyser: Analyser) -> Iterator[Event]:
    """Each action comes when it returned, a command followed by its steps. One may come again, `late`."""
    (cwd,) = db.execute("SELECT cwd FROM sessions WHERE key = ?", (session,)).fetchone()
    for event in placed(db, session):
        yield event
        yield from steps_of(event, analyser, cwd)


def placed(db: Database, session: int) -> Iterator[Event]:
    """The same without commands' steps, which take the longest."""
    timeline = Timeline()
    for logged in StoredSession(db, session).history().events(timeline):
        yield from timeline.feed(logged)
    yield from timeline.end_turn(every_window=True)


def stretch(stored: StoredSession, first: int, last: int) -> Iterator[Event]:
    """The events of these turns, without commands' steps. Reading stops once nothing more can belong to them."""
    timeline, history = Timeline(), stored.history()
    unfinished = set(history.threads) - {MAIN}

    def followed(window: str) -> Iterator[Logged]:
        yield from history.threads[window]
        unfinished.discard(window)

    def is_over() -> bool:
        waiting = (calls[0].turn for calls in (*timeline.pending.values(), *timeline.running.values()))
        working = (timeline.windows.get(window) or _spawned_in(timeline, window) for window in unfinished)
        return not any(first <= turn <= last for turn in chain(waiting, working))

    watched = replace(history, threads={window: followed(window) for window in history.threads})
    for logged in watched.events(timeline):
        for event in timeline.feed(logged):
            if first <= event.turn <= last:
                yield event
        if type(logged) is Prompt and timeline.turn > last and is_over():
            return
    yield from (event for event in timeline.end_turn(every_window=True) if first <= event.turn <= last)


def _spawned_in(timeline: Timeline, window: str) -> int:
    return timeline.spawns.get(timeline.links.get(window, ""), 0)
