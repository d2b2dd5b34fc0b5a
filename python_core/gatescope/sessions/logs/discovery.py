"""Finds the files that may be logs."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gatescope.base.cancellation import checkpoint
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.files import Files
from gatescope.plugin_host.registry import blaming, installed
from gatescope.sessions.logs.contracts import LogReader

Stamp = tuple[int, int]
"""Size, and modification time in nanoseconds."""


def folders_of(reader: LogReader) -> list[Path]:
    """Where a reader looks for its logs. One that crashes looks nowhere."""
    with suppress(Problem), blaming(reader):  # `doctor` names it
        return list(map(Path, reader.folders()))
    return []


def default_folders() -> list[Path]:
    """The usual folders of all installed readers."""
    return [folder for reader in installed().all(LogReader) for folder in folders_of(reader)]


def with_sidecars(reader: LogReader, path: str, stamp: Stamp) -> Stamp:
    """A source's stamp, which counts the files that its reader reads with it."""
    size, mtime = stamp
    with suppress(Problem), blaming(reader):
        for sidecar in reader.sidecars(Path(path)):
            with suppress(OSError):
                found = sidecar.stat()
                size, mtime = size + found.st_size, max(mtime, found.st_mtime_ns)
    return size, mtime


class LogFiles:
    """The candidates under some paths, each once, by real path."""

    def __init__(self) -> None:
        self.files: dict[str, Stamp] = {}
        self.named: set[str] = set()
        """Files that a person pointed at, which therefore must be logs."""
        self.found_by: dict[str, LogReader] = {}
        """The reader in whose own folder a file lies."""
        self.problems: list[Message] = []
        self._readers = installed().all(LogReader)
        self._suffixes = tuple(suffix for reader in self._readers for suffix in reader.suffixes)
        self._visited: set[tuple[str, tuple[str, ...]]] = set()

    def add_named(self, path: Path) -> None:
        """Add a file or folder that a person named. It must exist."""
        if not path.exists():
            raise Problem(Files.FILE_NOT_FOUND(path=path))
        if path.is_file():
            self.named.add(os.path.realpath(path))
        elif not path.is_dir():
            raise Problem(Files.NOT_A_FILE(path=path))
        self.add([path])
        if path.is_file():
            self.add_companions(path)

    def add_default_folders(self) -> None:
        for reader in self._readers:
            self.add(folders_of(reader), reader)

    def add_companions(self, path: Path) -> None:
        """Add the files that belong with this log, such as its subagents'."""
        for reader in self._readers:
            with suppress(Problem), blaming(reader):  # `doctor` names it
                self.add(list(map(Path, reader.companions(path))), reader)

    def add(self, paths: Iterable[Path | str], reader: LogReader | None = None) -> None:
        """Files, and folders to search for one reader's or anyone's. What does not exist is passed over."""
        suffixes = tuple(reader.suffixes) if reader else self._suffixes
        ahead = [os.path.realpath(path) for path in paths if path not in self.files]
        while ahead:
            path = ahead.pop()
            try:
                found = os.stat(path)  # noqa: PTH116  Path objects would double the time of a quiet run.
                if stat.S_ISREG(found.st_mode):
                    self.files[path] = found.st_size, found.st_mtime_ns
                    if reader:
                        self.found_by.setdefault(path, reader)
                elif stat.S_ISDIR(found.st_mode) and (path, suffixes) not in self._visited:
                    self._visited.add((path, suffixes))
                    ahead += self._entries(path, suffixes)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                self.problems.append(Files.FILE_UNREADABLE(path=path, cause=error.strerror))

    def _entries(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        checkpoint()
        with os.scandir(folder) as entries:
            return [
                os.path.realpath(entry) if entry.is_symlink() else entry.path
                for entry in entries
                if entry.name.lower().endswith(suffixes) or entry.is_dir()
            ]
