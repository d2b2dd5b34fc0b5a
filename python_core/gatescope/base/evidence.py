"""A file to judge. What is judged, hashed and kept are the same bytes, whatever happens on disk."""

import hashlib
import io
import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from gatescope.base.cancellation import checkpoint
from gatescope.base.hashing import BackgroundSha256
from gatescope.base.messages import Phrases, Problem
from gatescope.base.phrases.files import Files
from gatescope.base.strict_json import JsonStream

MIB = 2**20
_HELD_IN_MEMORY = MIB
_BLOCK = 2**18
_LARGEST_SPREADSHEET = 32 * MIB
_SPREADSHEET_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]


def file_sha256(path: Path) -> str:
    """Hash a file of any size in blocks, so that it can be cancelled."""
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            checkpoint()
            digest.update(block)
    return digest.hexdigest()


class Evidence:
    """A file whose hash, verdict and snapshot all come from the same bytes."""

    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self.size, self._data = path, len(data), data

    @staticmethod
    def read(path: Path, limit: int, *, name: str | None = None) -> "Evidence":
        """`name` is what the file is called from here on, if not by its own name."""
        try:
            found = path.stat()
            if not path.is_file():
                raise Problem(Files.NOT_A_FILE(path=path))
            if found.st_size > limit:
                raise Problem(Files.FILE_TOO_LARGE(path=path, limit=limit // MIB))
            evidence: Evidence = _Streamed(path, found)
            if found.st_size <= _HELD_IN_MEMORY:
                evidence = Evidence(path, evidence.data)
            if not evidence.opening:
                raise Problem(Files.FILE_EMPTY(path=path))
        except (FileNotFoundError, NotADirectoryError):
            raise Problem(Files.FILE_NOT_FOUND(path=path)) from None
        except OSError as error:
            raise Problem(Files.FILE_UNREADABLE(path=path, cause=error.strerror)) from None
        evidence.path = path.with_name(name) if name else path
        return evidence

    def open(self) -> BinaryIO:
        """The bytes as a stream, which can only be rewound. Prefer it to `data` for a format that grows."""
        return io.BytesIO(self._data)

    def _open_unbuffered(self) -> BinaryIO:
        """For reading in large blocks."""
        return self.open()

    @property
    def data(self) -> bytes:
        """The whole file at once."""
        with self.open() as stream:
            return stream.read()

    @cached_property
    def sha256(self) -> str:
        """The hash by which a receipt binds the file, in hexadecimal."""
        return hashlib.sha256(self._data).hexdigest()

    @cached_property
    def head(self) -> bytes:
        """The first 64 KiB: enough to recognise most formats."""
        with self.open() as stream:
            return stream.read(2**16)

    @cached_property
    def opening(self) -> str:
        """The head as text, without leading blanks."""
        return self.head.decode("utf-8-sig", errors="replace").lstrip()

    @cached_property
    def encoding(self) -> str:
        """Which of the encodings that spreadsheets save it is in. A large file must be UTF-8."""
        from charset_normalizer import from_bytes

        if self.size > _LARGEST_SPREADSHEET:
            return "utf-8-sig"
        found = [
            each.encoding for each in from_bytes(self.data, threshold=1, cp_isolation=_SPREADSHEET_ENCODINGS)
        ]
        return found[0] if found and "utf_8" not in found else "utf-8-sig"

    @contextmanager
    def text(self, encoding: str = "utf-8-sig") -> Iterator[io.TextIOWrapper]:
        """The file as a stream of text, with its line ends as written."""
        try:
            with io.TextIOWrapper(self.open(), encoding=encoding, newline="") as text:
                yield text
        except UnicodeDecodeError:
            raise Problem(Files.NOT_UTF8(path=self.path)) from None

    @contextmanager
    def walking(self, otherwise: Phrases) -> Iterator[None]:
        """For a walk through the file's content: a missing or odd member gives this phrase, with `path`."""
        try:
            yield
        except Problem:
            raise
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            raise Problem(otherwise(path=self.path)) from None

    def records(self, unneeded: Collection[str] = ()) -> Iterator[Any]:
        """The items of a JSON array, or the values of JSON Lines, one at a time. Numbers are Decimals.

        Naming bulky members as `unneeded` is faster. Their texts and lists may then be left out.
        """
        done = 0
        if self.size > _HELD_IN_MEMORY and unneeded:
            from gatescope.base.fast_json import Irregular, skim

            with suppress(Irregular), self._open_unbuffered() as stream:
                for record in skim(stream, unneeded):
                    done += 1
                    yield record
                return
        with self.text() as text:
            yield from islice(JsonStream(text, self.path).records(), done, None)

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


class _Streamed(Evidence):
    """A large file, read from disk at each use. Every reading to the end must find the same bytes."""

    def __init__(self, path: Path, found: os.stat_result) -> None:
        self.path, self.size = path, found.st_size
        self.source, self._stamp = path, _stamp(found)
        self._digest: str | None = None

    def open(self) -> BinaryIO:
        return io.BufferedReader(self._open_unbuffered(), _BLOCK)

    def _open_unbuffered(self) -> "_Reading":
        self.confirm()
        return _Reading(self)

    def confirm(self, digest: str | None = None) -> None:
        self._digest = self._digest or digest
        if (
            not self.source.exists()
            or _stamp(self.source.stat()) != self._stamp
            or digest not in (None, self._digest)
        ):
            raise Problem(Files.FILE_CHANGING(path=self.path))

    @cached_property
    def sha256(self) -> str:
        if self._digest is None:
            with self.open() as stream:
                while stream.read(_BLOCK):
                    pass
        assert self._digest
        return self._digest


def _stamp(found: os.stat_result) -> tuple[int, ...]:
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


class _Reading(io.FileIO):
    """Hashes what passes through it."""

    def __init__(self, evidence: _Streamed) -> None:
        super().__init__(evidence.source)
        self._evidence, self._digest, self._left = evidence, BackgroundSha256(), evidence.size

    def read(self, size: int | None = -1) -> bytes:
        return self.readall() if size is None or size < 0 else self._hashed(super().read(size))

    def readinto(self, buffer: Any) -> int:
        count = super().readinto(buffer)
        self._hashed(bytes(memoryview(buffer)[:count]))
        return count

    def _hashed(self, block: bytes) -> bytes:
        checkpoint()
        self._digest.update(block)
        self._left -= len(block)
        if not block or self._left <= 0:
            self._evidence.confirm(self._digest.finish())
        return block

    def readall(self) -> bytes:
        self._evidence.confirm(self._digest.finish(rest := super().readall()))
        return rest

    def seek(self, offset: int, whence: int = 0) -> int:
        if (offset, whence) == (0, os.SEEK_SET):
            self._digest, self._left = BackgroundSha256(), self._evidence.size
        elif (offset, whence) != (0, os.SEEK_CUR):
            raise io.UnsupportedOperation
        return super().seek(offset, whence)
