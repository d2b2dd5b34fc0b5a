"""Puts the files that DSH saw a turn change down to the commands that changed them."""

from collections.abc import Iterable

from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import Change, Command, Logged, Outcome, Result
from gatescope.sessions.guard.dsh.journal import Listing

_CLOCK_TICK = 0.02
"""A file system's clock can lag behind the host's by this many seconds."""


def explain_changes(events: Iterable[Logged], listing: Listing) -> bool:
    """Set the `changes` of the commands' results. False if the listing settles nothing new.

    A command changed the files that were last changed while it ran. It changed nothing if every listed file
    had had its last change before it began. A deleted file has no time, so it leaves every command in doubt.
    """
    changed_at = {resolve(path): time / 1000 for path, time in listing.files.items() if time is not None}
    if not listing.is_complete or len(changed_at) < len(listing.files):
        return False
    latest = max(changed_at.values(), default=0.0)
    commands: dict[str, Command] = {}
    is_news = False
    for event in events:
        if type(event) is Command:
            commands[event.id] = event
        elif type(event) is Result and (command := commands.pop(event.id, None)) and _is_open(event, listing):
            paths = [path for path, time in changed_at.items() if command.time < time <= event.time + 0.001]
            if paths or latest + _CLOCK_TICK < command.time:
                event.changes, is_news = (
                    [Change(tool=command.tool, path=path, captured=True) for path in paths],
                    True,
                )
    return is_news


def _is_open(result: Result, listing: Listing) -> bool:
    """A job in the background has no span of its own, and an earlier listing knows its commands better."""
    has_ended = result.outcome is not Outcome.RUNNING and result.time <= listing.time / 1000
    return has_ended and result.changes is None
