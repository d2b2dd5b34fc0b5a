"""A stored session's events in their one order. Every fold over a session starts here."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from gatescope.sessions.events.merge import merge_threads
from gatescope.sessions.events.timeline import Timeline
from gatescope.sessions.events.types import Logged
from gatescope.sessions.rules.findings import Finding
from gatescope.sessions.rules.judge import Judge


@dataclass(frozen=True)
class SessionHistory:
    """The events of each window, and the call that spawned each window."""

    threads: Mapping[str, Iterable[Logged]]
    links: dict[str, str]

    def events(self, timeline: Timeline) -> Iterator[Logged]:
        """In the order in which this timeline must be fed. It may have seen earlier events."""
        timeline.links = self.links
        return merge_threads(self.threads, self.links, set(timeline.spawns))

    def findings(self, judge: Judge) -> list[Finding]:
        """Feed the judge every event. Closing or auditing it is left to the caller."""
        return [finding for event in self.events(judge.timeline) for finding in judge.feed(event)]
