"""What these tools share: their filters, their paging, and the store."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from pydantic import Field

from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.logs import Store
from gatescope.base.phrases.reports import Reports
from gatescope.base.phrases.rules import Models
from gatescope.base.phrases.system import System
from gatescope.base.validation import Model
from gatescope.plugin_host.registry import installed
from gatescope.sessions.ingest.current import EVERYTHING, Need, current_store
from gatescope.sessions.logs.contracts import LogReader
from gatescope.sessions.queries.selection import Selection
from gatescope.sessions.queries.verdicts import AppliedModel
from gatescope.sessions.store.database import Database
from gatescope.sessions.workspace.source import named_model
from gatescope.tools.tool import Caller

MOST_FOR_A_MODEL = 100


class Filters(Model):
    """The arguments that narrow any question to some sessions."""

    source: str | None = Field(None, description="An agent, such as codex or dsh.")
    project: str | None = Field(None, description="A folder, or part of its name.")
    since: date | None = None
    until: date | None = None

    def selection(self, db: Database) -> Selection:
        """The filters as a condition on the store. An unknown agent is a Problem, not an empty list."""
        known = {reader.name for reader in installed().all(LogReader)}
        known |= {source for (source,) in db.execute("SELECT DISTINCT source FROM sessions")}
        if self.source and self.source not in known:
            raise Problem(
                System.ARGUMENTS_INVALID(detail=Store.SOURCE_UNKNOWN(names=", ".join(sorted(known))))
            )
        return Selection.of(db, self.source, self.project, self.since, self.until)


@contextmanager
def store_for(caller: Caller, need: Need = EVERYTHING, *, priced: bool = False) -> Iterator[Database]:
    """The session store, brought up to date as far as the need goes, under the caller's model."""
    with current_store(named_model(caller.model), caller.progress, need, priced=priced) as db:
        yield db


def session_meant(session_id: str | None, caller: Caller) -> str:
    """The session that an argument names, or else the caller's own."""
    if not (wanted := session_id or caller.session_id):
        raise Problem(Store.SESSION_NEEDED())
    return wanted


def report_name(session_id: str) -> str:
    """The file name of a session's HTML report."""
    return "".join(letter if letter.isalnum() else "-" for letter in session_id[:80]) + ".html"


def page_size(limit: int, caller: Caller) -> int:
    """A person may ask for all, with 0. A model's context is spared that."""
    return limit if caller.is_person else min(limit or MOST_FOR_A_MODEL, MOST_FOR_A_MODEL)


def next_offset(offset: int, shown: int, total: int) -> int | None:
    """Where the next page starts, or None after the last."""
    return offset + shown if offset + shown < total else None


def more(shown: int, total: int, offset: int | None) -> Iterator[Message]:
    """The line that says how to get the next page, if there is one."""
    if offset is not None:
        yield Reports.MORE(shown=shown, total=total, offset=offset)


def model_lines(models: list[AppliedModel]) -> Iterator[Message]:
    """Which workspace models applied, and what is wrong with each."""
    for model in models:
        yield Models.APPLIED(model=model.path or Models.PRESETS())
        yield from model.problems
