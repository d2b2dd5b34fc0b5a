"""A person's way to let a finding stand. No host offers it to a model."""

import getpass
from collections.abc import Iterator
from datetime import UTC, datetime
from sqlite3 import Row
from typing import Annotated

from pydantic import AwareDatetime, Field, StringConstraints

from gatescope.base.judgement import Acceptance, RuleResult, Via
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.commits import Accepting
from gatescope.base.phrases.logs import Store
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.receipts import store
from gatescope.sessions.acceptance import records
from gatescope.sessions.audit.final_state import FinalState
from gatescope.sessions.audit.gate import model_of
from gatescope.sessions.ingest.current import Need, current_store
from gatescope.sessions.queries.selection import find_session
from gatescope.sessions.queries.sessions import moment
from gatescope.sessions.queries.verdicts import session_findings
from gatescope.sessions.store.database import Database
from gatescope.tools.tool import Caller, ToolResult, tool

_Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=400)]


class AcceptArguments(Model):
    session_id: _Text = Field(min_length=1)
    rule: _Text
    turn: int = Field(ge=1)
    reason: _Text = ""
    undo: bool = False
    by: _Text = ""
    at: AwareDatetime | None = None
    """For a decision that was made elsewhere and earlier, as in a pull request's comment."""
    via: Via = "script"


class Accepted(ToolResult):
    """The acceptance that was made or taken back."""

    acceptance: Acceptance
    undone: bool = False
    counts: bool = True
    """False if the session's log shows that it made this acceptance itself."""

    def lines(self) -> Iterator[Message | str]:
        if self.undone:
            yield Accepting.UNDONE(rule=self.acceptance.rule, turn=self.acceptance.turn)
        elif self.counts:
            yield from (self.acceptance.told(), Accepting.AUDIT_AGAIN())
        else:
            yield self.acceptance.refused()


@tool(group="host", read_only=False)
def accept(arguments: AcceptArguments, caller: Caller) -> Accepted:
    """Let a rule's finding in one turn stand without blocking, or take that back."""
    if not (arguments.undo or any(map(str.isalnum, arguments.reason))):
        raise Problem(Accepting.REASON_NEEDED())
    audited = list(_audited_findings())
    with current_store(None, caller.progress, Need(arguments.session_id)) as db:
        session_id, row = _session(db, arguments.session_id, audited)
        if arguments.undo:
            return _undo(session_id, arguments)
        state = row and FinalState(db, row, model_of(db, row))
        found = {(each.rule, each.turn) for each in audited if each.session == session_id}
        if row and state:
            stored = (each.finding for each in session_findings(db, row["key"], passes=False))
            found |= {(each.rule, each.turn) for each in (*stored, *state.lapses)}
    at = arguments.at or datetime.now(UTC)
    logged_until = moment(row["ended"]) if row and not arguments.at else None  # its clock may be ahead
    acceptance = Acceptance(
        session=session_id,
        rule=_rule(arguments, found),
        turn=arguments.turn,
        reason=arguments.reason,
        by=arguments.by or getpass.getuser(),
        at=at,
        until=max(at, logged_until or at),
        via=arguments.via,
    )
    records.save(acceptance)
    return Accepted(acceptance=acceptance, counts=not (state and state.acceptances.is_own(acceptance)))


def _audited_findings() -> Iterator[RuleResult]:
    """Receipts know findings that the store does not: those of a checkpoint, a commit or a named model."""
    receipts, _ = store.load_all()
    for judgement in (receipt.judgement for receipt in receipts):
        of_commits = (each for commit in judgement.commits for each in commit.findings)
        yield from (each for each in (*judgement.findings, *of_commits) if each.verdict is not Verdict.PASS)


def _session(db: Database, prefix: str, audited: list[RuleResult]) -> tuple[str, Row | None]:
    starts = prefix, f"session-{prefix}"
    names = {each.session for each in audited if each.session and each.session.startswith(starts)}
    row = None
    try:
        names.add((row := find_session(db, prefix))["id"])
    except Problem as problem:
        if not names or problem.message.code == "SESSION_AMBIGUOUS":
            raise
    if len(names) > 1 and prefix not in names:
        raise Problem(Store.SESSION_AMBIGUOUS(session=prefix, names=", ".join(sorted(names))))
    name = prefix if prefix in names else names.pop()
    return name, row if row and row["id"] == name else None


def _rule(arguments: AcceptArguments, found: set[tuple[str, int]]) -> str:
    """As the model spells it. Only a finding that exists can be accepted, so none is accepted in advance."""
    for rule, turn in sorted(found, key=lambda each: each[0] != arguments.rule):
        if (rule.lower(), turn) == (arguments.rule.lower(), arguments.turn):
            return rule
    likeliest = sorted(found, key=lambda each: (each[0].lower() != arguments.rule.lower(), -each[1], each[0]))
    listed = ", ".join(f"{rule} {turn}" for rule, turn in likeliest[:10]) or "-"
    raise Problem(
        Accepting.NO_SUCH_FINDING(
            session=arguments.session_id, rule=arguments.rule, turn=arguments.turn, found=listed
        )
    )


def _undo(session_id: str, arguments: AcceptArguments) -> Accepted:
    for each in records.acceptances_of(session_id):
        if (each.rule.lower(), each.turn) == (arguments.rule.lower(), arguments.turn):
            records.remove(each)
            return Accepted(acceptance=each, undone=True, counts=False)
    raise Problem(Accepting.NOT_ACCEPTED(session=session_id[:8], rule=arguments.rule, turn=arguments.turn))
