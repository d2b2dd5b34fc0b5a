"""Each work item with its sessions, its life so far, and how well the rules were kept on it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from sqlite3 import Row
from typing import Literal, NamedTuple, Self

from gatescope.authoring.model_file import ModelFile
from gatescope.authoring.sessions import AMONG, counterpart, keys, sessions_under
from gatescope.authoring.work_items.convention import Override, PlanFile, plan_files, section_of
from gatescope.authoring.work_items.signals import Moment, SignalReader, Signals
from gatescope.base.messages import Message
from gatescope.base.phrases.authoring import WorkItemFaults
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.sessions.queries.health import VerdictCounts
from gatescope.sessions.queries.selection import JUDGED, OWN_TURN, Selection
from gatescope.sessions.queries.stored_events import replay
from gatescope.sessions.store.database import Database
from gatescope.sessions.workspace.view import Workspace

Confidence = Literal["confirmed", "inferred", "weak", "ambiguous"]
MilestoneKind = Literal["created", "accepted", "implementation", "verification"]
_FIRM = ("confirmed", "inferred")


class Link(Model):
    """A session that worked on an item, and how sure that is."""

    session: str
    confidence: Confidence
    """Only confirmed and inferred sessions count in the roll-up. An ambiguous one stands under each candidate."""
    score: int


class Milestone(Model):
    """A step in an item's life, and the session and turn in which it was taken."""

    kind: MilestoneKind
    exact: bool
    """False if it is concluded from timing or front matter."""
    time: datetime | None
    session: str | None = None
    turn: int | None = None

    @classmethod
    def at(cls, kind: MilestoneKind, moment: Moment, session: str, *, exact: bool) -> Self:
        time = datetime.fromtimestamp(moment.time, UTC) if moment.time else None
        return cls(kind=kind, exact=exact, time=time, session=session, turn=moment.turn)


class RollUp(VerdictCounts):
    """The sums over the sessions that are firmly linked to an item."""

    sessions: int
    turns: int
    output_tokens: int
    gates: dict[str, Verdict | None]
    """By the rules that each gate binds. Null if none had an opportunity."""


class WorkItem(PlanFile):
    """A plan file with its sessions and its milestones."""

    links: list[Link]
    events: list[Milestone]
    """Completion is never inferred."""
    rollup: RollUp | None
    """Null for an excluded item."""


class Board(Model):
    """All the work items of a repo."""

    enabled: bool
    """False if the model has no convention."""
    noun: str = "Plan"
    items: list[WorkItem] = []
    unlinked_sessions: int = 0
    skipped: list[Message] = []


class _Involvement(NamedTuple):
    session: Row
    signals: Signals
    confidence: Confidence | None
    """None if the session touched the item but belongs to another."""


_signals: dict[int, tuple[object, Signals]] = {}
"""By session, so that a process which is asked again replays only those that changed."""


def board(db: Database, model: ModelFile) -> Board:
    """Link each session of the workspace to the plan that it dealt with most."""
    section = section_of(model.book.model)
    if not (convention := section.convention):
        return Board(enabled=False)
    plans, skipped = plan_files(model.repo, convention, section.items)
    sessions, counted = sessions_under(db, model.roots), [plan for plan in plans if not plan.excluded]
    reader_at = cache(lambda root: SignalReader(counted, convention, Workspace(model.book.model, root, root)))
    overrides = _overrides(section.overrides, sessions, {plan.id for plan in plans}, skipped)
    involved: dict[str, list[_Involvement]] = defaultdict(list)
    basis = model.source.digest, model.repo.folder, [(plan.id, plan.path) for plan in counted]
    for session in reversed(sessions if plans else []):
        stamp = session["id"], session["revision"], session["touched"], basis
        if _signals.get(key := session["key"], (None,))[0] != stamp:
            root = counterpart(model.repo.folder, session["cwd"], session["remote"]) or model.repo.folder
            _signals[key] = stamp, reader_at(root).signals(replay(db, key, model.book.analyser))
        signals = _signals[key][1]
        links = _links(signals, overrides.get(session["id"]))
        for item in signals.touches.keys() | links.keys():
            involved[item].append(_Involvement(session, signals, links.get(item)))
    items = [_item(db, model, plan, involved[plan.id]) for plan in plans]
    placed = {link.session for item in items for link in item.links if link.confidence != "ambiguous"}
    unlinked = len({session["id"] for session in sessions} - placed)
    return Board(enabled=True, noun=convention.noun, items=items, unlinked_sessions=unlinked, skipped=skipped)


