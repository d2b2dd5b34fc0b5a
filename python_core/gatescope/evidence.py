"""A file, read once. What is judged, hashed and kept are the same bytes, whatever happens on disk."""

import hashlib
import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from gatescope.cancellation import checkpoint
from gatescope.catalog.files import Files
from gatescope.messages import Problem
from gatescope.strict_json import JsonStream

MIB = 2**20


def file_sha256(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(MIB):
            checkpoint()
            digest.update(block)
    return digest.hexdigest()


class Evidence:
    def __init__(self, path: Path, data: bytes) -> None:
        self.path = path
        self.data = data

    @classmethod
    def read(cls, path: Path, limit: int) -> "Evidence":
        try:
            before = path.stat()
            if not path.is_file():
                raise Problem(Files.NOT_A_FILE(path=path))
            if before.st_size > limit:
                raise Problem(Files.FILE_TOO_LARGE(path=path, limit=limit // MIB))
            with path.open("rb") as file:
                data = file.read(before.st_size + 1)
            if len(data) != before.st_size or path.stat().st_mtime_ns != before.st_mtime_ns:
                raise Problem(Files.FILE_CHANGING(path=path))
        except (FileNotFoundError, NotADirectoryError):
            raise Problem(Files.FILE_NOT_FOUND(path=path)) from None
        except OSError as error:
            raise Problem(Files.FILE_UNREADABLE(path=path, cause=error.strerror)) from None
        evidence = cls(path, data)
        if not evidence.opening:
            raise Problem(Files.FILE_EMPTY(path=path))
        return evidence

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @cached_property
    def opening(self) -> str:
        """The first 64 KiB as text, without leading blanks: enough to recognise most formats."""
        return self.data[: 2**16].decode("utf-8-sig", errors="replace").lstrip()

    @contextmanager
    def text(self) -> Iterator[io.TextIOWrapper]:
        """The file as a stream of UTF-8 text, with its line ends as written."""
        try:
            yield io.TextIOWrapper(io.BytesIO(self.data), encoding="utf-8-sig", newline="")
        except UnicodeDecodeError:
            raise Problem(Files.NOT_UTF8(path=self.path)) from None

    def records(self) -> Iterator[Any]:
        """The items of a JSON array, or the values of JSON Lines, one at a time. Numbers are Decimals."""
        with self.text() as text:
            yield from JsonStream(text, self.path).records()

    @property
    def first_record(self) -> dict[str, Any]:
        """The file's first JSON object, which may be the whole document. Empty if it starts with none."""
        return self._first[0] if isinstance(self._first[0], dict) else {}

    @property
    def is_one_object(self) -> bool:
        """True for a single JSON object, false for an array, several lines of JSON or anything else."""
        return self._first[1]

    @cached_property
    def _first(self) -> tuple[Any, bool]:
        if not self.opening.lstrip("[ \t\r\n").startswith("{"):
            return None, False
        with self.text() as text:
            return JsonStream(text, self.path).first()

    def document(self) -> Any:
        """The file as one JSON value. Numbers are Decimals."""
        if self.is_one_object:
            return self.first_record
        with self.text() as text:
            return JsonStream(text, self.path).document()
