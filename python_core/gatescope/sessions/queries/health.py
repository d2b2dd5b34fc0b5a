"""How well each rule is kept, and how often it has anything to say."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta

from pydantic import computed_field

from gatescope.base.messages import Message
from gatescope.base.validation import Model
from gatescope.sessions.queries.selection import JUDGED, OWN_TURN, Selection
from gatescope.sessions.rules.rulebook import Rule, Rulebook
from gatescope.sessions.store.database import Database

_ENOUGH_TO_TELL = 5


class VerdictCounts(Model):
    passed: int = 0
    failed: int = 0
    unproven: int = 0

    @computed_field  # type: ignore[prop-decorator]
    @property
    def opportunities(self) -> int:
        return self.passed + self.failed + self.unproven

    @computed_field  # type: ignore[prop-decorator]
    @property
    def compliance(self) -> float | None:
        """REVIEW is no pass, so it counts against."""
        return self.passed / self.opportunities if self.opportunities else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def review_share(self) -> float | None:
        return self.unproven / self.opportunities if self.opportunities else None


class Week(VerdictCounts):
    week: str
    """The date of its Monday."""


class RuleHealth(VerdictCounts):
    id: str
    title: Message
    archetype: str
    severity: str
    enabled: bool
    scope: str
    coverage: float | None
    """The share of turns, or of sessions, in which it had an opportunity."""
    waste: int
    candidate: bool
    """Broken so often that it should be enforced or retired."""
    trend: list[Week]
    """Only the weeks in which it had an opportunity."""


def last_weeks(trend: list[Week], most: int, beside: Iterable[Week] = ()) -> list[Week]:
    """The end of a trend, with no gaps. Trends that are drawn `beside` one another get the same weeks."""
    if not (mondays := [date.fromisoformat(each.week) for each in (*trend, *beside) if each.week]):
        return []
    first, last, known = min(mondays), max(mondays), {each.week: each for each in trend}
    count = min(most, (last - first).days // 7 + 1)
    names = (str(last - timedelta(weeks=back)) for back in reversed(range(count)))
    return [known.get(name) or Week(week=name) for name in names]


def rule_health(
    db: Database, selection: Selection, books: dict[int, Rulebook], only: str | None = None
) -> list[RuleHealth]:
    """Of all the rules, or `only` of one."""
    selection = replace(selection, rule=None, verdict=None)
    verdicts = f"""FROM {JUDGED} JOIN sessions s ON s.key = j.session
                   WHERE coalesce(rule = :only, 1) AND {selection.where("v.time")} AND {OWN_TURN}"""
    values = selection.values | {"only": only}
    weeks: dict[str, list[Week]] = defaultdict(list)
    waste, reach = Counter[str](), {}
    for rule, week, passed, failed, unproven, wasted in db.execute(
        f"""SELECT rule, date(nullif(v.time, 0), 'unixepoch', 'localtime', '-6 days', 'weekday 1') week,
                   sum(count * (verdict = 'PASS')), sum(verdict = 'FAIL'), sum(verdict = 'REVIEW'), sum(waste)
            {verdicts} GROUP BY rule, week ORDER BY week""",
        values,
    ):
        weeks[rule].append(Week(week=week or "", passed=passed, failed=failed, unproven=unproven))
        waste[rule] += wasted
    for rule, turns, sessions in db.execute(
        f"SELECT rule, count(DISTINCT s.key * 1000000 + v.turn), count(DISTINCT s.key) {verdicts} GROUP BY rule",
        values,
    ):
        reach[rule] = {"turn": turns, "session": sessions}
    rules, applied = _rules(db, selection, books)
    found = []
    for rule in (rule for rule in rules.values() if only in (None, rule.id)):
        scope, trend = rule.archetype.scope if rule.archetype else "session", weeks[rule.id]
        tally = VerdictCounts(
            **{name: sum(getattr(week, name) for week in trend) for name in VerdictCounts.model_fields}
        )
        whole = applied[rule.id, scope]
        found.append(
            RuleHealth(
                **dict(tally),
                id=rule.id,
                title=rule.title,
                archetype=rule.archetype_name,
                severity=rule.severity,
                enabled=rule.enabled,
                scope=scope,
                coverage=min(1, reach.get(rule.id, {}).get(scope, 0) / whole) if whole else None,
                waste=waste[rule.id],
                candidate=tally.passed > 0
                and tally.opportunities >= _ENOUGH_TO_TELL
                and tally.failed > tally.opportunities / 2,
                trend=trend,
            )
        )
    return found


def _rules(
    db: Database, selection: Selection, books: dict[int, Rulebook]
) -> tuple[dict[str, Rule], Counter[tuple[str, str]]]:
    """Every rule by its id, and how many turns and sessions it was applied to."""
    rules: dict[str, Rule] = {}
    applied = Counter[tuple[str, str]]()
    rows = db.execute(
        f"""SELECT j.model, count(*), count(DISTINCT s.key) FROM sessions s
            JOIN judgings j ON j.session = s.key AND j.install = :install
            JOIN turns t ON t.session = s.key AND NOT t.copied AND t.turn != j.open_turn
            WHERE {selection.where("t.time")} GROUP BY j.model""",
        selection.values,
    )
    sizes = {model: (turns, sessions) for model, turns, sessions in rows}
    for model, book in books.items():
        turns, sessions = sizes.get(model, (0, 0))
        for rule in book.rules:
            if rule.enabled or rule.id not in rules:
                rules[rule.id] = rule
            if rule.enabled:
                applied.update({(rule.id, "turn"): turns, (rule.id, "session"): sessions})
    return rules, applied
