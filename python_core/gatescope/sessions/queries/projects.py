"""Which project each stored session belongs to. All the checkouts of one repository are one project."""

import os
import re
from collections import Counter, defaultdict
from pathlib import Path

from gatescope.base.checkout import Checkout
from gatescope.sessions.events.paths import resolve, within
from gatescope.sessions.store.database import Database

# Git knows nothing of a work tree that was removed or lies on another machine, but its path may still tell.
INNER_WORKTREE = re.compile(r"(?P<home>.+?)/\.(?:claude/)?worktrees/[^/]+")
_POOLED_WORKTREE = re.compile(r"(?P<home>.+/(?:conductor/workspaces|\.cursor/worktrees)/[^/]+)/[^/]+")
_WHOLE_PATH = re.compile(r"[/\\~]|[A-Za-z]:[/\\]")


def projects(db: Database) -> dict[str, str]:
    """The project of each folder that sessions worked in, the busiest first. It goes by its main checkout."""
    rows = db.execute(
        "SELECT cwd, remote, count(*) FROM sessions WHERE cwd != '' GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2"
    ).fetchall()
    homes = {cwd: home_of(cwd) for cwd in dict.fromkeys(row["cwd"] for row in rows)}
    remotes: dict[str, Counter[str]] = defaultdict(Counter)
    sizes = Counter[str]()
    for cwd, remote, count in rows:
        sizes[homes[cwd]] += count
        if remote:
            remotes[homes[cwd]][remote] += count
    repos = {home: remotes[home].most_common(1)[0][0] if home in remotes else home for home in sizes}
    names: dict[str, str] = {}
    for home in sorted(sizes, key=lambda home: (_remoteness(home), -sizes[home], home)):
        names.setdefault(repos[home], home)
    return {cwd: names[repos[home]] for cwd, home in homes.items()}


def folders_of(db: Database, project: str) -> list[str]:
    """A whole path names a folder with all below it, and its work trees. Other text is any part of a path."""
    known = projects(db).items()
    if not _WHOLE_PATH.match(project):
        return [cwd for cwd, name in known if any(project.lower() in each.lower() for each in (cwd, name))]
    folder = resolve(os.path.expanduser(project)).lower()  # noqa: PTH111  never raises
    return [cwd for cwd, name in known if any(within(resolve(each).lower(), folder) for each in (cwd, name))]


def home_of(cwd: str) -> str:
    """The main checkout, where the folder lies in one of a repository's work trees."""
    if checkout := Checkout.around(Path(cwd)):
        return resolve(str(checkout.worktrees[0]))
    found = INNER_WORKTREE.match(cwd) or _POOLED_WORKTREE.match(cwd)
    return found["home"] if found else cwd


def _remoteness(home: str) -> tuple[bool, bool]:
    """The best name for a project is a folder that is here, and is no mere pool of work trees."""
    return not os.path.isdir(home), bool(_POOLED_WORKTREE.fullmatch(f"{home}/any"))  # noqa: PTH112
