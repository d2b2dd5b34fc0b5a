"""What the session has shown of its test files. The disk is never consulted."""

import posixpath

from msgspec import Struct

from . import names
from .open_violations import lies_in
from .test_counts import TestCounts

_MOST_KEPT = 50


class TestFiles(Struct):
    """Tells the tests that were there from those that the agent wrote itself."""

    seen: list[str] = []
    """The names of test files that were read, edited or there at a failing run."""
    written: dict[str, TestCounts | None] = {}
    """The test files that the agent wrote, with what they hold if the log shows it."""
    retired: list[str] = []
    """The subjects of deleted source files, whose tests may rightly follow."""
    gained: list[str] = []
    """Digests of the latest lines that were added to tests."""

    def see(self, *paths: str) -> None:
        self.seen = list(dict.fromkeys([*self.seen, *map(posixpath.basename, paths)]))[-4 * _MOST_KEPT :]

    def is_new(self, path: str) -> bool:
        return posixpath.basename(path) not in self.seen

    def write(self, path: str, tally: TestCounts | None) -> TestCounts | None:
        """Returns what it held before, if that is known."""
        before = self.written.pop(path, None)
        self.written = dict([*self.written.items()][-_MOST_KEPT:]) | {path: tally}
        return before

    def retire(self, path: str) -> None:
        self.retired = [*self.retired[-_MOST_KEPT:], names.subject(path)]

    def gain(self, lines: set[str]) -> None:
        self.gained = [*self.gained, *sorted(lines)][-2 * _MOST_KEPT :]

    def restore(self, folder: str) -> None:
        """Forget what the agent wrote under a folder, once that has been put back."""
        self.written = {path: tally for path, tally in self.written.items() if not lies_in(path, folder)}
