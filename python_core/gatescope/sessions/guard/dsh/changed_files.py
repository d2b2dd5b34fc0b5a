"""Puts the files that DSH saw a turn change down to the commands that changed them."""

from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import Change, Command, Logged, Outcome, Result
from gatescope.sessions.guard.dsh.journal import Listing
from gatescope.sessions.guard.live import Guard

_CLOCK_TICK = 0.02
"""A file system's clock can lag behind the host's by this many seconds."""


def explain_changes(events: list[Logged], listing: Listing, guard: Guard) -> bool:
    """Set the `changes` of the commands' results. False if the listing settles nothing new.

    A command changed the files that were last changed while it ran. It changed nothing if every listed file
    had had its last change before it began. A listing with gaps can show that code changed, but not that none did.
    """
    changed_at = {resolve(path): time / 1000 for path, time in listing.files.items() if time is not None}
    has_gaps = not listing.is_complete or _has_unexplained_deletion(events, listing, guard)
    latest = max(changed_at.values(), default=0.0)
    commands: dict[str, Command] = {}
    is_news = False
    for event in events:
        if type(event) is Command:
            commands[event.id] = event
        elif type(event) is Result and (command := commands.pop(event.id, None)) and _is_open(event, listing):
            paths = [path for path, time in changed_at.items() if command.time < time <= event.time + 0.001]
            changes = [Change(tool=command.tool, path=path, captured=True) for path in paths]
            is_settled = not has_gaps and (changes or latest + _CLOCK_TICK < command.time)
            if is_settled or any(map(guard.workspace.changes_code, changes)):
                event.changes, is_news = changes, True
    return is_news


def _has_unexplained_deletion(events: list[Logged], listing: Listing, guard: Guard) -> bool:
    """A deleted file has no time, so any command may have deleted it, unless one says that it does."""
    gone = [Change(tool="", path=resolve(path)) for path, time in listing.files.items() if time is None]
    if not (code := list(filter(guard.workspace.changes_code, gone))):
        return False
    commands = (event for event in events if type(event) is Command)
    steps = (step for command in commands for step in guard.book.analyser.steps(command, foreseen=True))
    named = tuple(f"{step.path}/" for step in steps if type(step) is Change and step.operation == "delete")
    return not all(f"{change.path}/".startswith(named) for change in code)


def _is_open(result: Result, listing: Listing) -> bool:
    """A job in the background has no span of its own, and an earlier listing knows its commands better."""
    has_ended = result.outcome is not Outcome.RUNNING and result.time <= listing.time / 1000
    return has_ended and result.changes is None
