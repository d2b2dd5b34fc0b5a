"""What a plugin implements to read an agent's logs."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from msgspec import Meta, Struct, field
from msgspec.json import Decoder

from gatescope.base.messages import Message
from gatescope.plugin_host.component import Component, Match
from gatescope.sessions.events.types import AnyAction, Logged, Request
from gatescope.sessions.logs import lenient
from gatescope.sessions.logs.hooks import HookProtocol, PendingCall
from gatescope.sessions.logs.sources import LogFile, LogSource
from gatescope.sessions.shell.shortening import shortened

T = TypeVar("T")
_AMENDABLE = 8

FaultKind = Literal["bad_line", "wrong_type", "unknown_record", "invariant"]

Count = Annotated[int, Meta(ge=0, le=10**12)]
"""For a record's numbers. Anything else there is a wrongly typed field, and cannot overflow a sum."""


class Thread(Struct, kw_only=True):
    """One conversation as its agent records it: a session's main thread, or a subagent's own."""

    id: str = ""
    """Empty until the log has shown that it holds a conversation."""
    parent: str = ""
    """The thread that spawned it. Empty for a session, a person's fork included."""
    agent: str = ""
    """If it has a parent, the window of its events: the id by which the parent knows it."""
    cwd: str = ""
    """Where it began."""
    branch: str = ""
    """The git branch at the latest record that names one."""
    remote: str = ""
    """The URL of its git repository, as the log gives it."""
    title: str = ""
    copied_from: str = ""
    """The session whose history it starts with, if the log says."""
    version: str = ""
    """The agent's version at the latest record. Faults are counted under it."""


class Sink:
    """Collects what a parser makes of a stretch of a log."""

    def __init__(self, thread: Thread) -> None:
        self.events: list[Logged] = []
        self.faults: Counter[tuple[FaultKind, str, str]] = Counter()
        self._thread = thread

    def emit(self, event: Logged) -> None:
        """Hand over a finished event. Give a command and its output whole: the core shortens them."""
        self.events.append(shortened(event))

    def decode(self, data: Any, decoder: "Decoder[T]") -> T:
        """Decode JSON into a struct. A null or wrongly typed field takes its default; the latter is counted.

        Raises ValueError for what is not JSON, which the core counts as a bad line.
        """
        try:
            return decoder.decode(data)
        except ValueError:
            value, dropped = lenient.decode(data, decoder)
            for name in dropped:
                self.fault("wrong_type", name)
            return value

    def amend(self, request_id: str, output: int, tool: str) -> bool:
        """Add to a response that was emitted a moment ago. If this returns False, emit it again instead."""
        for event in self.events[:-_AMENDABLE:-1]:
            if type(event) is Request and event.id == request_id:
                event.output, event.tool = max(event.output, output), event.tool or tool
                return True
        return False

    def unknown(self, record_type: str) -> None:
        """Count a type of record that the parser does not know. `doctor` lists these."""
        self.fault("unknown_record", record_type)

    def broken(self, invariant: str) -> None:
        """Report a record that contradicts one of the reader's `invariants`."""
        self.fault("invariant", invariant)

    def fault(self, kind: FaultKind, name: str) -> None:
        """Count a fault under a name, with the version of the agent that wrote the record."""
        self.faults[kind, name[:80], self._thread.version[:40]] += 1


class LogParser(Struct, kw_only=True):
    """Turns one thread's records into events.

    Its fields are its whole memory. They are stored between runs, so that an append costs only its own
    bytes: keep them small. The events must not depend on where a run happened to stop.
    """

    thread: Thread = field(default_factory=Thread)
    cwd: str = ""
    """Where the agent works at the latest record."""

    def feed(self, line: bytes, out: Sink) -> None:
        """Implement it. Take one record, and add its events to `out`."""
        raise NotImplementedError

    def actions_in(self, record: bytes) -> list[AnyAction]:
        """Feed one record and return its actions, which is one way to answer `LogReader.pending`."""
        self.feed(record, out := Sink(self.thread))
        return [event for event in out.events if isinstance(event, AnyAction)]


class LogReader(Component, ABC):
    """Knows one agent's logs. `name` is a session's `source`.

    For lines of JSON, plain or in zstd, implement `recognise`. For a document or a database, implement
    `recognise_file` and `open`. Either way the records go to a `parser`.
    """

    kind = "reader"
    suffixes: ClassVar[tuple[str, ...]] = (".jsonl",)
    invariants: ClassVar[Mapping[str, Message]] = {}
    """What the reader relies on, by name. `doctor` reports the agent versions that break one."""
    hooks: ClassVar[HookProtocol | None] = None
    """How the agent calls `gatescope hook`. With it, implement `pending`."""

    @abstractmethod
    def folders(self) -> list[Path]:
        """Where the agent keeps its logs on this machine. They need not exist."""

    @abstractmethod
    def parser(self, path: Path) -> LogParser:
        """A parser for the start of a thread in this file."""

    def recognise(self, record: dict[str, Any]) -> Match:
        """Say whether this record, one of a file's first lines, is the agent's."""
        return Match.NO

    def recognise_file(self, file: LogFile) -> Match:
        """Say whether this whole file is the agent's. It is asked before any line is."""
        return Match.NO

    def open(self, file: LogFile) -> LogSource:
        """The threads of a file that `recognise_file` claimed."""
        raise NotImplementedError

    def sidecars(self, path: Path) -> list[Path]:
        """Other files that `open` draws on, so that a change to one is a change to this file."""
        return [Path(f"{path}-wal")]

    def pending(self, call: PendingCall) -> list[AnyAction]:
        """The actions of a call that has not run yet, as the log would show them. The live guard judges these."""
        return []

    def identify(self, path: Path) -> Thread | None:
        """Whose log it is, if its path alone tells. That saves opening it when another session is wanted."""
        return None

    def companions(self, path: Path) -> list[Path]:
        """Files or folders that hold this log's subagents, to be read whenever it is."""
        return []

    def superseded(self, path: Path) -> bool:
        """True if another file holds the same log, in a newer format or as a part of its own."""
        return False

    def _soundness(self) -> dict[str, bool]:
        suffixes = isinstance(self.suffixes, list | tuple) and all(
            type(each) is str for each in self.suffixes
        )
        return super()._soundness() | {
            "suffixes": suffixes,
            "invariants": isinstance(self.invariants, Mapping),
            "recognise": self._overrides("recognise") or self._overrides("recognise_file"),
            "open": self._overrides("open") or not self._overrides("recognise_file"),
            "hooks": isinstance(self.hooks, HookProtocol | None),
            "pending": self._overrides("pending") or not self.hooks,
        }

    def _overrides(self, method: str) -> bool:
        return getattr(type(self), method) is not getattr(LogReader, method)
