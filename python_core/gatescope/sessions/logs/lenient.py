"""The slow way to decode a record, for the few that the typed decoder refuses."""

import json
import re
from functools import cache
from typing import Any, TypeVar

from msgspec import ValidationError
from msgspec.json import Decoder

from gatescope.base.surrogates import without_lone_surrogates

T = TypeVar("T")

_MOST_FIELDS_DROPPED = 32
_PLACE = re.compile(r" - at `\$(.+)`$")
_STEP = re.compile(r"\.([^.\[]+)|\[(\d+)\]")


def decode(data: Any, decoder: "Decoder[T]") -> tuple[T, list[str]]:
    """The value without the fields at fault, and the names of those that were not merely null."""
    text = data if isinstance(data, str) else bytes(data).decode("utf-8-sig", errors="replace")
    record = json.loads(text, parse_constant=str)
    dropped: list[str] = []
    for _ in range(_MOST_FIELDS_DROPPED):
        try:
            return _lax(decoder).decode(without_lone_surrogates(json.dumps(record))), dropped
        except ValidationError as error:
            if not (place := _PLACE.search(str(error))):
                raise
            if _remove(record, place[1]) is not None:
                dropped.append(re.sub(r"\[\d+\]", "[]", place[1]).lstrip("."))
    raise ValueError("too many wrongly typed fields")


@cache
def _lax(decoder: "Decoder[T]") -> "Decoder[T]":
    """Takes 5.0 and "5" for 5."""
    return Decoder(decoder.type, strict=False)


def _remove(record: Any, place: str) -> object:
    *route, last = (name or int(index) for name, index in _STEP.findall(place))
    for step in route:
        record = record[step]
    return record.pop(last)
