"""Events and fold states as bytes."""

import json
import sys
from typing import Any

import msgspec

from gatescope.sessions.events import Logged

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

__all__ = ["encode", "pack", "unpack", "zstd"]

_ENCODER = msgspec.msgpack.Encoder()
_EVENTS = msgspec.msgpack.Decoder(list[Logged])


def encode(value: Any) -> bytes:
    try:
        return _ENCODER.encode(value)
    except UnicodeEncodeError:  # a lone surrogate
        text = json.dumps(msgspec.to_builtins(value), ensure_ascii=False)
        return _ENCODER.encode(json.loads(text.encode(errors="replace")))


def pack(events: list[Logged]) -> bytes:
    return zstd.compress(encode(events), level=1)


def unpack(data: bytes) -> list[Logged]:
    return _EVENTS.decode(zstd.decompress(data))
