"""A session's stored events, in order."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from sqlite3 import Row
from typing import NamedTuple

import msgspec

from gatescope.base.cancellation import checkpoint
from gatescope.base.messages import printable
from gatescope.sessions.events.codec import unpack
from gatescope.sessions.events.links import Clue, link
from gatescope.sessions.events.types import Logged
from gatescope.sessions.store.database import Database
from gatescope.sessions.store.history import SessionHistory

_CLUES = msgspec.msgpack.Decoder(list[Clue])


class _Piece(NamedTuple):
    window: str
    key: int
    started: float
    ended: float
    size: int
    clues: bytes | None


@dataclass(frozen=True)
class Packed:
    """The chunks of one thread. They are bytes if they must travel, and otherwise loaded one at a time."""

    chunks: Iterable[bytes]

    def __iter__(self) -> Iterator[Logged]:
        return chain.from_iterable(self._unpacked())

    def _unpacked(self) -> Iterator[list[Logged]]:
        for chunk in self.chunks:
            checkpoint()
            yield unpack(chunk)


def sessions_named(db: Database, prefix: str) -> list[Row]:
    """The first few whose id, or a subagent's, starts like this. One that has this very id comes first."""
    rows: list[Row] = db.execute(
        """SELECT * FROM sessions WHERE key IN (
               SELECT key FROM sessions WHERE id >= ?1 AND id < ?1 || x'ff'
               UNION SELECT key FROM sessions WHERE id >= 'session-' || ?1 AND id < 'session-' || ?1 || x'ff'
               UNION SELECT session FROM threads WHERE id >= ?1 AND id < ?1 || x'ff') ORDER BY id != ?1 LIMIT 3""",
        (printable(prefix).strip(),),
    ).fetchall()
    return rows


class StoredSession:
    """A session's chunks of events. None is loaded until its history is read."""

    def __init__(self, db: Database, session: int) -> None:
        self._db = db
        rows = db.execute(
            """SELECT t.window, c.key, c.started, c.ended, length(c.events), c.clues
               FROM threads t JOIN chunks c ON c.thread = t.key WHERE t.session = ? ORDER BY c.part, c.key""",
            (session,),
        )
        self._pieces = [_Piece(*row) for row in rows]
        self.last_chunk = max((piece.key for piece in self._pieces), default=0)

    def clues(self, upto: int | None = None) -> list[Clue]:
        pieces = (piece for piece in self._pieces if upto is None or piece.key <= upto)
        return [clue for piece in pieces if piece.clues for clue in _CLUES.decode(piece.clues)]

    def links(self, upto: int | None = None) -> dict[str, str]:
        """The call that spawned each subagent, as far as was known at this chunk."""
        return link(self.clues(upto))

    def absent_subagents(self) -> int:
        """How many were named in a call's result and have no log, so that what they did is unknown."""
        clues = self.clues()
        named = {window for kind, _, window in clues if kind == "named"}
        absent = named - {window for kind, window, _ in clues if kind == "opened"}
        if absent:  # a resumed session repeats the calls, and their logs stay with the first
            absent -= {
                window for (window,) in self._db.execute("SELECT window FROM threads WHERE window != ''")
            }
        return len(absent)

    def only_grew_since(self, chunk: int) -> bool:
        """Whether all that came after this chunk also belongs after it in the session's order."""
        ended: dict[str, float] = {}
        for piece in self._pieces:
            if piece.key <= chunk:
                ended[piece.window] = max(ended.get(piece.window, 0), piece.ended)
        for piece in self._pieces:
            if piece.key > chunk and any(
                piece.started <= end for w, end in ended.items() if w != piece.window
            ):
                return False
        then, now = self.links(chunk), self.links()
        return all(then.get(window) == now.get(window) for window in ended.keys() | then.keys())

    def size(self, after: int = 0) -> int:
        """The compressed bytes of the events after this chunk."""
        return sum(piece.size for piece in self._pieces if piece.key > after)

    def history(self, after: int = 0, *, load: bool = False) -> SessionHistory:
        """The events that came after this chunk. Unless `load`, it serves one fold, in this process."""
        keys: dict[str, list[int]] = {}
        for piece in self._pieces:
            if piece.key > after:
                keys.setdefault(piece.window, []).append(piece.key)
        gather: Callable[[Iterator[bytes]], Iterable[bytes]] = list if load else iter
        threads = {window: Packed(gather(map(self._load, chunks))) for window, chunks in sorted(keys.items())}
        return SessionHistory(threads, self.links())

    def _load(self, key: int) -> bytes:
        return bytes(self._db.execute("SELECT events FROM chunks WHERE key = ?", (key,)).fetchone()[0])
