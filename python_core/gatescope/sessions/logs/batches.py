"""What reading a log is asked for, and what it gives."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from gatescope.base.messages import Message
from gatescope.sessions.logs.contracts import FaultKind, Thread
from gatescope.sessions.logs.discovery import Stamp
from gatescope.sessions.logs.parsing import Chunk
from gatescope.sessions.logs.scope import Scope


class Job(Struct):
    """One log to read: a file, or a thread inside a source, whose path goes on from the file's."""

    path: str
    stamp: Stamp
    cursor: bytes | None = None
    stored_size: int = -1
    cursors: dict[str, bytes | None] = {}
    """Of a source's threads, by name. A thread whose cursor is None is passed over."""
    force: bool = False
    named: bool = False
    """A person pointed at this very file."""
    scope: Scope | None = None
    """Which of a source's threads to read, if not all."""
    container: str = ""
    """The file that holds this thread."""


Start = Literal["on", "new", "again", "upgraded", "rewritten"]
"""Whether a batch goes on from the last, or else why it starts at the top of the log."""


class ReadBatch(Struct):
    """A stretch of one log, which is stored whole together with the cursor behind it."""

    job: Job
    source: str
    start: Start
    thread: Thread
    chunk: Chunk | None
    faults: Counter[tuple[FaultKind, str, str]]
    cursor: bytes
    size: int
    last: bool
    unfinished: bool


class SourceRead(Struct):
    """Follows the batches of a source's threads."""

    job: Job
    source: str
    is_whole: bool
    """False if its scope left a thread unread."""


class Skipped(Struct):
    """A file that gave no events, and why."""

    job: Job
    why: Literal["empty", "unrecognised", "superseded", "unreadable"]
    reason: Message
