"""Which logs a question about one session needs, told from their first records."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from gatescope.base.messages import Problem
from gatescope.plugin_host.registry import blaming
from gatescope.sessions.logs.contracts import LogReader, Thread
from gatescope.sessions.logs.lines import lines_in
from gatescope.sessions.logs.parsing import Parsing

K = TypeVar("K")
_RECORDS_TO_IDENTIFY = 200


class Scope(Struct, frozen=True):
    """A session with its subagents, and the sessions whose history it began with."""

    prefix: str = ""
    """Its id, or a start of it."""
    known: frozenset[str] = frozenset()
    """The ids of threads that are already known to belong."""

    def pick(self, threads: Mapping[K, Thread]) -> list[K]:
        """The keys of the threads that belong, by following parents, children and copies."""
        related: dict[str, set[str]] = defaultdict(set)
        for thread in threads.values():
            related[thread.id] |= {thread.parent, thread.copied_from}
            related[thread.parent].add(thread.id)
        starts = (self.prefix, f"session-{self.prefix}") if self.prefix else ()
        ahead, wanted = [*self.known, *(name for name in related if name.startswith(starts))], set[str]()
        while ahead:
            if (name := ahead.pop()) and name not in wanted:
                wanted.add(name)
                ahead += related[name]
        return [key for key, thread in threads.items() if thread.id in wanted]


def thread_in(reader: LogReader, path: Path, records: Iterable[bytes]) -> Thread:
    """Whose records they are. No more of them is read than it takes to tell."""
    parsing = Parsing(reader, reader.parser(path))
    for record in islice(records, _RECORDS_TO_IDENTIFY):
        parsing.feed(record)
        if parsing.thread.id:
            break
    return parsing.thread


def thread_named_by(reader: LogReader, path: Path) -> Thread | None:
    """The thread that a reader can tell from a log's path alone, if it can."""
    with suppress(Problem), blaming(reader):
        return named if isinstance(named := reader.identify(path), Thread) else None
    return None


def thread_of(reader: LogReader, path: Path) -> Thread:
    """Whose log a file of lines is. Its id is empty if that cannot be told."""
    with suppress(Problem), blaming(reader), suppress(OSError):
        return thread_in(reader, path, lines_in(path))
    return Thread()


def subagents_of(session_id: str, threads: Mapping[K, Thread]) -> list[K]:
    """The logs of a session's subagents, and of theirs."""
    children = {key: Thread(id=each.id, parent=each.parent) for key, each in threads.items() if each.parent}
    return Scope(known=frozenset([session_id])).pick(children)
