"""A stored session's events as the rules saw them."""

from collections.abc import Iterator

from gatescope.sessions.events import Command, Event
from gatescope.sessions.timeline import Timeline
from gatescope.sessions.weave import weave
from gatescope.shell.analysis import Analyser
from gatescope.store.database import Database
from gatescope.store.events import StoredSession


def replay(db: Database, session: int, analyser: Analyser) -> Iterator[Event]:
    """Each action comes when it returned, a command followed by its steps. One may come again, `late`."""
    for event in _placed(StoredSession(db, session)):
        yield event
        if type(event) is Command:
            yield from analyser.steps(event)


def _placed(stored: StoredSession) -> Iterator[Event]:
    timeline = Timeline(stored.links())
    for logged in weave(stored.threads(), timeline.links):
        yield from timeline.feed(logged)
    yield from timeline.end_turn(every_window=True)
