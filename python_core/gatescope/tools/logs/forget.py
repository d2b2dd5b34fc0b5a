"""`forget`: removing a session for good."""

from collections.abc import Iterator
from sqlite3 import Row

from gatescope.authoring.intent import opinion_path
from gatescope.base.folders import state_dir
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.privacy import Deleting
from gatescope.base.validation import Model
from gatescope.receipts import store
from gatescope.receipts.pruning import Record, records_of
from gatescope.sessions.events.excerpts import digest
from gatescope.sessions.queries.selection import find_session
from gatescope.sessions.store import forgetting
from gatescope.sessions.store.database import Database, opened, sole_writer
from gatescope.tools.logs.common import report_name
from gatescope.tools.prune import record_lines
from gatescope.tools.tool import Caller, ToolResult, tool


class ForgetArguments(Model):
    session_id: str
    dry_run: bool = False


class Forgotten(ToolResult):
    """The session that was removed or, in a dry run, would be."""

    forgotten: str
    dry_run: bool
    items: list[Record]
    """What goes with the session."""

    def lines(self) -> Iterator[Message | str]:
        if self.dry_run:
            yield Deleting.TO_FORGET(id=self.forgotten, count=len(self.items))
            yield from record_lines(self.items)
        else:
            yield Deleting.FORGOTTEN(id=self.forgotten, count=len(self.items))


@tool(group="sessions", read_only=False)
def forget(arguments: ForgetArguments, caller: Caller) -> Forgotten:
    """Remove a session for good, with all that was kept or made of it. No model is offered this."""
    with opened() as db, sole_writer():
        session_id, session = _find(db, arguments.session_id)
        items = _records(db, session_id, session)
        if not arguments.dry_run:
            for item in items:  # these go first: once the store has lost the session, nothing could name them
                item.delete()
            if session:
                forgetting.forget(db, session["key"])
    return Forgotten(forgotten=session_id, dry_run=arguments.dry_run, items=items)


def _find(db: Database, prefix: str) -> tuple[str, Row | None]:
    """A session that was read from a checkpoint is in no store, and only receipts name it."""
    try:
        return (session := find_session(db, prefix))["id"], session
    except Problem as problem:
        audited = {each for receipt in store.load_all()[0] for each in receipt.audited_sessions}
        named = [each for each in audited if prefix and each.startswith((prefix, f"session-{prefix}"))]
        if len(named) != 1 or problem.message.code != "SESSION_NOT_FOUND":
            raise
        return named[0], None


def _records(db: Database, session_id: str, session: Row | None) -> list[Record]:
    threads = db.execute("SELECT id FROM threads WHERE session = ?", (session["key"],)) if session else ()
    ids = {session_id, *(thread["id"] for thread in threads)}
    # Whatever is kept for a live session, such as its pins and tasks, is named by the digest of its id.
    kept = [path for each in sorted(ids) for path in sorted(state_dir().glob(f"*/{digest(each)}*"))]
    kept += [opinion_path(session["source"], session_id)] if session else []
    report = state_dir() / "reports" / report_name(session_id)
    return [
        *(Record.at("session", path) for path in kept if path.exists()),
        *([Record.at("report", report)] if report.exists() else []),
        *records_of(ids),
    ]