def _overrides(
    given: list[Override], sessions: list[Row], items: set[str], skipped: list[Message]
) -> dict[str, Override]:
    """By the whole id of the session, of which the model may give a unique start."""
    usable = {}
    for override in given:
        ids = [session["id"] for session in sessions if session["id"].startswith(override.session)]
        if override.session not in ids and len(ids) != 1:
            skipped.append(WorkItemFaults.OVERRIDE_SESSION(session=override.session, count=len(ids)))
        elif override.item is not None and override.item not in items:
            skipped.append(WorkItemFaults.OVERRIDE_ITEM(session=override.session, item=override.item))
        else:
            usable[min(ids, key=len)] = override
    return usable


def _links(signals: Signals, override: Override | None) -> dict[str, Confidence]:
    if override:
        return {override.item: "confirmed"} if override.item else {}
    top = max((touch.score for touch in signals.touches.values()), default=0)
    leaders = {item: touch for item, touch in signals.touches.items() if touch.score > top / 2}
    if len(leaders) > 1:
        return dict.fromkeys(leaders, "ambiguous")
    return {item: "inferred" if touch.is_firm else "weak" for item, touch in leaders.items()}


def _item(db: Database, model: ModelFile, plan: PlanFile, involved: list[_Involvement]) -> WorkItem:
    firm = [each.session for each in involved if each.confidence in _FIRM]
    return WorkItem(
        **dict(plan),
        links=[
            Link(session=session["id"], confidence=confidence, score=signals.touches[plan.id].score)
            for session, signals, confidence in involved
            if confidence
        ],
        events=list(_milestones(plan, involved)),
        rollup=None if plan.excluded else _rollup(db, model, firm),
    )


def _milestones(plan: PlanFile, involved: list[_Involvement]) -> Iterator[Milestone]:
    touches = [(session["id"], signals.touches[plan.id]) for session, signals, _ in involved]
    created = min(((touch.created, session) for session, touch in touches if touch.created), default=None)
    accepted = min(((touch.accepted, session) for session, touch in touches if touch.accepted), default=None)
    if created:
        yield Milestone.at("created", *created, exact=True)
    else:
        with suppress(ValueError):
            yield Milestone(kind="created", exact=False, time=datetime.fromisoformat(plan.created))
    if accepted:
        yield Milestone.at("accepted", *accepted, exact=True)
    begun = accepted[0] if accepted else Moment(0, 0) if plan.stage in ("accepted", "closed") else None
    for session, signals, confidence in involved:
        work = [
            change for change in signals.code_changes if begun and change >= begun and confidence in _FIRM
        ]
        if work:
            yield Milestone.at("implementation", work[0], session["id"], exact=False)
        if verified := signals.touches[plan.id].verified:
            yield Milestone.at("verification", verified, session["id"], exact=True)
        elif work and signals.proven:
            yield Milestone.at("verification", signals.proven, session["id"], exact=False)


def _rollup(db: Database, model: ModelFile, sessions: list[Row]) -> RollUp:
    rows = db.execute(
        f"""SELECT rule, verdict, sum(count) FROM {JUDGED} JOIN sessions s ON s.key = j.session
            WHERE s.key {AMONG} AND {OWN_TURN} GROUP BY 1, 2""",
        Selection().values | keys(sessions),
    ).fetchall()
    total = {wanted: sum(count for _, verdict, count in rows if verdict == wanted) for wanted in Verdict}
    bound = {
        gate.id: [Verdict(verdict) for rule, verdict, _ in rows if rule in gate.binds]
        for gate in model.book.model.gates
        if gate.binds
    }
    return RollUp(
        passed=total[Verdict.PASS],
        failed=total[Verdict.FAIL],
        unproven=total[Verdict.REVIEW],
        sessions=len(sessions),
        turns=sum(session["turns"] or 0 for session in sessions),
        output_tokens=sum(session["output"] or 0 for session in sessions),
        gates={gate: Verdict.overall(verdicts) if verdicts else None for gate, verdicts in bound.items()},
    )
