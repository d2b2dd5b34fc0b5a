"""JSON as a gate needs it: exact numbers, no repeated keys, bounded nesting, and errors with a position.

Arrays are read an item at a time, so a file's long texts are never all in memory as strings.
"""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from decimal import MAX_PREC, Clamped, Context, Decimal, InvalidOperation, Rounded, Subnormal
from functools import lru_cache
from pathlib import Path
from typing import Any, TextIO

from gatescope.base.cancellation import checkpoint
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.files import Files, JsonMistakes
from gatescope.base.surrogates import without_lone_surrogates

MAX_DEPTH = 128
_WINDOW = 2**18
_NOT_BLANK = re.compile(r"[^ \t\r\n]")
_MISTAKES = {
    JsonMistakes.CUT_SHORT: r"\Z",
    JsonMistakes.COMMENT: r"/[/*]|#",
    JsonMistakes.FENCE: r"```",
    JsonMistakes.QUOTES: r"['‘’“”]",
}


class _RepeatedKey(Exception):
    pass


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    checkpoint()  # a document that is one object is parsed in a single call
    members = dict(pairs)
    if len(members) < len(pairs):
        raise _RepeatedKey(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return members


@lru_cache(maxsize=4096)  # scores repeat a lot, and rows then share one object
def _number(token: str) -> Decimal:
    number = Decimal(token)
    if number.adjusted() >= 308 and math.isinf(float(number)):
        raise InvalidOperation
    return number


_ORDINARY = Context(prec=MAX_PREC, Emax=307, Emin=-307, traps=[Clamped, Rounded, Subnormal])
_ordinary_number = lru_cache(maxsize=4096)(_ORDINARY.create_decimal)
FLAT = json.JSONDecoder(parse_float=_ordinary_number, parse_int=_ordinary_number, parse_constant=Decimal)
"""For text that is known to have no repeated key and no deep nesting. An extreme number is an ArithmeticError."""


def _check_depth(value: Any, room: int) -> None:
    if room == 0:
        raise RecursionError
    for member in value.values() if type(value) is dict else value:
        if type(member) is dict or type(member) is list:
            _check_depth(member, room - 1)


def _mistake(before: str, after: str) -> Message | str:
    """Name what is wrong between two stretches of text, without quoting either."""
    # Python 3.13 points at a trailing comma, and earlier versions at the bracket behind it.
    if re.match(r",\s*[\]}]", after) or (after.startswith(("]", "}")) and before.rstrip().endswith(",")):
        return JsonMistakes.TRAILING_COMMA()
    return next((mistake() for mistake, pattern in _MISTAKES.items() if re.match(pattern, after)), "")


class JsonStream:
    """Decodes JSON from a window that moves along a text. A fault is a Problem with its line and column."""

    def __init__(self, text: TextIO, path: Path) -> None:
        self._text, self._path = text, path
        self._decoder = json.JSONDecoder(
            object_pairs_hook=_object, parse_float=_number, parse_int=_number, parse_constant=Decimal
        )
        self._window = ""
        self._at = 0
        self._dropped = 0  # characters that lay before the window

    def document(self) -> Any:
        """The whole text as one value."""
        self._window = without_lone_surrogates(self._text.read())
        value = self._value(MAX_DEPTH)
        self._expect("")
        return value

    def first(self) -> tuple[Any, bool]:
        """The first record, and whether it is the whole file."""
        in_array = self._peek() == "["
        return next(self.records(), None), not in_array and not self._peek()

    def records(self) -> Iterator[Any]:
        """The items of an array, or else the values that follow one another, as in JSON Lines."""
        if self._peek() != "[":
            while self._peek():
                yield self._value(MAX_DEPTH)
            return
        self._expect("[")
        if self._peek() != "]":
            yield self._value(MAX_DEPTH - 1)
            while self._peek() == ",":
                self._expect(",")
                yield self._value(MAX_DEPTH - 1)
        self._expect("]")
        self._expect("")

    def _peek(self) -> str:
        """The next character that is not blank, or nothing at the end."""
        while not (found := _NOT_BLANK.search(self._window, self._at)):
            self._at = len(self._window)
            if not self._widen():
                return ""
        self._at = found.start()
        return found[0]

    def _expect(self, character: str) -> None:
        if self._peek() != character:
            raise self._problem(Files.JSON_INVALID, self._at)
        self._at += len(character)

    def _widen(self) -> bool:
        checkpoint()
        rest = self._window[self._at :]
        more = self._text.read(max(_WINDOW, 15 * len(rest)))
        if more:
            self._dropped += self._at
            self._window, self._at = without_lone_surrogates(rest + more), 0
        return bool(more)

    def _value(self, room: int) -> Any:
        self._peek()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._window, self._at)
                if isinstance(value, dict | list):
                    _check_depth(value, room)
                elif len(self._window) - end < 8 and self._widen():
                    continue  # the window may have cut a number short
            except json.JSONDecodeError as error:
                open_string = error.msg.startswith("Unterminated")
                if (open_string or len(self._window) - error.pos < 16) and self._widen():
                    continue
                known = {"mistake": JsonMistakes.CUT_SHORT()} if open_string else {}
                raise self._problem(Files.JSON_INVALID, error.pos, **known) from None
            except _RepeatedKey as key:
                raise self._problem(Files.JSON_DUPLICATE_KEY, self._at, key=key) from None
            except InvalidOperation:
                raise self._problem(Files.JSON_NUMBER_TOO_LARGE, self._at) from None
            except RecursionError:
                raise self._problem(Files.JSON_TOO_DEEP, self._at, limit=MAX_DEPTH) from None
            else:
                self._at = end
                return value

    def _problem(self, phrase: Files, at: int, **values: object) -> Problem:
        self._text.seek(0)
        before = self._text.read(self._dropped + at)
        line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
        values.setdefault("mistake", _mistake(before[-200:], self._text.read(200)))
        return Problem(phrase(path=self._path, line=line, column=column, **values))
