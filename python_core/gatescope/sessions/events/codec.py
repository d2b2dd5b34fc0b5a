"""Events and fold states as bytes."""

import json
import sys
from typing import Any

import msgspec

from gatescope.sessions.events.types import Logged

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

__all__ = ["compress", "encode", "pack", "unpack", "zstd"]

_ENCODER = msgspec.msgpack.Encoder()
_QUICK_AND_CHECKED: dict[int, int] = {
    zstd.CompressionParameter.compression_level: 1,
    zstd.CompressionParameter.checksum_flag: 1,
}
_EVENTS = msgspec.msgpack.Decoder(list[Logged])


def encode(value: Any) -> bytes:
    """Any struct or plain value as MessagePack."""
    try:
        return _ENCODER.encode(value)
    except UnicodeEncodeError:  # a lone surrogate, from a file name or from JSON that a reader decoded itself
        text = json.dumps(msgspec.to_builtins(value), ensure_ascii=False)
        return _ENCODER.encode(json.loads(text.encode(errors="replace")))


def compress(value: Any) -> bytes:
    """With a checksum, since SQLite keeps none and a flipped bit must not change a verdict."""
    return zstd.compress(encode(value), options=_QUICK_AND_CHECKED)


def pack(events: list[Logged]) -> bytes:
    """Events as the store keeps them, compressed."""
    return compress(events)


def unpack(data: bytes) -> list[Logged]:
    return _EVENTS.decode(zstd.decompress(data))
