"""Merges the threads of a session into one order."""

import heapq
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Self

from gatescope.sessions.events.types import MAIN, Logged, Outcome, Prompt, Result, Spawn


class _Thread:
    def __init__(self, events: Iterable[Logged], rank: int) -> None:
        self._events, self._rank = iter(events), rank
        self._prompts, self.clock = 0, 0.0
        self.head: Logged | None = None

    def advance(self) -> Self:
        """Nothing is loaded before the first call."""
        self.head = next(self._events, None)
        if self.head is not None:
            self.clock = max(self.clock, self.head.time)
            self._prompts += type(self.head) is Prompt and not self.head.midturn
        return self

    def until_spawn(self, awaited: Container[str]) -> Iterator[Logged]:
        """The quick way for a thread that runs alone: on to the next event that may involve another."""
        event = self.head
        while event is not None and type(event) is not Spawn and event.id not in awaited:
            yield event
            event = next(self._events, None)
            if event is not None:
                self.clock = event.time if event.time > self.clock else self.clock
                self._prompts += type(event) is Prompt and not event.midturn
        self.head = event

    @property
    def on_first_errand(self) -> bool:
        return self.head is not None and self._prompts <= 1

    def __lt__(self, other: "_Thread") -> bool:
        return (self.clock, self._rank) < (other.clock, other._rank)


def merge_threads(
    threads: Mapping[str, Iterable[Logged]], links: Mapping[str, str], spawned: Container[str] = ()
) -> Iterator[Logged]:
    """By time, but whatever the clocks say, a subagent works after its call and before that call's result.

    `threads` is by window, `links` gives each window's call, and `spawned` holds the calls already past.
    """
    if len(threads) == 1:
        yield from next(iter(threads.values()))
        return
    ready: list[_Thread] = []
    children: dict[str, _Thread] = {}
    uncalled: dict[str, _Thread] = {}
    awaiting: dict[_Thread, _Thread] = {}

    def release(thread: _Thread) -> None:
        if thread.head is not None:
            heapq.heappush(ready, thread)

    for rank, (window, events) in enumerate(threads.items(), 1):
        call = links.get(window, "") if window != MAIN else ""
        thread = _Thread(events, 0 if window == MAIN else rank - len(threads) - 1 if call else rank)
        if call and children.setdefault(call, thread) is thread and call not in spawned:
            uncalled[call] = thread
        else:
            release(thread.advance())

    while ready or uncalled or awaiting:
        if not ready:  # what these wait for is not in the logs
            children.clear()
            for thread in (*map(_Thread.advance, uncalled.values()), *awaiting.values()):
                release(thread)
            uncalled.clear()
            awaiting.clear()
            continue
        thread = heapq.heappop(ready)
        if not ready and not awaiting:
            yield from thread.until_spawn(children)
        if (event := thread.head) is None:
            continue
        if type(event) is Result and event.outcome is not Outcome.RUNNING and event.id not in uncalled:
            child = children.pop(event.id, None)
            if child is not None and child is not thread and child.on_first_errand:
                awaiting[child] = thread
                continue
        if type(event) is Spawn and event.id in uncalled:
            release(uncalled.pop(event.id).advance())
        yield event
        release(thread.advance())
        if thread in awaiting and not thread.on_first_errand:
            release(awaiting.pop(thread))
