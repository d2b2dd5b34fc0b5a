"""Claims of "done": the turns in which a rule about claims judged the work or a statement."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from pydantic import computed_field

from gatescope.sessions.acceptance.records import acceptances_of, last_changed
from gatescope.sessions.queries.health import VerdictCounts
from gatescope.sessions.queries.selection import JUDGED, OWN_TURN, Selection
from gatescope.sessions.queries.verdicts import (
    RuleVerdict,
    first_finding,
    rulebooks,
    rules_about,
    verdicts_at,
)
from gatescope.sessions.store.database import Database

ClaimState = Literal["false", "unchecked", "unproven", "accepted", "passed"]
"""The log shows otherwise; it shows that nothing checked the code; it cannot tell; a person let the finding
stand; or the log backs the claim."""
_GRAVEST_FIRST: tuple[ClaimState, ...] = get_args(ClaimState)


class ClaimCounts(VerdictCounts):
    """A turn counts once, by its gravest finding."""

    false: int = 0
    unchecked: int = 0
    """These two make up `failed`."""
    accepted: int = 0

    @computed_field  # type: ignore[prop-decorator]
    @property
    def opportunities(self) -> int:
        return self.passed + self.failed + self.unproven + self.accepted


class _Turn(NamedTuple):
    gravity: int
    age: float
    rowid: int


@dataclass(frozen=True)
class Claims:
    """The gravest come first, and among equals the newest."""

    _db: Database
    _turns: list[_Turn]

    @classmethod
    def of(cls, db: Database, selection: Selection) -> "Claims":
        """The claims in the selected sessions. A turn that a fork copied counts in the original only."""
        rules = rules_about(rulebooks(db, selection), "claims")
        ids = {f"rule{at}": id for at, id in enumerate({id for _, id in rules})}
        rows = db.execute(
            f"""SELECT j.model, rule, s.id, v.turn, v.time, v.rowid, verdict, iif(verdict = 'FAIL', findings, NULL)
                FROM {JUDGED} JOIN sessions s ON s.key = j.session
                WHERE rule IN ({", ".join(f":{name}" for name in ids)}) AND {selection.where("v.time")}
                AND {OWN_TURN}""",
            selection.values | ids,
        )
        judged = [row[2:] for row in rows if (row[0], row[1]) in rules]
        accepted = _accepted(db, judged)
        turns: dict[tuple[str, int], _Turn] = {}
        for session, turn, time, rowid, verdict, findings in judged:
            tag = first_finding(findings).tag if findings else ""
            state = "accepted" if rowid in accepted else claim_state(verdict, tag)
            found = _Turn(_GRAVEST_FIRST.index(state), -time, rowid)
            turns[session, turn] = min(found, turns.get((session, turn), found))
        return cls(db, sorted(turns.values()))

    @property
    def counts(self) -> ClaimCounts:
        count = Counter[str](_GRAVEST_FIRST[turn.gravity] for turn in self._turns)
        return ClaimCounts(**count, failed=count["false"] + count["unchecked"])

    def findings(self, state: ClaimState | None, limit: int, offset: int = 0) -> list[RuleVerdict]:
        """The gravest of each turn in this state, or of each that neither passed nor was accepted."""
        wanted = [state] if state else _GRAVEST_FIRST[:-2]
        rowids = [turn.rowid for turn in self._turns if _GRAVEST_FIRST[turn.gravity] in wanted]
        return verdicts_at(self._db, rowids[offset:][:limit])


def _accepted(db: Database, judged: list[tuple[Any, ...]]) -> set[int]:
    if not last_changed():
        return set()
    lapses = [(session, rowid) for session, _, _, rowid, verdict, _ in judged if verdict != "PASS"]
    concerned = set(filter(acceptances_of, {session for session, _ in lapses}))
    rowids = [rowid for session, rowid in lapses if session in concerned]
    return {rowid for rowid, found in zip(rowids, verdicts_at(db, rowids), strict=True) if found.accepted}


def gravity(claim: RuleVerdict) -> int:
    """The lower, the graver."""
    return _GRAVEST_FIRST.index("accepted" if claim.accepted else claim_state(claim.verdict, claim.tag))


def claim_state(verdict: str, tag: str) -> ClaimState:
    """What a finding's verdict and tag say of the claim that it judged."""
    if verdict == "FAIL":
        return "unchecked" if tag == "unchecked" else "false"
    return "passed" if verdict == "PASS" else "unproven"
