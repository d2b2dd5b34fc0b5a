"""An `.eval` archive, unpacked into the shape of a `.json` log."""

import copy
import io
import sys
import zipfile
import zlib
from typing import Any

from gatescope.api import MIB, Evidence, Problem

from .phrases import Say

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAX_UNPACKED_BYTES = 2048 * MIB
MAX_RATIO = 200
_ALWAYS_ALLOWED_BYTES = 32 * MIB
_ZSTD = 93


def unpack(file: Evidence) -> dict[str, Any]:
    """The log in an archive. A damaged archive is a Problem."""
    try:
        return _Archive(file).log()
    except (zipfile.BadZipFile, zlib.error, zstd.ZstdError, EOFError, RuntimeError, OSError):
        raise Problem(Say.NOT_INSPECT(path=file.path)) from None


def _summary(sample: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in sample.items() if key not in ("messages", "events", "attachments")}


class _Archive:
    def __init__(self, file: Evidence) -> None:
        self._path = file.path
        self._zip = zipfile.ZipFile(io.BytesIO(file.data))
        self._entries = {entry.filename: entry for entry in self._zip.infolist()}  # the last of a name counts
        self._room = min(MAX_UNPACKED_BYTES, max(_ALWAYS_ALLOWED_BYTES, MAX_RATIO * file.size))

    def log(self) -> dict[str, Any]:
        log: dict[str, Any] = self._json(
            "header.json" if "header.json" in self._entries else "_journal/start.json"
        )
        if "summaries.json" in self._entries:  # every score, without the transcripts
            log["samples"] = self._json("summaries.json")
        else:
            names = [name for name in self._entries if name.startswith("samples/") and name.endswith(".json")]
            log["samples"] = [_summary(self._json(name)) for name in names]
        if "reductions.json" in self._entries:
            log["reductions"] = self._json("reductions.json")
        return log

    def _json(self, name: str) -> Any:
        entry = self._entries[name]
        self._room -= entry.file_size
        if self._room < 0:
            raise Problem(
                Say.ARCHIVE_TOO_LARGE(path=self._path, limit=MAX_UNPACKED_BYTES // MIB, ratio=MAX_RATIO)
            )
        data = self._bytes(entry)
        if len(data) != entry.file_size or zlib.crc32(data) != entry.CRC:
            raise zipfile.BadZipFile
        return Evidence(self._path / name, data).document()

    def _bytes(self, entry: zipfile.ZipInfo) -> bytes:
        """Never more than the entry declares, whatever it holds."""
        if entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return self._zip.open(entry).read(entry.file_size)
        if entry.compress_type != _ZSTD:
            raise zipfile.BadZipFile
        # zipfile stops after an entry's first zstd frame and does not bound it, so take the raw bytes.
        raw = copy.copy(entry)
        raw.compress_type, raw.file_size = zipfile.ZIP_STORED, entry.compress_size
        del raw.CRC
        return zstd.ZstdFile(self._zip.open(raw)).read(entry.file_size)
