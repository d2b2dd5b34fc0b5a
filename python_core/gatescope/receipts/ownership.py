"""Which project a receipt belongs to."""

from pathlib import Path

from gatescope.base.confinement import Project
from gatescope.plugin_host.decision import BoundSession
from gatescope.receipts.receipt import Receipt


def belongs_to(receipt: Receipt, project: Project) -> bool:
    """It goes by what was judged, since a person may check one project while standing in another."""
    if project.session_id and receipt.session_id == project.session_id:
        return True
    if receipt.session:
        return receipt.session.id == project.session_id or project.holds(_folder_of(receipt.session))
    if receipt.range:
        return project.holds(receipt.range.folder)
    subject = Path(receipt.subject)
    asked_here = project.holds(receipt.project or "")
    return project.holds(subject) or (asked_here and (not subject.is_absolute() or project.may_read(subject)))


def _folder_of(session: BoundSession) -> str:
    from gatescope.sessions.store.database import opened  # score receipts do without the store

    with opened() as db:
        query = "SELECT cwd FROM sessions WHERE source = ? AND id = ?"
        found = db.execute(query, (session.source, session.id)).fetchone()
    return found["cwd"] if found else ""
