"""Sentences shown to people and models, each in English and Simplified Chinese."""

import os
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any, Literal

Language = Literal["en", "zh"]

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object, limit: int = 400) -> str:
    """Make a user's text safe to show: one line, no terminal controls, a bounded length."""
    line = str(text)
    if len(line) > limit or "\n" in line:
        from gatescope.base.redaction.cutting import beginning, on_one_line  # slow to import

        line = on_one_line(line if len(line) <= limit else beginning(line, limit - 1) + "…")
    return _UNPRINTABLE.sub(" ", line if len(line) <= limit else line[: limit - 1] + "…")


def default_language() -> Language:
    """The language that the environment asks for: `GATESCOPE_LANG`, or else the locale."""
    settings = (os.environ.get(name) for name in ("GATESCOPE_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))
    return "zh" if next(filter(None, settings), "").lower().startswith("zh") else "en"


@dataclass(frozen=True, slots=True)
class Message:
    """One finished sentence. `code` is stable for programs; the wording is not."""

    code: str
    en: str
    zh: str

    def text(self, language: Language) -> str:
        """The sentence in `en` or `zh`."""
        return self.zh if language == "zh" else self.en

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        """Stored with both languages; a plain string when dumped with `context={"language": ...}`."""
        from pydantic_core import core_schema

        def dump(message: Message, info: core_schema.SerializationInfo[Any]) -> object:
            if info.context:
                return message.text(info.context["language"])
            return {"code": message.code, "en": message.en, "zh": message.zh}

        serializer = core_schema.plain_serializer_function_ser_schema(dump, info_arg=True)
        return {**handler(source), "serialization": serializer}


def verbatim(text: str) -> Message:
    """A user's own text, such as a rule's title, where a Message is needed. It is not translated."""
    return Message("TITLE", printable(text), printable(text))


def joined(code: str, parts: Iterable[Message], en: str, zh: str) -> Message:
    """Several messages as one, with each language's own separator."""
    parts = list(parts)
    return Message(code, en.join(part.en for part in parts), zh.join(part.zh for part in parts))


def as_text(lines: Iterable[Message | str], language: Language) -> str:
    """The lines in one language, each on a line of its own."""
    return "\n".join(line if isinstance(line, str) else line.text(language) for line in lines)


def announce(message: Message) -> None:
    """Tell the person now, while work goes on. Standard output belongs to the result."""
    print(message.text(default_language()), file=sys.stderr, flush=True)


class _Value(str):
    def __format__(self, spec: str) -> str:
        singular, bar, plural = spec.partition("|")
        return f"{self!s} {singular if self == '1' else plural}" if bar else format(str(self), spec)


class Phrases(Enum):
    """A set of sentence templates. Each member is `CODE = "English", "Chinese"`; calling it fills them in.

    The Chinese may be left out. Values are made printable, and a Message may be a value.
    `{n:row|rows}` gives "1 row" or "2 rows".
    """

    def __init__(self, en: str, zh: str = "") -> None:
        self.templates = en, zh or en

    def __call__(self, **values: object) -> Message:
        en: dict[str, str] = {}
        zh: dict[str, str] = {}
        for name, value in values.items():
            if isinstance(value, Message):
                en[name], zh[name] = value.en, value.zh
            else:
                en[name] = zh[name] = _Value(printable(value))
        return Message(self._name_, self.templates[0].format_map(en), self.templates[1].format_map(zh))


class Problem(ValueError):
    """Something a user can mend. It ends a call as REVIEW, with this message and no traceback."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return self.message.en
