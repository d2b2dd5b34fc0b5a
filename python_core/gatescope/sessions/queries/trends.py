"""Cost and verdicts over time, in periods that suit the span."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Literal

from gatescope.base.validation import Model
from gatescope.sessions.queries.health import VerdictCounts
from gatescope.sessions.queries.selection import JUDGED, OWN_TURN, Selection
from gatescope.sessions.queries.sessions import title
from gatescope.sessions.queries.usage import Spend
from gatescope.sessions.queries.verdicts import ModelRule
from gatescope.sessions.store.database import Database

Unit = Literal["day", "week", "month", "year"]
_DAYS: dict[Unit, int] = {"day": 1, "week": 7, "month": 31, "year": 366}
_MOST_PERIODS = 62
_QUARTER_HOUR = 900
"""Every time zone's midnight falls on one."""


class Period(VerdictCounts):
    """The spend and the verdicts of one day, week, month or year."""

    start: date
    cost: float | None
    tokens: int


class Trend(Model):
    """Periods of one length, from the first with any activity to the last."""

    unit: Unit
    periods: list[Period]
    """With no gaps. What has no time is left out."""


@dataclass
class OutcomeCounts:
    """Counts of verdicts, under the names of the fields of VerdictCounts."""

    by_day: dict[date, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    by_rule: dict[ModelRule, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    waste: Counter[str] = field(default_factory=Counter)

    def of(self, rules: Collection[ModelRule]) -> VerdictCounts:
        """The counts of these rules together."""
        return VerdictCounts(**sum((self.by_rule[rule] for rule in rules), Counter[str]()))


def outcomes(db: Database, selection: Selection, costs: Collection[ModelRule] = ()) -> OutcomeCounts:
    """Of the rules in `costs`, only the waste counts."""
    found, names = OutcomeCounts(), {"PASS": "passed", "FAIL": "failed", "REVIEW": "unproven"}
    for model, rule, verdict, slot, count, waste in db.execute(
        f"""SELECT j.model, rule, verdict, CAST(v.time / {_QUARTER_HOUR} AS INTEGER), sum(count), sum(waste)
            FROM {JUDGED} JOIN sessions s ON s.key = j.session
            WHERE {selection.where("v.time")} AND {OWN_TURN} GROUP BY 4, 1, 2, 3""",
        selection.values,
    ):
        found.waste[rule] += waste
        if (model, rule) in costs:
            continue
        found.by_rule[model, rule][names[verdict]] += count
        if slot:
            found.by_day[date.fromtimestamp(slot * _QUARTER_HOUR)][names[verdict]] += count
    return found


def trend(by_day: list[Spend], verdicts: dict[date, Counter[str]]) -> Trend:
    """Sum the days up in the shortest unit that keeps the periods few enough to draw."""
    spent = {date.fromisoformat(share.key): share for share in by_day if share.key}
    if not (days := sorted({*spent, *verdicts})):
        return Trend(unit="day", periods=[])
    span = (days[-1] - days[0]).days
    unit: Unit = next((unit for unit, length in _DAYS.items() if span < length * _MOST_PERIODS), "year")
    members: dict[date, list[date]] = defaultdict(list)
    for day in days:
        members[_start(day, unit)].append(day)
    periods, start = [], _start(days[0], unit)
    while start <= days[-1]:
        shares = [spent[day] for day in members[start] if day in spent]
        costs = [share.cost for share in shares if share.cost is not None]
        periods.append(
            Period(
                **sum((verdicts.get(day, Counter()) for day in members[start]), Counter[str]()),
                start=start,
                cost=None if shares and not costs else sum(costs),
                tokens=sum(share.tokens.total for share in shares),
            )
        )
        start = _start(start + timedelta(_DAYS[unit]), unit)
    return Trend(unit=unit, periods=periods)


def _start(day: date, unit: Unit) -> date:
    if unit == "week":
        return day - timedelta(day.weekday())
    return day if unit == "day" else day.replace(day=1, month=1 if unit == "year" else day.month)


def waste_by_rule(db: Database, selection: Selection) -> dict[str, int]:
    """The wasted tokens that each rule found, the most first."""
    rows = db.execute(
        f"""SELECT rule, sum(waste) FROM {JUDGED} JOIN sessions s ON s.key = j.session
            WHERE waste AND {selection.where("v.time")} AND {OWN_TURN} GROUP BY rule ORDER BY 2 DESC""",
        selection.values,
    )
    return dict(map(tuple, rows))


class Repeats(Model):
    """How often one session broke a rule."""

    session: str
    title: str
    count: int


def repeats(db: Database, selection: Selection, rule: str, limit: int) -> list[Repeats]:
    """How often each of the latest sessions broke the rule. The oldest first."""
    rows = db.execute(
        f"""SELECT s.*, (SELECT count(*) FROM {JUDGED} WHERE j.session = s.key AND v.rule = :only
                         AND verdict = 'FAIL' AND {OWN_TURN} AND {selection.during("v.time")}) broken
            FROM (SELECT * FROM sessions s WHERE {selection.where()} ORDER BY ended DESC LIMIT :limit) s
            ORDER BY ended""",
        selection.values | {"only": rule, "limit": limit},
    )
    return [Repeats(session=row["id"], title=title(db, row), count=row["broken"]) for row in rows.fetchall()]
