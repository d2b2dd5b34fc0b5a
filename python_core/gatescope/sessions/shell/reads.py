"""Programs that read or search files."""

import re
from collections.abc import Iterator

from gatescope.sessions.events.types import Read, Search
from gatescope.sessions.shell.arguments import Arguments, flags, split

Lines = tuple[int | None, int | None]

_WHOLE = flags("cat nl bat less more tac")
_SOME = flags(
    "wc sort uniq cut paste comm diff cmp xxd od hexdump strings base64 column fold rev zcat source . "
    "md5sum sha1sum sha256sum shasum"
)
_AFTER_A_PROGRAM = flags("awk gawk jq yq")
_GREPS = flags("grep egrep fgrep rg ag ack")
_LISTS = flags("ls tree du")
_GREP_VALUED = flags(
    "-e --regexp -f --file -A -B -C -m --max-count --include --exclude --exclude-dir -g --glob -t --type -T "
    "--context --max-depth --iglob -M"
)
SED_VALUED = flags("-e --expression -f --file")
_SED_RANGE = re.compile(r"(\d{1,9})(?:,(\d{1,9}|\$))?p")
READERS = _WHOLE | _SOME | _AFTER_A_PROGRAM | _GREPS | _LISTS | flags("head tail sed find fd")


def retrievals(name: str, words: list[str], piped: bool) -> Iterator[Read | Search]:
    """Paths are as written. `piped` says that it has something to read even if it names no file."""
    if name in _GREPS:
        given = split(words, _GREP_VALUED)
        patterns = given.values("-e", "--regexp", "-f", "--file")
        listing = given.has("--files")
        paths = given.operands if patterns or listing else given.operands[1:]
        pattern = "" if listing else "\n".join(patterns or given.operands[:1])
        for path in paths or ([] if piped else ["."]):
            yield Search(tool=name, pattern=pattern, path=path, options=_options(given), names_only=listing)
    elif name in _LISTS or name in ("find", "fd"):
        yield from _listings(name, words)
    else:
        paths, ranges = shown(name, words)
        for path in paths:
            yield from (Read(tool=name, path=path, first=a, last=b) for a, b in ranges if path != "-")


def shown(name: str, words: list[str]) -> tuple[list[str], list[Lines]]:
    """The files that a program reads, and the lines of each that it prints."""
    some: list[Lines] = [(None, None)]
    if name in _WHOLE:
        return split(words, flags("-b -w") if name == "nl" else ()).operands, [(1, None)]
    if name in ("head", "tail"):
        given = split(words, flags("-n --lines -c --bytes"))
        count = given.value("-n", "--lines") or next((f[1:] for f in given.flags if f[1:].isdecimal()), "10")
        if given.has("-c", "--bytes") or not count.lstrip("+").isdecimal() or len(count) > 9:
            return given.operands, some
        if name == "head":
            return given.operands, [(1, int(count))]
        return given.operands, [(int(count), None)] if count[0] == "+" else some
    if name == "sed":
        given = split(words, SED_VALUED)
        scripts = given.values(*SED_VALUED)
        spans = [_SED_RANGE.fullmatch(s.strip()) for s in ";".join(scripts or given.operands[:1]).split(";")]
        ranges: list[Lines] = [(int(s[1]), None if s[2] == "$" else int(s[2] or s[1])) for s in spans if s]
        return given.operands[0 if scripts else 1 :], ranges if given.has("-n") and all(spans) else some
    if name in _AFTER_A_PROGRAM:
        return split(words, flags("-F -v")).operands[1:], some
    operands = split(words, flags("-d -f -k -t") if name in ("cut", "sort") else ()).operands
    return (operands[:1] if name in ("source", ".") else operands) if name in _SOME else [], some


def _listings(name: str, words: list[str]) -> Iterator[Search]:
    if name == "find":
        end = next((at for at, word in enumerate(words) if word.startswith(("-", "(", "!"))), len(words))
        paths, pattern = words[1:end], " ".join(words[end:])
    else:
        given = split(words, flags("-L -I -e -t -d") if name in ("tree", "fd") else ())
        paths = given.operands[name == "fd" :]
        pattern = " ".join([*given.operands[: name == "fd"], _options(given)]).strip()
    for path in paths or ["."]:
        yield Search(tool=name, pattern=pattern, path=path, names_only=True)


def _options(given: Arguments) -> str:
    return " ".join(
        flag + "".join(f"={value}" for value in values) for flag, values in sorted(given.flags.items())
    )
