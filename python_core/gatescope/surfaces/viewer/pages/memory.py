"""Pages that depend on the store alone are built once, and then shown from memory until it changes."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import TypeVar

from gatescope.models import Model
from gatescope.reports.sessions import revision
from gatescope.store.database import Database, store_path
from gatescope.surfaces.viewer.pages.common import Ask, snapshot

P = TypeVar("P", bound=Model)
_MOST_PAGES = 12
"""Of each view."""


def from_store(build: Callable[[Database, Ask], P]) -> Callable[[Ask], P]:
    pages: dict[object, P] = {}
    one_at_a_time = Lock()

    @wraps(build)
    def show(ask: Ask) -> P:
        with one_at_a_time, snapshot() as db:
            key = store_path(), revision(db), ask.subject, repr(ask.query)
            page = pages[key] = pages.pop(key, None) or build(db, ask)
            if len(pages) > _MOST_PAGES:
                del pages[next(iter(pages))]
            return page

    return show
