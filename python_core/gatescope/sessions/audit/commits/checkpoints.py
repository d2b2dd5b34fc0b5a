"""Entire's checkpoints: agents' logs that are kept in the repository, and named in commit messages."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import msgspec

from gatescope.base.evidence import MIB
from gatescope.base.git import Git

# A squash merge leaves trailers in the middle of its message, where git's own parser finds none.
_TRAILER = re.compile(r"^[\s*]*Entire-Checkpoint:[ \t]*([0-9a-f]{12}|[0-9A-Z]{26})\b", re.MULTILINE)
_BRANCHES = ("refs/heads/entire/checkpoints/v1", "refs/remotes/*/entire/checkpoints/v1")
_OWN_REFS = "refs/entire/checkpoints/"
_SESSION_FILE = re.compile(r"(\d+/)?(metadata\.json|full\.jsonl(?:\.\d+)?)")


@dataclass(frozen=True)
class CheckpointLog:
    """One session in a checkpoint. The log is the whole session so far, and may run on past the commit."""

    session_id: str
    time: float | None
    """When the commit was made."""
    parts: list[str]
    """The ids of the log's pieces. Empty if the repository lacks any of them."""
    size: int


class _Attribution(msgspec.Struct):
    calculated_at: datetime | None = None


class _Metadata(msgspec.Struct):
    session_id: str = ""
    created_at: datetime | None = None
    initial_attribution: _Attribution | None = None

    @property
    def time(self) -> float | None:
        """`created_at` moves when Entire rewrites its store."""
        moments = (self.created_at, self.initial_attribution and self.initial_attribution.calculated_at)
        return min((moment.timestamp() for moment in moments if moment and moment.year > 1970), default=None)


def checkpoint_ids(message: str) -> list[str]:
    """The checkpoints that a commit message names, each once."""
    return list(dict.fromkeys(_TRAILER.findall(message)))


def read_checkpoints(git: Git, ids: set[str]) -> dict[str, list[CheckpointLog]]:
    """Those that the repository has."""
    folders: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for checkpoint, path, blob in _files(git, ids) if ids else ():
        if found := _SESSION_FILE.fullmatch(path):
            folders[checkpoint, found[1] or ""].setdefault(found[2], blob)
    present = git.objects(blob for files in folders.values() for blob in files.values())
    described = (files.get("metadata.json", "") for files in folders.values())
    texts = git.contents(blob for blob in described if blob in present and present[blob].size <= MIB)
    logs: dict[str, list[CheckpointLog]] = defaultdict(list)
    for (checkpoint, folder), files in folders.items():
        about = _Metadata()
        with suppress(ValueError):
            about = msgspec.json.decode(texts.get(files.pop("metadata.json", ""), b""), type=_Metadata)
        if folder or files:  # the root has a log of its own only in Entire's first layout
            parts = [files[name] for name in sorted(files)]
            parts = parts if about.session_id and present.keys() >= set(parts) else []
            size = sum(present[part].size for part in parts)
            logs[checkpoint].append(CheckpointLog(about.session_id, about.time, parts, size))
    return dict(logs)


def _files(git: Git, ids: set[str]) -> Iterator[tuple[str, str, str]]:
    """Each file's checkpoint, its path in there, and its id. A checkpoint's own ref outranks the branch."""
    listed = git.read("for-each-ref", "--format=%(objectname) %(refname)", _OWN_REFS, *_BRANCHES)
    refs = [line.split(" ", 1) for line in listed.decode(errors="replace").splitlines()]
    own = {ref.rpartition("/")[2]: commit for commit, ref in refs if ref.startswith(_OWN_REFS)}
    for checkpoint in sorted(ids & own.keys()):
        yield from ((checkpoint, path, blob) for path, blob in _tree(git, own[checkpoint]))
    wanted = ids - own.keys()
    for branch in dict.fromkeys(commit for commit, ref in refs if wanted and not ref.startswith(_OWN_REFS)):
        for path, blob in _tree(git, branch):
            *names, inner = path.split("/", 2)
            if "".join(names) in wanted:
                yield "".join(names), inner, blob


def _tree(git: Git, commit: str) -> Iterable[tuple[str, str]]:
    entries = git.read("ls-tree", "-r", "-z", "--full-tree", commit).decode(errors="replace").split("\0")[:-1]
    return ((path, about.split()[2]) for about, path in (entry.split("\t", 1) for entry in entries))
