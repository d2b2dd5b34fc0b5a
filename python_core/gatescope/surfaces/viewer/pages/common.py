"""What all pages are given, and the parts that several show."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field

from gatescope.base.messages import Message, verbatim
from gatescope.base.validation import Model
from gatescope.sessions.ingest.progress import Progress, silent
from gatescope.sessions.ingest.update import update
from gatescope.sessions.queries.claims import ClaimState
from gatescope.sessions.queries.projects import projects
from gatescope.sessions.queries.selection import Selection
from gatescope.sessions.queries.sessions import Order, sources, titles
from gatescope.sessions.queries.turns import place_of
from gatescope.sessions.queries.verdicts import RuleVerdict
from gatescope.sessions.rules.rulebook import Rulebook
from gatescope.sessions.store.database import Database, opened
from gatescope.sessions.store.prices import price_requests
from gatescope.sessions.workspace.source import named_model

PAGE_SIZE = 40
_MOST_PROJECTS = 100
_Day = Annotated[date, Field(ge=date(1971, 1, 1), le=date(2999, 1, 1))]


@dataclass(frozen=True)
class Site:
    """How the viewer was started."""

    root: Path
    model: Path | None = None
    editable: bool = True
    watching: bool = False
    is_demo: bool = False

    def bring_up_to_date(self, progress: Progress = silent) -> None:
        """Ingest what is new in the logs, and price it."""
        with opened() as db:
            update(db, [], named_model(self.model), progress, keep_models=True)
            price_requests(db)


class Query(Model):
    """The parameters that any page's address may have."""

    model_config = ConfigDict(extra="ignore", str_strip_whitespace=True, str_max_length=4096)

    q: str | None = None
    project: str | None = None
    source: str | None = None
    since: _Day | None = None
    until: _Day | None = None
    rule: str | None = None
    verdict: Literal["PASS", "FAIL", "REVIEW"] | None = None
    orphans: bool = False
    state: ClaimState | None = None
    sort: Order | None = None
    page: int = Field(1, ge=1, le=10**9)
    turn: Annotated[int, Field(ge=1)] | Literal["latest"] | None = None
    variant: str | None = None
    draft: str | None = None
    archetype: str | None = None
    canon: str | None = None

    def scope(self, db: Database) -> Selection:
        """The sessions that the filters let through."""
        return Selection.of(db, self.source, self.project, self.since, self.until)

    @property
    def offset(self) -> int:
        return (self.page - 1) * PAGE_SIZE


@dataclass(frozen=True)
class PageRequest:
    """All that a page's function is given."""

    site: Site
    query: Query
    subject: str = ""
    """The session, rule or run that the path names."""


@contextmanager
def snapshot() -> Iterator[Database]:
    """The store as it stands. No log is read."""
    with opened() as db:
        price_requests(db)
        db.execute("BEGIN")
        yield db


class Paging(Model):
    """Which page of a list this is, of how many."""

    page: int
    pages: int
    total: int

    @classmethod
    def of(cls, query: Query, total: int) -> Self:
        return cls(page=query.page, pages=max(1, -(-total // PAGE_SIZE)), total=total)


class Choices(Model):
    """What the filters offer."""

    sources: list[str]
    projects: list[str]

    @classmethod
    def of(cls, db: Database) -> Self:
        return cls(sources=sources(db), projects=[*dict.fromkeys(projects(db).values())][:_MOST_PROJECTS])


class ListedVerdict(RuleVerdict):
    """A finding in a list that spans sessions, with where and when it arose."""

    project: str
    time: datetime | None
    """When its turn began."""


class Findings(Model):
    """Verdicts from several sessions, with the names that go with their ids."""

    items: list[ListedVerdict]
    sessions: dict[str, str]

    @classmethod
    def of(cls, db: Database, verdicts: list[RuleVerdict]) -> Self:
        items = [
            ListedVerdict(**dict(each), project=project, time=time)
            for each in verdicts
            for project, time in [place_of(db, each.session, each.turn)]
        ]
        return cls(items=items, sessions=titles(db, (each.session for each in items)))


def rule_titles(books: Iterable[Rulebook]) -> dict[str, Message]:
    """An id that stands for different rules in different models goes by itself."""
    found: dict[str, Message] = {}
    for rule in (rule for book in books for rule in book.rules):
        if found.setdefault(rule.id, rule.title) != rule.title:
            found[rule.id] = verbatim(rule.id)
    return found
