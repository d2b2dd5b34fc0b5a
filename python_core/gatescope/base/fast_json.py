"""A fast way through regular JSON records, most of whose bytes nobody needs.

msgspec steps over the unneeded members without decoding them, and the strict decoder reads the rest.
Whatever is out of the ordinary is left to the strict decoder altogether, which also words the errors.
"""

import io
import re
from collections.abc import Collection, Iterator
from itertools import repeat
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from gatescope.base.messages import Problem
from gatescope.base.strict_json import FLAT, JsonStream
from gatescope.base.surrogates import without_lone_surrogates

_BLOCK = 2**18
_LONGEST_RECORD = 2**23
_START = re.compile(rb'(?:\xef\xbb\xbf)?[ \t\r\n]*(\[?)[ \t\r\n]*(\{\s*"[^"\\]*")')
_BLANKS = b" \t\r\n"
_OPENS_NO_SCORE = frozenset(b'"[n')
"""A text, a list or null. A number, or an object that holds one, is needed after all."""
_MEMBERS = msgspec.json.Decoder(list[dict[str, msgspec.Raw]])


class Irregular(Exception):
    """The records from here on need the strict decoder."""


def skim(stream: BinaryIO, unneeded: Collection[str]) -> Iterator[Any]:
    """Yield the records without their unneeded members. Raises Irregular where it has to give up."""
    is_compact = True
    try:
        for batch in _batches(stream):
            if not (is_compact and (kept := _without(unneeded, batch))):
                is_compact, kept = False, _without(unneeded, msgspec.json.format(batch, indent=-1))
            if not kept:
                raise Irregular
            count, text = kept
            is_flat = text.count("{") == count and text.count("[") == 1
            yield from FLAT.decode(text) if is_flat else JsonStream(io.StringIO(text), Path()).document()
    except (msgspec.DecodeError, UnicodeError, ArithmeticError, RecursionError, Problem):
        raise Irregular from None


def _without(unneeded: Collection[str], batch: bytes) -> tuple[int, str] | None:
    """How many records there are, and their JSON less these members. None if a byte is not accounted for.

    Two equal keys decode as one, and nothing encodes longer than it was written. So lengths that add up rule them out.
    """
    records, left_out = _MEMBERS.decode(batch), 0
    for name in unneeded:
        values = list(filter(None, map(dict.pop, records, repeat(name), repeat(None))))
        if not all(records) or not {memoryview(value)[0] for value in values} <= _OPENS_NO_SCORE:
            raise Irregular
        left_out += sum(map(len, values)) + len(values) * (len(msgspec.json.encode(name)) + len(":,"))
    rest = msgspec.json.encode(records)
    return (
        (len(records), without_lone_surrogates(rest.decode())) if len(rest) + left_out == len(batch) else None
    )


def _batches(stream: BinaryIO) -> Iterator[bytes]:
    """Arrays of whole records. Where to cut is a guess, but a wrong cut cannot give valid JSON."""
    if not (start := _START.match(opening := stream.read(_BLOCK))):
        raise Irregular
    in_array, first_key, pending = start[1], start[2], opening[start.start(2) :]
    while block := stream.read(_BLOCK):
        cut = block.rfind(first_key if in_array else b"\n")
        comma = block.rfind(b",", 0, max(cut, 0))
        if not in_array and cut >= 0:
            yield _lines(pending + block[:cut])
        elif comma >= 0 and not block[comma + 1 : cut].strip(_BLANKS):
            yield b"".join((b"[", pending, memoryview(block)[:comma], b"]"))
        elif len(pending) < _LONGEST_RECORD:
            pending += block
            continue
        else:
            raise Irregular
        pending = block[cut:]
    yield b"[" + pending.rstrip(_BLANKS) if in_array else _lines(pending)


def _lines(text: bytes) -> bytes:
    return b"[%b]" % b",".join(msgspec.json.Decoder(msgspec.Raw).decode_lines(text))
