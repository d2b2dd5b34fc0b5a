"""A session as a short script, which each agent's writer turns into its own log."""

import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Record = dict[str, Any]
Logs = dict[Path, list[Record]]
"""Each file's records, by its path from the home folder."""

_CACHE_SECONDS = 300
_SYSTEM_TOKENS = 14_000


@dataclass(frozen=True)
class DemoPrompt:
    text: str
    after_minutes: float = 1


@dataclass(frozen=True)
class DemoReply:
    text: str
    final: bool = True


@dataclass(frozen=True)
class Context:
    """Text that the harness puts into the context, such as AGENTS.md."""

    kind: str
    text: str
    path: str = ""


@dataclass(frozen=True)
class DemoHook:
    event: str
    command: str
    error: str = ""


@dataclass(frozen=True)
class DemoRead:
    path: str
    lines: int = 90

    @property
    def output(self) -> str:
        return "".join(f"{line:6}\t# line {line} of an invented file\n" for line in range(1, self.lines + 1))


@dataclass(frozen=True)
class DemoSearch:
    pattern: str
    output: str


@dataclass(frozen=True)
class DemoEdit:
    path: str
    old: str
    new: str
    output: str = "The file has been updated."


@dataclass(frozen=True)
class DemoRun:
    command: str
    output: str
    code: int = 0


@dataclass(frozen=True)
class Use:
    """Any other tool, MCP ones included."""

    tool: str
    arguments: Record
    output: str


@dataclass(frozen=True)
class DemoSpawn:
    """A subagent, with a script of its own."""

    kind: str
    description: str
    prompt: str
    beats: Sequence["Beat"]
    output: str
    background: bool = False


Call = DemoRead | DemoSearch | DemoEdit | DemoRun | Use | DemoSpawn
Beat = DemoPrompt | DemoReply | Context | DemoHook | Call


@dataclass(frozen=True)
class DemoScript:
    """Only Claude Code's writer knows `Hook`, `Use` and `Spawn`."""

    agent: str
    title: str
    beats: Sequence[Beat]
    days_ago: float = 0


@dataclass
class Stage:
    """The clock, the ids and the prompt cache of one context window."""

    name: str
    cwd: Path
    time: float
    _ids: int = 0
    _cached: int = 0
    _fresh: int = _SYSTEM_TOKENS
    id: str = field(init=False)

    def __post_init__(self) -> None:
        self.id = self.new_id()

    def new_id(self) -> str:
        """The next id. The same script always gets the same ones."""
        self._ids += 1
        return str(uuid.uuid5(uuid.NAMESPACE_URL, f"{self.name}/{self._ids}"))

    def play(self, beats: Sequence[Beat]) -> Iterator[Beat]:
        """Yield each beat with the clock moved on. A long pause empties the cache."""
        for beat in beats:
            pause = beat.after_minutes * 60 if isinstance(beat, DemoPrompt) else 9
            self.time += pause
            if pause > _CACHE_SECONDS:
                self._cached, self._fresh = 0, self._cached + self._fresh
            yield beat
            self._fresh += len(getattr(beat, "output", "") or getattr(beat, "text", "")) // 4

    def usage(self, beat: Beat) -> tuple[int, int, int]:
        """The tokens of the response that makes this beat: read from the cache, sent anew, and written."""
        written = 160 + 2 * len(getattr(beat, "new", "") or getattr(beat, "text", ""))
        cached, fresh = self._cached, self._fresh
        self._cached, self._fresh = cached + fresh, written
        return cached, fresh, written
