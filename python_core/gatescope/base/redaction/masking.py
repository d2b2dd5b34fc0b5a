"""Masks the secrets in a text, or in every text of a structure."""

import dataclasses
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import is_not
from typing import Any, TypeVar, cast

import msgspec
from pydantic import BaseModel

from gatescope.base.redaction.detection import MASK, find_secrets
from gatescope.base.redaction.names import is_stand_in, looks_made_up, secrecy_of

T = TypeVar("T")
Rewrite = Callable[[str, str], str]
"""Takes a text, and the name of the field or key that holds it."""

_IDENTIFIERS = ("id", "ids", "session", "key", "window", "call", "path", "request")
_SHORTEST_TEXT = 6
_LONGEST_REMEMBERED = 10_000
_SHORTEST_REPEATED = 8
_MOST_REPEATED = 100


def masked(value: T) -> T:
    """A text with each secret replaced by `[masked]`, or a copy of a structure with every text so treated.

    A password that is named once is masked wherever it comes again, as in an error that quotes it.
    """
    passwords: dict[str, None] = {}

    def mask(text: str, name: str) -> str:
        if len(text) < _SHORTEST_TEXT:
            return text
        safe, named = (_remembered if len(text) <= _LONGEST_REMEMBERED else _masked_text)(text, name)
        passwords.update(dict.fromkeys(named))
        return safe

    value = rewritten(value, mask)
    if not passwords:
        return value
    again = re.compile("|".join(map(re.escape, sorted([*passwords][:_MOST_REPEATED], key=len, reverse=True))))
    return rewritten(value, lambda text, name: text if _is_identifier(name) else again.sub(MASK, text))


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


def _is_identifier(name: str) -> bool:
    """An id looks random, and is of no use once it is masked."""
    return name.rpartition("_")[2] in _IDENTIFIERS


def _masked_text(text: str, name: str) -> tuple[str, list[str]]:
    """The masked text, and those of its passwords that are too odd to mean anything else."""
    if secrecy_of(name) == "password" and not is_stand_in(text):
        return MASK, []
    found = [each for each in find_secrets(text) if each.kind != "random" or not _is_identifier(name)]
    pieces, done = list[str](), 0
    for secret in found:
        pieces += text[done : secret.start], MASK
        done = secret.end
    named = (text[each.start : each.end] for each in found if each.kind == "password")
    odd = [word for word in named if len(word) >= _SHORTEST_REPEATED and looks_made_up(word)]
    return "".join([*pieces, text[done:]]), odd


_remembered = lru_cache(maxsize=4096)(_masked_text)  # the viewer shows the same page again and again
