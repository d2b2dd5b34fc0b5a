"""Says when the logs may have changed."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Event

from watchfiles import watch

_SECONDS_BETWEEN_LOOKS = 5


def changes(folders: Sequence[Path], stop: Event | None = None) -> Iterator[None]:
    """At once, on each change, and every few seconds anyway: a folder may appear, or a turn go quiet."""
    yield
    while not (stop and stop.is_set()):
        if not (present := [folder for folder in folders if folder.exists()]):
            time.sleep(1)
            yield
            continue
        pause = _SECONDS_BETWEEN_LOOKS * 1000
        for _ in watch(
            *present,
            watch_filter=None,
            debounce=500,
            stop_event=stop,
            rust_timeout=pause,
            yield_on_timeout=True,
        ):
            yield
            if present != [folder for folder in folders if folder.exists()]:
                break
