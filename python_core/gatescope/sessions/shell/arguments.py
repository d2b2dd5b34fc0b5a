"""A program's name, flags and operands."""

import re
from collections.abc import Container, Sequence
from functools import cache, lru_cache

from msgspec import Struct

_DECORATION = re.compile(
    r"\.(exe|cmd|bat)$|(?<=.)@[\w.^~-]+$|(?:(?<=^python)|(?<=^pip))[\d.]+(\.exe)?$", re.I
)
_SAME = {"py": "python", "nodejs": "node", "gmake": "make", "gradlew": "gradle", "mvnw": "mvn", "gsed": "sed"}
_LONG_WITH_ONE_DASH = {
    "find",
    "go",
    "gofmt",
    "java",
    "javac",
    "terraform",
    "tofu",
    "xcodebuild",
    "gcc",
    "clang",
    "gotestsum",
    "ginkgo",
    "mvn",
    "gradle",
}


@lru_cache(maxsize=1024)
def program_name(word: str) -> str:
    """`.venv/bin/python3.12` and `Python.exe` are both `python`."""
    name = word.replace("\\", "/").rpartition("/")[2]
    name = _DECORATION.sub("", name.lower() if name.lower().endswith(".exe") else name)
    return _SAME.get(name, name)


class Arguments(Struct):
    """A program's words, split into flags and operands."""

    flags: dict[str, list[str]] = {}
    """Each flag, with its dashes, and the values given to it."""
    operands: list[str] = []

    def has(self, *names: str) -> bool:
        return not self.flags.keys().isdisjoint(names)

    def values(self, *names: str) -> list[str]:
        return [value for name in names for value in self.flags.get(name, ())]

    def value(self, *names: str) -> str:
        """The last value given to any of these flags, or an empty text."""
        return "".join(self.values(*names)[-1:])


def split(words: Sequence[str], valued: Container[str] = (), *, leading: bool = False) -> Arguments:
    """Sort the words after the program's name. With `leading`, the first operand ends the flags."""
    found, rest = Arguments(), iter(words[1:])
    grouped = program_name(words[0]) not in _LONG_WITH_ONE_DASH
    for word in rest:
        if word == "--":
            found.operands += rest
        elif not word.startswith("-") or word == "-":
            found.operands.append(word)
            if leading:
                found.operands += rest
        elif word[1] == "-" or not grouped or word[1:].isdecimal():
            name, equals, value = word.partition("=")
            values = found.flags.setdefault(name, [])
            if equals or name in valued:
                values.append(value if equals else next(rest, ""))
        else:
            for at, letter in enumerate(word[1:], 2):
                values = found.flags.setdefault(f"-{letter}", [])
                if f"-{letter}" in valued:
                    values.append(word[at:] or next(rest, ""))
                    break
    return found


@cache
def flags(text: str) -> frozenset[str]:
    """A set of words, written with spaces between them."""
    return frozenset(text.split())


INTERPRETERS = flags("python node bash sh zsh ruby perl php tsx ts-node pwsh")
"""Programs whose first operand is a script to run."""
