"""Writes down the text that a search looks through."""

import unicodedata
from collections.abc import Iterator
from sqlite3 import Row
from typing import Literal, NamedTuple

from gatescope import __version__
from gatescope.base.redaction import masked
from gatescope.sessions.events.timeline import Timeline
from gatescope.sessions.events.types import Change, Command, Prompt, Read, Reply, Result
from gatescope.sessions.store.database import Database
from gatescope.sessions.store.events import StoredSession

PassageKind = Literal["title", "prompt", "reply", "command", "path"]


class _Passage(NamedTuple):
    turn: int
    seq: int
    kind: PassageKind
    text: str


def folded(text: str) -> str:
    """One spelling for all cases, for full-width letters and for any white space."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def unsearchable(db: Database) -> list[Row]:
    """The sessions that changed since their passages were written. Another version may mask more."""
    return db.execute(
        """SELECT key, title, ? || ' ' || revision || ' ' || title now FROM sessions s
           LEFT JOIN searchable ON session = s.key WHERE stamp IS NOT now""",
        (__version__,),
    ).fetchall()


def write_passages(db: Database, due: Row) -> None:
    """For one of the `unsearchable`. Only masked text is kept, so that no query can test a guess at a secret."""
    session, title, stamp = due
    firsts: dict[object, _Passage] = {}
    for each in _passages(db, session, title):
        firsts.setdefault((each.turn, each.kind, each.text), each)
    db.execute("DELETE FROM passages WHERE session = ?", (session,))
    db.executemany(
        "INSERT INTO passages (session, turn, seq, kind, text, folded) VALUES (?, ?, ?, ?, ?, ?)",
        ((session, *each, folded(each.text)) for each in masked([*firsts.values()]) if each.text),
    )
    db.execute("INSERT OR REPLACE INTO searchable VALUES (?, ?)", (session, stamp))


def _passages(db: Database, session: int, title: str) -> Iterator[_Passage]:
    yield _Passage(0, 0, "title", title)
    for event in StoredSession(db, session).history().events(timeline := Timeline()):
        timeline.feed(event)
        match event:
            case _ if not event.seq:  # a repeat
                pass
            case Prompt() | Reply():
                yield _Passage(
                    event.turn, event.seq, "prompt" if type(event) is Prompt else "reply", event.text
                )
            case Command():
                yield _Passage(event.turn, event.seq, "command", event.text)
            case Read() | Change():
                yield _Passage(event.turn, event.seq, "path", event.path)
            case Result():
                yield from (
                    _Passage(event.turn, event.seq, "path", each.path) for each in event.changes or ()
                )
