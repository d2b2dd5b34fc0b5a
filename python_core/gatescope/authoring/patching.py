"""A change to a JSON file as a patch, which leaves the rest of the file as its authors wrote it."""

import difflib
import json
import re
from collections.abc import Iterator
from typing import Any

_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s,:]*")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def patch(text: str, document: Any, path: str) -> str:
    """A unified diff that `git apply` takes, from the file's text to one that holds the document."""
    start, end = text.index("{"), text.rindex("}") + 1
    after = text[:start] + _rewritten(text[start:end], document) + text[end:]
    lines = difflib.unified_diff(_LINE.findall(text), _LINE.findall(after), f"a/{path}", f"b/{path}")
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


def _rewritten(text: str, new: Any) -> str:
    """Members that were there keep their text and their place. Others follow them, each on one line."""
    old = json.loads(text)
    if json.dumps(old) == json.dumps(new):
        return text
    if not old or not _only_grows(old, new):
        return _written(new)
    pieces, done = [], 0
    values = list(new.values() if isinstance(new, dict) else new)
    for (start, end), value in zip(_value_spans(text), values, strict=False):
        pieces += [text[done:start], _rewritten(text[start:end], value)]
        done = end
    gap = text[1 : -len(text[1:].lstrip())] or " "
    added = (
        ({key: new[key]} for key in list(new)[len(old) :])
        if isinstance(new, dict)
        else ([v] for v in new[len(old) :])
    )
    return "".join([*pieces, *(f",{gap}{_written(member)[1:-1]}" for member in added), text[done:]])


def _only_grows(old: Any, new: Any) -> bool:
    if isinstance(old, dict) and isinstance(new, dict):
        return list(new)[: len(old)] == list(old)
    return isinstance(old, list) and isinstance(new, list) and len(new) >= len(old)


def _value_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each value of an object or an array stands. In an object, every other token is a key."""
    end, is_key = 1, text[0] == "{"
    while text[start := _skipped(text, end)] not in "]}":
        end = _DECODER.raw_decode(text, start)[1]
        if not is_key:
            yield start, end
        is_key = text[0] == "{" and not is_key


def _skipped(text: str, at: int) -> int:
    return found.end() if (found := _BETWEEN.match(text, at)) else at


def _written(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
