"""A sentence that fits a form, and a rule that it stands for."""

import re
from typing import Any, Literal, NamedTuple

from gatescope.authoring.markdown import CODE
from gatescope.authoring.sentence_rules.spans import all_or_none, boundary, command_pattern

Meaning = Literal[
    "forbidden", "replaced", "off-limits", "before", "after", "companion", "sequel", "secrets", "only"
]


class MeantRule(NamedTuple):
    """A rule that a sentence stands for, before it has an id and a severity."""

    name: str
    archetype: str
    params: dict[str, Any]


class ParsedSentence:
    """A sentence that fits a form."""

    def __init__(self, meaning: Meaning, found: re.Match[str], spans: list[str]) -> None:
        self.meaning, self.words, self._spans = meaning, found.string, spans
        self._parts = found.groupdict()

    def part(self, name: str) -> str:
        """The words that a named group of the form matched, or an empty text."""
        return self._parts.get(name) or ""

    def spans(self, part: str) -> list[str]:
        """The commands, paths or code that stand in that part."""
        return [self._spans[int(number)] for number in CODE.findall(self.part(part))]

    def commands(self, part: str) -> list[str]:
        surely_run = bool(self.part("run"))
        return all_or_none([command_pattern(span, surely_run=surely_run) for span in self.spans(part)])

    def globs(self, part: str) -> list[str] | None:
        """None if one of the spans is no path."""
        globs = [re.sub(r"^(?=\.(py|tsx?|jsx?|go|rs|proto|sql)$)", "*", span) for span in self.spans(part)]
        samples = (re.sub(r"\{(\w+)[\w,]*\}", r"\1", glob.replace("*", "x")) for glob in globs)
        return globs if all(boundary(sample, surely_folder=False) for sample in samples) else None
