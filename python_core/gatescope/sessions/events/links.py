"""Which call spawned which subagent."""

from collections import defaultdict, deque
from collections.abc import Iterable
from typing import Literal

from gatescope.sessions.events.excerpts import digest
from gatescope.sessions.events.types import Logged, Opened, Result, Spawn

Clue = tuple[Literal["asked", "named", "opened"], str, str]
"""A call and its prompt's digest, a call and the window it named, or a window and its prompt's digest."""


def clues_in(events: Iterable[Logged]) -> list[Clue]:
    """They are stored beside the events, since a link may only show after the subagent has finished."""
    clues: list[Clue] = []
    for event in events:
        if type(event) is Result:
            if event.agent:
                clues.append(("named", event.id, event.agent))
        elif type(event) is Spawn:
            clues.append(("asked", event.id, digest(event.prompt.strip())))
        elif type(event) is Opened and not event.helper:
            clues.append(("opened", event.window, digest(event.prompt.strip())))
            if event.workflow:
                clues.append(("opened", event.workflow, ""))
    return clues


def link(clues: list[Clue]) -> dict[str, str]:
    """The call of each window: the one whose result names it, else the next that asked its first prompt."""
    calls: dict[str, str] = {}
    for kind, call, window in clues:
        if kind == "named":
            calls.setdefault(window, call)
    taken = set(calls.values())
    asking: dict[str, deque[str]] = defaultdict(deque)
    for kind, call, prompt in clues:
        if kind == "asked" and call not in taken:
            asking[prompt].append(call)
    for kind, window, prompt in clues:
        if kind == "opened" and window not in calls and asking[prompt]:
            calls[window] = asking[prompt].popleft()
    return calls
