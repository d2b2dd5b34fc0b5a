"""Keeps the store up with the logs while the viewer runs, and tells pages when to look again."""

from threading import Event

from gatescope import __version__
from gatescope.base.messages import Message
from gatescope.base.validation import Model
from gatescope.sessions.events.excerpts import digest
from gatescope.sessions.ingest.watching import changes
from gatescope.sessions.logs.discovery import default_folders
from gatescope.sessions.queries.sessions import revision
from gatescope.sessions.store.database import opened
from gatescope.surfaces.viewer.pages import receipt_cache
from gatescope.surfaces.viewer.pages.common import Site
from gatescope.tools.tool import describe_fault


class Pulse(Model):
    """What an open page polls for. It loads again when `revision` changes."""

    version: str = __version__
    revision: str
    watching: bool
    fault: Message | None
    """Why the last look at the logs failed."""


class Follower:
    """Ingests in the background, and keeps the last fault for the pages to show."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._fault: Message | None = None

    def follow(self, stop: Event) -> None:
        """Ingest at each change of the logs until stopped. After a fault it waits and goes on."""
        while not stop.is_set():
            try:
                for _ in changes(default_folders(), stop):
                    self._site.bring_up_to_date()
                    self._fault = None
            except Exception as error:  # such as a model that is half-saved
                self._fault = describe_fault(error)
                stop.wait(2)

    def pulse(self) -> Pulse:
        with opened() as db:
            state = digest(f"{revision(db)} {receipt_cache.revision()}")
        return Pulse(revision=state, watching=self._site.watching, fault=self._fault)
