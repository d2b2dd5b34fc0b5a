"""Masks the secrets in a text, or in every text of a structure."""

import dataclasses
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import is_not
from typing import Any, TypeVar, cast

import msgspec
from pydantic import BaseModel

from gatescope.base.redaction.detection import MASK, find_secrets
from gatescope.base.redaction.wording import is_stand_in, secrecy_of

T = TypeVar("T")
Rewrite = Callable[[str, str], str]
"""Takes a text, and the name of the field or key that holds it."""

_IDENTIFIERS = ("id", "ids", "session", "key", "window", "call", "path", "request")
_SHORTEST_TEXT = 6
_LONGEST_REMEMBERED = 1000


def masked(value: T) -> T:
    """A text with each secret replaced by `[masked]`, or a copy of a structure with every text so treated."""
    return rewritten(value, _masked_field)


def rewritten(value: T, rewrite: Rewrite, name: str = "") -> T:
    """The value with every text rewritten, through models, dataclasses, structs and containers.

    Only the parts that change are copied.
    """
    new: Any = value
    if isinstance(value, str) and type(value) is str:  # not an enum
        new = text if (text := rewrite(value, name)) != value else value
    elif value is None or isinstance(value, int | float):
        pass
    elif isinstance(value, list | tuple | set | frozenset):
        members = [rewritten(member, rewrite, name) for member in value]
        if any(map(is_not, members, value)):
            new = getattr(value, "_make", type(value))(members)
    elif isinstance(value, dict):
        keys = [rewritten(key, rewrite, "key") for key in value]
        members = [rewritten(member, rewrite, str(key)) for key, member in value.items()]
        if any(map(is_not, [*keys, *members], [*value, *value.values()])):
            new = dict(zip(keys, members, strict=True))
    elif isinstance(value, BaseModel):
        if changes := _changes(value, vars(value), rewrite):
            new = value.model_copy(update=changes)
    elif isinstance(value, msgspec.Struct):
        if changes := _changes(value, value.__struct_fields__, rewrite):
            new = msgspec.structs.replace(value, **changes)
    elif dataclasses.is_dataclass(value) and not isinstance(value, type):
        fields = [field.name for field in dataclasses.fields(value) if field.init]
        if changes := _changes(value, fields, rewrite):
            new = dataclasses.replace(value, **changes)
    return cast(T, new)


def _changes(record: object, fields: Iterable[str], rewrite: Rewrite) -> dict[str, Any]:
    olds = ((field, getattr(record, field)) for field in fields)
    return {field: new for field, old in olds if (new := rewritten(old, rewrite, field)) is not old}


def _masked_field(text: str, name: str) -> str:
    if len(text) < _SHORTEST_TEXT:
        return text
    return (_remembered if len(text) <= _LONGEST_REMEMBERED else _masked_text)(text, name)


def _masked_text(text: str, name: str) -> str:
    if secrecy_of(name) == "password" and not is_stand_in(text):
        return MASK
    found = find_secrets(text)
    if name.rpartition("_")[2] in _IDENTIFIERS:  # an id looks random, and is of no use once it is masked
        found = [secret for secret in found if secret.kind != "random"]
    pieces, done = list[str](), 0
    for secret in found:
        pieces += text[done : secret.start], MASK
        done = secret.end
    return "".join([*pieces, text[done:]]) if found else text


_remembered = lru_cache(maxsize=20_000)(_masked_text)
