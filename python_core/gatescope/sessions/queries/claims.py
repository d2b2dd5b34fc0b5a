"""Claims of "done": the turns in which a rule about claims judged the work or a statement."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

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

ClaimState = Literal["false", "unchecked", "unproven", "passed"]
"""The log shows otherwise; it shows that nothing checked the code; it cannot tell; or it backs the claim."""
_GRAVEST_FIRST: tuple[ClaimState, ...] = get_args(ClaimState)


class ClaimCounts(VerdictCounts):
    """A turn counts once, by its gravest finding."""

    false: int = 0
    unchecked: int = 0
    """These two make up `failed`."""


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
            f"""SELECT j.model, rule, s.key, v.turn, v.time, v.rowid, verdict, iif(verdict = 'FAIL', findings, NULL)
                FROM {JUDGED} JOIN sessions s ON s.key = j.session
                WHERE rule IN ({", ".join(f":{name}" for name in ids)}) AND {selection.where("v.time")}
                AND {OWN_TURN}""",
            selection.values | ids,
        )
        turns: dict[tuple[int, int], _Turn] = {}
        for model, rule, session, turn, time, rowid, verdict, findings in rows:
            if (model, rule) in rules:
                found = _Turn(_GRAVEST_FIRST.index(_state(verdict, findings)), -time, rowid)
                turns[session, turn] = min(found, turns.get((session, turn), found))
        return cls(db, sorted(turns.values()))

    @property
    def counts(self) -> ClaimCounts:
        count = Counter[str](_GRAVEST_FIRST[turn.gravity] for turn in self._turns)
        return ClaimCounts(**count, failed=count["false"] + count["unchecked"])

    def findings(self, state: ClaimState | None, limit: int, offset: int = 0) -> list[RuleVerdict]:
        """The gravest of each turn in this state, or of each that did not pass."""
        wanted = [state] if state else _GRAVEST_FIRST[:-1]
        rowids = [turn.rowid for turn in self._turns if _GRAVEST_FIRST[turn.gravity] in wanted]
        return verdicts_at(self._db, rowids[offset:][:limit])


def _state(verdict: str, findings: bytes) -> ClaimState:
    if verdict == "FAIL":
        return "unchecked" if first_finding(findings).tag == "unchecked" else "false"
    return "passed" if verdict == "PASS" else "unproven"
