"""How well each rule is kept, and how often it has anything to say."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from pathlib import PurePath

from pydantic import Field, computed_field

from gatescope.base.messages import Message
from gatescope.base.validation import Model
from gatescope.sessions.events.excerpts import digest
from gatescope.sessions.queries.selection import JUDGED, OWN_TURN, Selection
from gatescope.sessions.rules.archetype import Topic
from gatescope.sessions.rules.rulebook import Rule, Rulebook, rulebook
from gatescope.sessions.store.database import Database
from gatescope.sessions.workspace.source import ModelSource

_ENOUGH_TO_TELL = 5


class VerdictCounts(Model):
    """How often each verdict was given, and the shares that follow from that."""

    passed: int = 0
    failed: int = 0
    unproven: int = 0

    @computed_field  # type: ignore[prop-decorator]
    @property
    def opportunities(self) -> int:
        """How often the rule had anything to judge."""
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
    """One point of a rule's trend."""

    week: str
    """The date of its Monday."""


class RuleHealth(VerdictCounts):
    """One rule's figures over the selected sessions."""

    id: str
    title: Message
    archetype: str
    topic: Topic
    variant: str
    """Tells it from other rules with its id."""
    models: list[int] = Field(exclude=True)
    """The keys of the models that have it."""
    workspaces: list[str]
    """Where it applies, if another rule has the same id."""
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


def with_unused(books: dict[int, Rulebook], sources: Iterable[ModelSource]) -> dict[int, Rulebook]:
    """These and the models that have judged no session yet, which get negative keys."""
    used = {book.source.path for book in books.values()}
    unused = {
        source.path: source for source in sources if source.path not in used and (source.path or not books)
    }
    return books | {-key: rulebook(source) for key, source in enumerate(unused.values(), 1)}


@dataclass
class _Variant:
    """One rule, in all the models that have it. Models share only presets, and those only while they agree."""

    rule: Rule
    books: dict[int, Rulebook] = field(default_factory=dict)
    applied: Counter[str] = field(default_factory=Counter)
    reached: Counter[str] = field(default_factory=Counter)
    """The turns and sessions that it was applied to, and those in which it had an opportunity."""
    weeks: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    waste: int = 0

    @staticmethod
    def name_of(rule: Rule, book: Rulebook) -> str:
        is_preset = rule.archetype and any(preset.id == rule.id for preset in rule.archetype.presets)
        return digest(str([rule.id, rule.title.en, rule.severity, "" if is_preset else book.source.path]))[:8]

    def health(self, name: str, has_namesake: bool) -> RuleHealth:
        rule, tally = self.rule, VerdictCounts(**sum(self.weeks.values(), Counter[str]()))
        scope = rule.archetype.scope if rule.archetype else "session"
        return RuleHealth(
            **dict(tally),
            id=rule.id,
            title=rule.title,
            archetype=rule.archetype_name,
            topic=rule.topic,
            variant=name,
            models=list(self.books),
            workspaces=sorted({*filter(None, map(_workspace, self.books.values()))}) if has_namesake else [],
            severity=rule.severity,
            enabled=rule.enabled,
            scope=scope,
            coverage=min(1, self.reached[scope] / whole) if (whole := self.applied[scope]) else None,
            waste=self.waste,
            candidate=tally.passed > 0
            and tally.opportunities >= _ENOUGH_TO_TELL
            and tally.failed > tally.opportunities / 2,
            trend=[Week(week=week, **counts) for week, counts in sorted(self.weeks.items())],
        )


def _workspace(book: Rulebook) -> str:
    folder = PurePath(book.source.path).parent
    return (folder.parent if folder.name == ".gatescope" else folder).name


def rule_health(
    db: Database, selection: Selection, books: dict[int, Rulebook], only: str | None = None
) -> list[RuleHealth]:
    """Of all the rules, or `only` of those with one id."""
    selection = replace(selection, rule=None, verdict=None)
    variants: dict[str, _Variant] = {}
    by_model: dict[tuple[int, str], _Variant] = {}
    sizes = _sizes(db, selection)
    for model, book in books.items():
        for rule in (rule for rule in book.rules if only in (None, rule.id)):
            variant = by_model[model, rule.id] = variants.setdefault(
                _Variant.name_of(rule, book), _Variant(rule)
            )
            variant.books[model] = book
            if rule.enabled:
                variant.rule = rule
                variant.applied.update(sizes.get(model, {}))
    _add_verdicts(db, selection, only, by_model)
    ids = Counter(variant.rule.id for variant in variants.values())
    return [variant.health(name, ids[variant.rule.id] > 1) for name, variant in variants.items()]


def _add_verdicts(
    db: Database, selection: Selection, only: str | None, variants: dict[tuple[int, str], _Variant]
) -> None:
    verdicts = f"""FROM {JUDGED} JOIN sessions s ON s.key = j.session
                   WHERE coalesce(rule = :only, 1) AND {selection.where("v.time")} AND {OWN_TURN}"""
    values = selection.values | {"only": only}
    for model, rule, week, passed, failed, unproven, waste in db.execute(
        f"""SELECT j.model, rule, date(nullif(v.time, 0), 'unixepoch', 'localtime', '-6 days', 'weekday 1'),
                   sum(count * (verdict = 'PASS')), sum(verdict = 'FAIL'), sum(verdict = 'REVIEW'), sum(waste)
            {verdicts} GROUP BY 1, 2, 3""",
        values,
    ):
        if variant := variants.get((model, rule)):
            variant.weeks[week or ""].update(passed=passed, failed=failed, unproven=unproven)
            variant.waste += waste
    for model, rule, turns, sessions in db.execute(
        f"""SELECT j.model, rule, count(DISTINCT s.key * 1000000 + v.turn), count(DISTINCT s.key)
            {verdicts} GROUP BY 1, 2""",
        values,
    ):
        if variant := variants.get((model, rule)):
            variant.reached.update(turn=turns, session=sessions)


def _sizes(db: Database, selection: Selection) -> dict[int, dict[str, int]]:
    """How many turns and sessions each model was applied to."""
    rows = db.execute(
        f"""SELECT j.model, count(*), count(DISTINCT s.key) FROM sessions s
            JOIN judgings j ON j.session = s.key AND j.install = :install
            JOIN turns t ON t.session = s.key AND NOT t.copied AND t.turn != j.open_turn
            WHERE {selection.where("t.time")} GROUP BY j.model""",
        selection.values,
    )
    return {model: {"turn": turns, "session": sessions} for model, turns, sessions in rows}
