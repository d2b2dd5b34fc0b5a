"""The lines of a log, plain or in zstd frames, from a remembered place."""

import hashlib
import io
import json
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from gatescope.base.cancellation import checkpoint
from gatescope.base.messages import Problem
from gatescope.base.phrases.logs import Logs
from gatescope.base.surrogates import without_lone_surrogates
from gatescope.sessions.events.codec import zstd

MAX_LINE_BYTES = 128 * 2**20
MAX_EXPANSION = 200
_FREE_EXPANSION = 256 * 2**20
_MAGIC = b"\x28\xb5\x2f\xfd"
_BLOCK = 2**16
_PROBE = 4096
DAMAGE = b"\0\n"
"""Stands for a line that could not be read."""

Place = tuple[int, int]
"""An offset in the file, and how many unpacked bytes to skip from there."""


def probe(file: BinaryIO, offset: int) -> bytes:
    """A cheap sign of whether the part of a file before `offset` is still the same."""
    digest, size, here = hashlib.blake2b(digest_size=16), min(offset, _PROBE), file.tell()
    for start in (0, offset - size):
        file.seek(start)
        digest.update(file.read(size))
    file.seek(here)
    return digest.digest()


def record_in(line: bytes) -> dict[str, object] | None:
    """A line as a JSON object, or None if it is anything else."""
    try:
        record = json.loads(without_lone_surrogates(line.decode("utf-8-sig", errors="replace")))
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def lines_in(path: Path) -> Iterator[bytes]:
    """The lines of a whole file that are not blank."""
    with path.open("rb") as file:
        lines = Lines(file, str(path))
        while line := lines.read()[0]:
            if line.strip():
                yield line


class Lines:
    """Reads a log line by line, and knows the place from which a later reading can go on."""

    def __init__(self, file: BinaryIO, name: str, start: Place = (0, 0)) -> None:
        file.seek(0)
        self._frames = _Frames(file, name, start[0]) if file.read(4) == _MAGIC else None
        file.seek(start[0])
        self._stream = io.BufferedReader(self._frames, _BLOCK) if self._frames else file
        self._start, self.taken = start[0], 0
        """Unpacked bytes that the caller has dealt with."""
        while self.taken < start[1] and (skipped := self._stream.read(min(_BLOCK, start[1] - self.taken))):
            self.taken += len(skipped)

    def read(self) -> tuple[bytes, int]:
        """A line, and the bytes it took. The last may lack its newline, and after it comes an empty one."""
        line = self._stream.readline(MAX_LINE_BYTES)
        size = len(line)
        if size < MAX_LINE_BYTES:
            return line, size
        while line and not line.endswith(b"\n"):
            checkpoint()
            line = self._stream.readline(_BLOCK)
            size += len(line)
        return DAMAGE, size

    @property
    def place(self) -> Place:
        return self._frames.place(self.taken) if self._frames else (self._start + self.taken, 0)

    @property
    def cut_short(self) -> bool:
        """Whether the file ended inside a zstd frame."""
        return self._frames is not None and self._frames.inside


class _Frames(io.RawIOBase):
    """Unpacks frame after frame, and remembers where each ends: reading can only resume there."""

    def __init__(self, file: BinaryIO, name: str, offset: int) -> None:
        self._file, self._name, self._start = file, name, offset
        self._frame, self._input, self._unpacked = zstd.ZstdDecompressor(), b"", 0
        self._ends = deque([(0, offset)])
        self._ready = b""
        self.inside = False

    def readable(self) -> bool:
        return True

    def place(self, taken: int) -> Place:
        while len(self._ends) > 1 and self._ends[1][0] <= taken:
            self._ends.popleft()
        unpacked, offset = self._ends[0]
        return offset, taken - unpacked

    def readinto(self, buffer: Any) -> int:
        while not self._ready:
            if self._frame.needs_input:
                self._input = self._input or self._file.read(_BLOCK)
                if not self._input:
                    return 0
            self._unpack()
        size = min(len(buffer), len(self._ready))
        buffer[:size], self._ready = self._ready[:size], self._ready[size:]
        return size

    def _unpack(self) -> None:
        try:
            self._ready = self._frame.decompress(self._input, _BLOCK)
            self._input, self.inside = self._frame.unused_data, not self._frame.eof
        except zstd.ZstdError:
            self._seek_frame(self._ends[-1][1] + 1)
            self._ready, self._input, self.inside = DAMAGE, b"", False
        self._unpacked += len(self._ready)
        if not self.inside:
            self._frame = zstd.ZstdDecompressor()
            self._ends.append((self._unpacked, self._file.tell() - len(self._input)))
        if self._unpacked > _FREE_EXPANSION + MAX_EXPANSION * (self._file.tell() - self._start):
            raise Problem(Logs.EXPANDS_TOO_MUCH(path=self._name, limit=MAX_EXPANSION))

    def _seek_frame(self, offset: int) -> None:
        self._file.seek(offset)
        while len(block := self._file.read(_BLOCK)) >= len(_MAGIC):
            if (found := block.find(_MAGIC)) >= 0:
                self._file.seek(offset + found)
                return
            offset = self._file.seek(offset + len(block) - len(_MAGIC) + 1)
