"""Stored findings."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, partial
from itertools import starmap
from sqlite3 import Row
from typing import NamedTuple, Self

import msgspec

from gatescope.base.judgement import Acceptance
from gatescope.base.messages import Message
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.sessions.acceptance.records import acceptances_of
from gatescope.sessions.acceptance.scope import AcceptanceScope
from gatescope.sessions.queries.selection import JUDGED, OWN_TURN, Selection
from gatescope.sessions.queries.stored_events import replay
from gatescope.sessions.rules.archetype import Topic
from gatescope.sessions.rules.findings import Finding
from gatescope.sessions.rules.rulebook import Rule, Rulebook, rulebook
from gatescope.sessions.store.database import Database
from gatescope.sessions.store.findings import stored_model
from gatescope.sessions.workspace.source import ModelSource

_FINDINGS = msgspec.msgpack.Decoder(list[Finding])
ModelRule = tuple[int, str]
"""A model's key, and the id of one of its rules. An id means nothing across models."""


class Stored(NamedTuple):
    """A finding with what the store knows around it. `RuleVerdict.of` takes these fields."""

    finding: Finding
    session: str
    severity: str
    accepted: Acceptance | None
    rule: Rule | None


class Cited(Model):
    """An event that a finding gives as evidence."""

    seq: int
    """The event's place in its session."""
    turn: int
    text: str


class RuleVerdict(Model):
    """A finding as tools and the viewer show it."""

    session: str
    rule: str
    title: Message | None
    topic: Topic
    """Those of the rule in this session's model."""
    severity: str
    turn: int
    verdict: Verdict
    reason: Message
    reason_code: str
    evidence: list[Cited]
    statement: str | None
    """The sentence of the reply that is judged."""
    output: str | None
    """The lines of a command's output that decide."""
    command: str | None
    """What to run to settle it."""
    waste: int | None
    tag: str
    accepted: Acceptance | None

    @classmethod
    def of(
        cls,
        finding: Finding,
        session: str,
        severity: str,
        accepted: Acceptance | None = None,
        rule: Rule | None = None,
    ) -> Self:
        return cls(
            session=session,
            rule=finding.rule,
            title=rule.title if rule else None,
            topic=rule.topic if rule else "",
            severity=severity,
            turn=finding.turn,
            verdict=finding.verdict,
            reason=finding.reason,
            reason_code=finding.reason.code,
            evidence=[Cited(seq=cite.seq, turn=cite.turn, text=cite.text) for cite in finding.evidence],
            statement=finding.statement or None,
            output=finding.output.strip("\n") or None,
            command=finding.command or None,
            waste=finding.waste,
            tag=finding.tag,
            accepted=accepted,
        )


class AppliedModel(Model):
    """Which workspace model judged, and what is wrong with it."""

    origin: str
    """named, repo, user, harnessscope or presets."""
    path: str | None
    problems: list[Message]

    @classmethod
    def of(cls, book: Rulebook) -> Self:
        return cls(origin=book.source.origin, path=book.source.path or None, problems=book.problems)


def session_verdicts(
    db: Database, session: int, turns: tuple[int, int] | None = None, *, passes: bool = True
) -> Iterator[RuleVerdict]:
    """FAIL, then REVIEW, then PASS; in each, the graver rules and the earlier turns first."""
    return starmap(RuleVerdict.of, session_findings(db, session, turns, passes=passes))


def session_findings(
    db: Database, session: int, turns: tuple[int, int] | None = None, *, passes: bool = True
) -> Iterator[Stored]:
    """The same as they are stored, for a caller that shows few of many."""
    first, last = turns or (0, 2**31)
    rows = db.execute(
        f"""SELECT findings, s.id, severity, s.key, s.cwd FROM {JUDGED} JOIN sessions s ON s.key = j.session
            WHERE s.key = :session AND v.turn BETWEEN :first AND :last {"" if passes else "AND verdict != 'PASS'"}
            ORDER BY verdict = 'PASS', verdict, severity, v.turn, v.rowid""",
        Selection(session=session).values | {"first": first, "last": last},
    )
    return _with_acceptances(db, ((finding, row) for row in rows for finding in _FINDINGS.decode(row[0])))


def lapses(
    db: Database, selection: Selection, limit: int, offset: int = 0, without: Collection[ModelRule] = ()
) -> list[RuleVerdict]:
    """Findings that are no PASS, across sessions: the gravest, then the costliest, then the newest."""
    rows = db.execute(
        f"""SELECT v.rowid FROM {JUDGED} JOIN sessions s ON s.key = j.session
            WHERE verdict != 'PASS' {selection.of_findings} AND {selection.where("v.time")} AND {OWN_TURN}
            AND j.model || ' ' || v.rule NOT IN (SELECT value FROM json_each(:without))
            ORDER BY severity, verdict, waste DESC, v.time DESC, v.rowid LIMIT :limit OFFSET :offset""",
        selection.values
        | {"limit": limit, "offset": offset, "without": json.dumps([f"{key} {id}" for key, id in without])},
    )
    return verdicts_at(db, [rowid for (rowid,) in rows])


def verdicts_at(db: Database, rowids: Iterable[int]) -> list[RuleVerdict]:
    """The findings in these rows of the table `verdicts`, in the order given."""
    query = """SELECT findings, s.id, severity, s.key, s.cwd FROM verdicts v
               JOIN judgings j ON j.key = v.judging JOIN sessions s ON s.key = j.session WHERE v.rowid = ?"""
    rows = (db.execute(query, (rowid,)).fetchone() for rowid in rowids)
    return list(
        starmap(RuleVerdict.of, _with_acceptances(db, ((first_finding(row[0]), row) for row in rows)))
    )


def first_finding(stored: bytes) -> Finding:
    """Only passes share a row."""
    return _FINDINGS.decode(stored)[0]


def _with_acceptances(db: Database, found: Iterable[tuple[Finding, Row]]) -> Iterator[Stored]:
    book_of = cache(partial(rulebook_of, db))

    @cache
    def weigher(session_id: str, key: int, cwd: str) -> Callable[[Finding], Acceptance | None]:
        if not acceptances_of(session_id):
            return lambda finding: None
        book = book_of(key)
        scope = AcceptanceScope(session_id, book.workspace(cwd))
        for event in replay(db, key, book.analyser):
            scope.note(event)
        return partial(scope.covering, valid=scope.valid())

    for finding, row in found:
        accepted = weigher(row["id"], row["key"], row["cwd"])(finding)
        yield Stored(finding, row["id"], row["severity"], accepted, book_of(row["key"]).rule(finding.rule))


def rulebooks(db: Database, selection: Selection) -> dict[int, Rulebook]:
    """Those that the selected sessions were judged by, under their models' keys."""
    rows = db.execute(
        f"""SELECT DISTINCT j.model FROM sessions s JOIN judgings j ON j.session = s.key AND j.install = :install
            WHERE {selection.where()} ORDER BY 1""",
        selection.values,
    )
    return {key: rulebook(stored_model(db, key)) for (key,) in rows.fetchall()}


def rules_about(books: dict[int, Rulebook], topic: Topic) -> set[ModelRule]:
    """The rules whose archetype declares this topic, so that the core needs no rule's id."""
    return {(key, rule.id) for key, book in books.items() for rule in book.rules if rule.topic == topic}


def rulebook_of(db: Database, session: int) -> Rulebook:
    """The rules that last judged a session, or the presets if none has yet."""
    return next(iter(rulebooks(db, Selection(session=session)).values()), None) or rulebook(ModelSource())
