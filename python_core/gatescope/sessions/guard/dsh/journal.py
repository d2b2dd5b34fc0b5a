"""What a DSH chat shows and DSH's log does not hold: the guard's acts, and the files that a turn changed."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from gatescope.base.folders import state_dir, writable_state
from gatescope.base.messages import Language, Problem
from gatescope.base.redaction import masked
from gatescope.sessions.events.excerpts import digest

ActKind = Literal["denied", "reminded", "held", "sent_back", "unguarded", "partly_guarded"]


class Act(Struct, tag="GatescopeActV1", tag_field="schema_version"):
    """Something that the guard did, as the bridge reports it."""

    id: str
    started: int
    """When its turn did, which is the same in every fork of the session."""
    kind: ActKind
    call: str
    grounds: dict[Language, list[str]]


class Listing(Struct, tag="GatescopeListingV1", tag_field="schema_version"):
    """The files that differ from the turn's start. Times are in milliseconds."""

    time: int
    """Of the event that announced it."""
    files: dict[str, float | None]
    """When each was last changed. None for one that is gone."""
    is_complete: bool


_ENTRY = msgspec.json.Decoder(Act | Listing)


class Journal:
    """One file of JSON lines under `chats/` in the state folder. A fork also reads those of its ancestors."""

    def __init__(self, session_id: str, ancestors: list[str]) -> None:
        self._id = session_id
        self.acts: dict[str, Act] = {}
        self.listings: dict[int, Listing] = {}
        for each in (*reversed(ancestors), session_id):
            for entry in _entries(_path(each)):
                self._remember(entry)

    def add(self, entry: Act | Listing) -> None:
        """An entry that comes twice counts once. One that cannot be saved still shows until a restart."""
        if self._remember(entry):
            line = msgspec.json.encode(masked(entry) if isinstance(entry, Act) else entry)
            with suppress(OSError, Problem):
                writable_state("chats")
                with open(
                    _path(self._id), "ab", opener=lambda name, flags: os.open(name, flags, 0o600)
                ) as file:
                    file.write(b"\n" + line)  # so that a line cut off by a crash spoils no other

    def _remember(self, entry: Act | Listing) -> bool:
        if isinstance(entry, Act):
            return self.acts.setdefault(entry.id, entry) is entry
        return self.listings.setdefault(entry.time, entry) is entry


def _path(session_id: str) -> Path:
    return state_dir() / "chats" / f"{digest(session_id)}.jsonl"


def _entries(path: Path) -> Iterator[Act | Listing]:
    for line in path.read_bytes().splitlines() if path.is_file() else ():
        with suppress(ValueError):
            yield _ENTRY.decode(line)
