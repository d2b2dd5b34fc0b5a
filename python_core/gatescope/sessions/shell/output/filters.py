"""What the programs behind a pipe may have dropped of a check's output."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from gatescope.sessions.shell.arguments import Arguments, flags, program_name, split
from gatescope.sessions.shell.tree import UNKNOWN

_KEEP_EVERY_LINE = flags("cat tee uniq tr nl fold ts xcpretty xcbeautify")
_GREPS = flags("grep egrep fgrep rg")
_ANY_TEXT = "…"
_TRIMMED = 2
"""Hosts drop the blank lines at either end of an output."""
_BASIC_SYNTAX = re.compile(r"\\?[(){}|+?]")
_CLASSES = {"[:space:]": r"\s", "[:digit:]": r"\d", "[:alpha:]": "a-zA-Z", r"\<": r"\b", r"\>": r"\b"}
_SLOW = re.compile(r"\)[*+{]|(?:[*+{][^|*+{]*){5}")
"""The pattern comes from a log, so one that could take long is not run."""


@dataclass(slots=True)
class Grep:
    """A `grep` behind a pipe."""

    pattern: re.Pattern[str]
    inverse: bool

    def keeps(self, line: str) -> bool:
        """Whether such a line would have come through."""
        if self.inverse:
            return _ANY_TEXT not in line and not self.pattern.search(line)
        return bool(self.pattern.search(line))


@dataclass(slots=True)
class PipeFilters:
    """What `head`, `tail`, `grep` and their like did to an output, taken together."""

    lost_start: bool = False
    lost_end: bool = False
    greps: list[Grep] = field(default_factory=list)
    counting: bool = False
    """Only the number of lines is shown."""
    opaque: bool = False
    """One of them may have done anything."""

    @property
    def dropped(self) -> bool:
        """Whether any line may be missing."""
        return self.lost_start or self.lost_end or self.opaque or self.counting or bool(self.greps)

    def keep_one_of(self, lines: Iterable[str]) -> bool:
        """Whether one of these lines would have come through every `grep`."""
        if self.opaque or not self.greps:
            return not self.opaque
        return any(all(grep.keeps(line) for grep in self.greps) for line in lines)


def filters_of(stages: Sequence[list[str]], shown: int) -> PipeFilters:
    """`shown` is the most lines that may have come out at the end."""
    found = PipeFilters()
    for words in reversed(stages):
        name = program_name(words[0])
        if name in ("head", "tail"):
            # Behind another filter that dropped lines, nothing shows how many this one let through.
            cut = found.dropped or _may_fill(words, shown)
            found.lost_start |= cut and name == "tail"
            found.lost_end |= cut and name == "head"
        elif name in _GREPS:
            given = split(words, flags("-e --regexp -A -B -C -m --max-count"))
            grep = _grep(name, given)
            found.greps += filter(None, [grep])
            found.opaque |= not grep or given.has("-o", "-q", "-l", "-L", "-f", "-x", "-w")
            found.counting |= given.has("-c", "--count")
            found.lost_end |= given.has("-m", "--max-count")
        elif words == ["wc", "-l"]:
            found.counting = True
        elif not (name in _KEEP_EVERY_LINE or _only_rewords(name, words)):
            found.opaque = True
    return found


def _may_fill(words: list[str], shown: int) -> bool:
    given = split(words, flags("-n --lines -c --bytes"))
    count = given.value("-n", "--lines") or next((f[1:] for f in given.flags if f[1:].isdecimal()), "10")
    if given.has("-c", "--bytes") or not count.isdecimal() or len(count) > 9:
        return True
    return shown + _TRIMMED >= int(count)


def _only_rewords(name: str, words: list[str]) -> bool:
    given = split(words, flags("-e -c"))
    if name == "sed":
        scripts = given.values("-e") or given.operands[:1]
        return not given.has("-n") and all(re.fullmatch(r"s(\W).*\1g?", each) for each in scripts)
    return name == "cut" and bool(re.fullmatch(r"1?-\d{3,}", given.value("-c")))


def _grep(name: str, given: Arguments) -> Grep | None:
    patterns = given.values("-e", "--regexp") or given.operands[:1]
    if name == "fgrep" or given.has("-F"):
        patterns = [re.escape(pattern) for pattern in patterns]
    elif name == "grep" and not given.has("-E", "-P"):
        patterns = [_BASIC_SYNTAX.sub(lambda m: m[0][1:] or "\\" + m[0], pattern) for pattern in patterns]
    source = "|".join(patterns)
    for posix, python in _CLASSES.items():
        source = source.replace(posix, python)
    if not source or len(source) > 500 or UNKNOWN in source or "[[" in source or _SLOW.search(source):
        return None
    try:
        pattern = re.compile(source, re.IGNORECASE if given.has("-i", "--ignore-case") else 0)
    except (re.error, OverflowError):
        return None
    return Grep(pattern, given.has("-v", "--invert-match"))
