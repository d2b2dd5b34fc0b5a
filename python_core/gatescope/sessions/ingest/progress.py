"""What a long ingest does along the way: say how far it is, and keep what it has."""

import time
from collections.abc import Callable

from gatescope.base.cancellation import checkpoint
from gatescope.sessions.store.database import Database

Progress = Callable[[str, int, int], None]
"""Takes a stage's name, how much of it is done, and its whole."""


def silent(stage: str, done: int, total: int) -> None:
    """Takes progress and shows none."""


class Committer:
    """Commits now and then, so that a long ingest that is killed keeps most of its work."""

    def __init__(self, db: Database) -> None:
        self._db, self._due = db, time.monotonic() + 0.5

    def now_and_then(self) -> None:
        """Call it only where the store is consistent."""
        if time.monotonic() > self._due:
            self._db.commit()
            self._due = time.monotonic() + 0.5
        checkpoint()
