"""Runs a reader's parser, so that a strange record costs only itself."""

import json
from collections import Counter

import msgspec
from msgspec import Struct

from gatescope.base.messages import Problem
from gatescope.plugin_host.component import BUILT_IN
from gatescope.plugin_host.crashes import blame
from gatescope.plugin_host.deadline import TimedOut
from gatescope.plugin_host.registry import blaming, installed
from gatescope.sessions.events.codec import encode, pack, unpack
from gatescope.sessions.events.links import clues_in
from gatescope.sessions.events.types import Logged
from gatescope.sessions.logs.contracts import FaultKind, LogParser, LogReader, Sink, Thread

BATCH_BYTES = 4 * 2**20
_MOST_KINDS_OF_FAULT = 100


class Chunk(Struct):
    """Events as they are stored."""

    events: bytes
    clues: bytes | None
    started: float
    ended: float

    @classmethod
    def of(cls, events: list[Logged]) -> "Chunk":
        times, clues = [event.time for event in events if event.time > 0], clues_in(events)
        return cls(pack(events), encode(clues) if clues else None, min(times or [0]), max(times or [0]))


class Parsing:
    """One thread on its way through a parser, which may go on from its saved fields."""

    def __init__(self, reader: LogReader, parser: LogParser, saved: bytes | None = None) -> None:
        self._reader = reader
        self.parser = msgspec.msgpack.decode(saved, type=type(parser)) if saved else parser
        self._out = Sink(self.parser.thread)

    @property
    def thread(self) -> Thread:
        return self.parser.thread

    def feed(self, record: bytes) -> None:
        """Parse one record. If the parser fails on it, that is counted as a fault."""
        try:
            self.parser.feed(record, self._out)
        except TimedOut as error:  # the line is not at fault, so it is read again next time
            raise Problem(blame(self._reader, error)) from None
        except (Exception, SystemExit) as error:
            if isinstance(error, ValueError) and len(joined := _records_joined(record)) > 1:
                for each in joined:
                    self.feed(each)
            elif record.strip(b"\xef\xbb\xbf \t\r\n"):
                is_garbled = isinstance(error, ValueError)
                if not is_garbled:
                    blame(self._reader, error)
                self._out.fault("bad_line", "not a record" if is_garbled else type(error).__name__)

    def save(self) -> bytes:
        """The parser's fields, for the cursor."""
        with blaming(self._reader):
            return encode(self.parser)

    def events(self) -> list[Logged]:
        """Those since the last call, for a caller that stores nothing."""
        out, self._out = self._out, Sink(self.thread)
        return out.events

    def take(self) -> tuple[Thread, Chunk | None, Counter[tuple[FaultKind, str, str]]]:
        """What the records since the last call came to."""
        out, self._out = self._out, Sink(self.thread)
        with blaming(self._reader):
            chunk = _chunk(out, trusted=installed().identity(self._reader).package == BUILT_IN)
            thread = msgspec.msgpack.decode(encode(self.thread), type=Thread)
        return thread, chunk, Counter(dict(out.faults.most_common(_MOST_KINDS_OF_FAULT)))


def _records_joined(line: bytes) -> list[bytes]:
    """A log that was appended to after losing its last newline has whole records side by side."""
    text, decoder, records, at = line.decode(errors="replace").strip(), json.JSONDecoder(), [], 0
    try:
        while text.startswith("{", at):
            start, at = at, decoder.raw_decode(text, at)[1]
            records.append(text[start:at].encode())
    except (ValueError, RecursionError):
        return []
    return records if at == len(text) else []


def _chunk(out: Sink, trusted: bool) -> Chunk | None:
    """What is stored must load again, whatever a reader made of a strange record."""
    try:
        chunk = Chunk.of(out.events) if out.events else None
        if chunk and not trusted:
            unpack(chunk.events)
    except (TypeError, ValueError, OverflowError, AttributeError):
        sound = []
        for event in out.events:
            try:
                sound += unpack(pack([event]))
            except (TypeError, ValueError, OverflowError):
                out.fault("bad_line", "not an event")
        return Chunk.of(sound) if sound else None
    return chunk
