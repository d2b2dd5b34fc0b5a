"""Programs that change the files they name."""

import posixpath
import re
from collections.abc import Iterator
from typing import Literal

from gatescope.sessions.events.excerpts import Keep, excerpt
from gatescope.sessions.events.patches import patch_changes
from gatescope.sessions.events.types import Change, Read
from gatescope.sessions.shell.arguments import flags, split
from gatescope.sessions.shell.reads import SED_VALUED
from gatescope.sessions.shell.wrappers import found_paths

_SUBSTITUTION = re.compile(r"(?:^|[\d/$;,])s([/|#@,:])((?:\\.|(?!\1)[^\\])*)\1((?:\\.|(?!\1)[^\\])*)\1")
_DELETION = re.compile(r"/((?:\\.|[^/\\])+)/(?:,[^d]{1,80})?\s*d\s*$")
_INSERTION = re.compile(r"(?:^\d+|/|\$)\s*[aic][\\ ]\s*(.+)", re.DOTALL)
WRITERS = flags(
    "rm unlink rmdir shred touch truncate tee cp mv ln install rsync dd apply_patch applypatch curl wget"
)


def edits_in_place(name: str, words: list[str]) -> bool:
    """Whether a program that usually prints is told to change its files, as by `sed -i`."""
    if name in ("sed", "perl", "ruby", "yq"):
        return any(re.match(r"--in-?place|-[0a-zE]{0,4}i", word) for word in words[1:])
    return "-delete" in words if name == "find" else name in ("awk", "gawk") and "inplace" in words


def changes(name: str, words: list[str], stdin: str | None) -> Iterator[Change | Read]:
    """Paths are as written."""

    def each(paths: list[str], operation: Literal["edit", "write", "delete", "move"]) -> Iterator[Change]:
        return (Change(tool=name, path=path, operation=operation) for path in paths if path not in ("", "-"))

    match name:
        case "rm" | "unlink" | "rmdir" | "shred":
            yield from each(split(words).operands, "delete")
        case "find":
            yield from each([found_paths(words)], "delete")
        case "touch" | "truncate":
            yield from each(split(words, flags("-s -d -t -r")).operands, "write")
        case "tee":
            given = split(words)
            for change in each(given.operands, "edit" if given.has("-a", "--append") else "write"):
                change.added, change.captured = excerpt(stdin or "", Keep.EDIT), stdin is None
                yield change
        case "dd":
            yield from each([word[3:] for word in words if word.startswith("of=")], "write")
        case "curl" | "wget":
            output = flags("-o --output") if name == "curl" else flags("-O --output-document")
            for change in each(split(words, output).values(*output), "write"):
                change.captured = True
                yield change
            sent = [word.partition("@")[2] for word in words if re.match(r"(\w+=)?@\S", word)]
            yield from (Read(tool=name, path=path, first=None) for path in sent)
        case "cp" | "mv" | "ln" | "install" | "rsync":
            yield from _copies(name, words)
        case "apply_patch" | "applypatch":
            yield from patch_changes(stdin or "".join(words[1:]), "", name)
        case _:
            yield from _in_place(name, words)


def _copies(name: str, words: list[str]) -> Iterator[Change | Read]:
    given = split(words, flags("-t --target-directory -m -e --exclude --include"))
    folder = given.value("-t", "--target-directory")
    *sources, target = [*given.operands, folder] if folder else given.operands or [""]
    into_folder = folder or len(sources) > 1 or target.endswith(("/", "."))
    for source in sources:
        yield (
            Change(tool=name, path=source, operation="move")
            if name == "mv"
            else Read(tool=name, path=source, first=None)
        )
        path = posixpath.join(target, posixpath.basename(source)) if into_folder else target
        if ":" not in target[2:]:  # not on another host
            yield Change(tool=name, path=path, operation="write")


def _in_place(name: str, words: list[str]) -> Iterator[Change]:
    words = [
        word for word in words if (word and not re.match(r"-i.|inplace$", word)) or word in ("-ie", "-iE")
    ]
    valued = SED_VALUED if name != "yq" else frozenset()
    given = split(words, valued)
    scripts = given.values(*valued)
    script, paths = "\n".join(scripts or given.operands[:1]), given.operands[0 if scripts else 1 :]
    substitutions = _SUBSTITUTION.findall(script[: Keep.NOTE])
    removed = [old for _, old, _ in substitutions] + _DELETION.findall(script[: Keep.NOTE])
    added = [new.replace("&", old) for _, old, new in substitutions] or _INSERTION.findall(
        script[: Keep.NOTE]
    )
    for path in paths:
        yield Change(tool=name, path=path, added=_plain(added), removed=_plain(removed))


def _plain(parts: list[str]) -> str:
    return "\n".join(parts).replace("\\n", "\n").replace("\\", "").lstrip("^")
