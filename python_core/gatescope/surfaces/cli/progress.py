"""A progress bar on standard error, for runs that turn out to be long."""

import sys
import time
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_PATIENCE_SECONDS = 0.7
_LINE_EVERY_SECONDS = 5


class Meter:
    """Takes a tool's progress. It shows nothing at first, so a short command stays quiet."""

    def __init__(self, names: dict[str, str]) -> None:
        self._names, self._due = names, time.monotonic() + (_PATIENCE_SECONDS if sys.stderr.isatty() else 2)
        self._bar: Progress | None = None
        self._tasks: dict[str, TaskID] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def __call__(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() < self._due:
            return
        name = self._names.get(stage, stage)
        if not sys.stderr.isatty():
            self._due = time.monotonic() + _LINE_EVERY_SECONDS
            print(f"{name} {done / max(total, 1):.0%}", file=sys.stderr)
            return
        self._due, bar = time.monotonic() + 0.1, self._bar or self._start()
        if stage not in self._tasks:
            self._tasks[stage] = bar.add_task(name)
        bar.update(self._tasks[stage], completed=done, total=total, refresh=True)

    def _start(self) -> "Progress":
        from rich.console import Console
        from rich.progress import Progress

        # No thread of its own, so that workers can still be forked.
        self._bar = Progress(console=Console(stderr=True), transient=True, auto_refresh=False)
        self._bar.start()
        return self._bar
