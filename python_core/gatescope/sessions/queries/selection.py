"""Which sessions a question is about."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time
from sqlite3 import Row
from typing import Any, Self

from gatescope.base.messages import Problem, printable
from gatescope.base.phrases.logs import Store
from gatescope.sessions.queries.projects import folders_of
from gatescope.sessions.rules.rulebook import install_id
from gatescope.sessions.store.database import Database
from gatescope.sessions.store.events import sessions_named

JUDGED = "judgings j JOIN verdicts v ON v.judging = j.key AND v.turn != j.open_turn AND j.install = :install"
"""The verdicts of this install, less those of a turn that is still running."""
OWN_TURN = "NOT EXISTS (SELECT 1 FROM turns t WHERE t.session = s.key AND t.turn = v.turn AND t.copied)"
"""A turn that a fork copied is judged in both sessions, and counts in the original."""
_HAS_OWN_LOG = "EXISTS (SELECT 1 FROM threads WHERE session = s.key AND window = '')"
_AMONG = "IN (SELECT value FROM json_each(:{}))"


@dataclass(frozen=True)
class Selection:
    """Filters on sessions. Each that is None lets all through."""

    source: str | None = None
    folders: Collection[str] | None = None
    since: date | None = None
    until: date | None = None
    """Both days count, in local time."""
    session: int | None = None
    scores: Mapping[int, int] | None = None
    """The sessions that a search found, with how well each matches."""
    models: Collection[int] | None = None
    """The keys of the workspace models that judged them."""
    orphaned: bool | None = None
    """Whether it is only the runs of subagents, whose parent has no log."""
    rule: str | None = None
    verdict: str | None = None

    @classmethod
    def of(
        cls, db: Database, source: str | None, project: str | None, since: date | None, until: date | None
    ) -> Self:
        """From the filters that a person gives."""
        return cls(source, folders_of(db, printable(project, 4096)) if project else None, since, until)

    @property
    def is_dated(self) -> bool:
        return bool(self.since or self.until)

    @property
    def of_findings(self) -> str:
        """The conditions on `verdicts v`, each after an AND. Empty if there is none."""
        return "AND v.rule = :rule" * bool(self.rule) + " AND v.verdict = :verdict" * bool(self.verdict)

    def during(self, when: str) -> str:
        """The condition that the time in this column lies within the dates."""
        return "1" + f" AND {when} >= :since" * bool(self.since) + f" AND {when} < :until" * bool(self.until)

    def where(self, when: str | None = None) -> str:
        """A condition on `sessions s`. `when` is the column that the dates bound, if not the session's span."""
        judged = "SELECT session FROM judgings WHERE install = :install AND model"
        dated = self.during("v.time")
        conditions = [
            (self.source, "s.source = :source"),
            (self.folders is not None, f"s.cwd {_AMONG.format('folders')}"),
            (self.since, f"{when or 's.ended'} >= :since"),
            (self.until, f"{when or 's.started'} < :until"),
            (self.session, "s.key = :session"),
            (self.orphaned is not None, f"({_HAS_OWN_LOG}) != :orphaned"),
            (self.scores is not None, f"s.key {_AMONG.format('scores')}"),
            (self.models is not None, f"s.key IN ({judged} {_AMONG.format('models')})"),
            (
                self.of_findings,
                f"EXISTS (SELECT 1 FROM {JUDGED} WHERE j.session = s.key AND {dated} {self.of_findings})",
            ),
        ]
        return " AND ".join(["1", *(condition for given, condition in conditions if given)])

    @property
    def values(self) -> dict[str, Any]:
        """For the names in its conditions, and for `:install`."""
        return self.own_values | {"install": install_id()}

    @property
    def own_values(self) -> dict[str, Any]:
        """For `where` alone. Unless it asks about verdicts, no archetype is loaded."""
        install = install_id() if self.rule or self.verdict or self.models is not None else None
        since, until = (
            day and datetime.combine(day, at).timestamp()
            for day, at in ((self.since, time.min), (self.until, time.max))
        )
        texts = {name: printable(value) for name, value in vars(self).items() if isinstance(value, str)}
        lists = {name: json.dumps([*(getattr(self, name) or ())]) for name in ("folders", "scores", "models")}
        return {**vars(self), **texts, **lists, "since": since, "until": until, "install": install}


def find_session(db: Database, prefix: str) -> Row:
    """The session with this id, or a unique start of it. A subagent's id finds its session."""
    prefix = printable(prefix).strip()
    rows = sessions_named(db, prefix)
    if not rows or not prefix:
        raise Problem(Store.SESSION_NOT_FOUND(session=prefix))
    if len(rows) > 1 and rows[0]["id"] != prefix:
        raise Problem(Store.SESSION_AMBIGUOUS(session=prefix, names=", ".join(row["id"] for row in rows)))
    return rows[0]
