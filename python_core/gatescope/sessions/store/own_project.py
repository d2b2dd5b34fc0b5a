"""Narrows a connection to one project's sessions."""

from gatescope.base.confinement import Project
from gatescope.sessions.store.database import Database


def hide_other_projects(db: Database, project: Project) -> None:
    """A temporary view takes the table's name, so that no query has to remember a filter."""
    folders = {cwd for (cwd,) in db.execute("SELECT DISTINCT cwd FROM sessions") if project.holds(cwd)}
    db.create_function("is_own", 2, lambda cwd, id: cwd in folders or id == project.session_id)
    db.execute("CREATE TEMP VIEW sessions AS SELECT * FROM main.sessions WHERE is_own(cwd, id)")


def show_all_projects(db: Database) -> None:
    """Lift the narrowing from a connection."""
    db.execute("DROP VIEW temp.sessions")
