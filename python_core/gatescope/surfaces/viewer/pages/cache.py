"""Pages that depend on the store alone are built once, and then shown from memory until it changes."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar

from gatescope.base.lru import LruCache
from gatescope.base.validation import Model
from gatescope.sessions.queries.sessions import revision
from gatescope.sessions.queries.turns import Turn, turns
from gatescope.sessions.store.database import Database, store_path
from gatescope.surfaces.viewer.pages.common import PageRequest, snapshot

P = TypeVar("P", bound=Model)
_MOST_PAGES = 12
"""Of each view."""
_outlines = LruCache[list[Turn]](4)


def from_store(
    build: Callable[[Database, PageRequest], P], beside: Callable[[PageRequest], Hashable] = lambda ask: None
) -> Callable[[PageRequest], P]:
    """`beside` gives whatever else the page depends on."""
    pages = LruCache[P](_MOST_PAGES)

    @wraps(build)
    def show(ask: PageRequest) -> P:
        with snapshot() as db:
            key = store_path(), revision(db), ask.subject, repr(ask.query), beside(ask)
            return pages.get(key, lambda: build(db, ask))

    return show


def outline_of(db: Database, session: int) -> list[Turn]:
    """A session's turns, which each of its pages needs."""
    return _outlines.get((store_path(), revision(db), session), lambda: turns(db, session))
