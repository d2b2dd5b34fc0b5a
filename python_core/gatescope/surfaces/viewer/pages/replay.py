"""A session's turns, a screenful at a time, with their verdicts."""

import math
from collections import defaultdict
from sqlite3 import Row

from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.sessions.queries.claims import gravity
from gatescope.sessions.queries.selection import find_session
from gatescope.sessions.queries.stored_events import stretch
from gatescope.sessions.queries.subagents import subagents
from gatescope.sessions.queries.transcript import Transcriber, TranscriptThread
from gatescope.sessions.queries.turns import Turn
from gatescope.sessions.queries.verdicts import RuleVerdict, rulebook_of, session_findings, session_verdicts
from gatescope.sessions.store.database import Database
from gatescope.sessions.store.events import StoredSession
from gatescope.surfaces.viewer.pages.cache import from_store, outline_of
from gatescope.surfaces.viewer.pages.common import PageRequest
from gatescope.surfaces.viewer.pages.sessions import Head, chosen_turn

_CALLS_A_PAGE = 200
_CALLS_A_TURN = 8
"""What a turn weighs beyond its calls."""
_MOST_LAPSES = 100
_TURNS_AROUND = 10


class ReplayTurn(Turn):
    """A turn with its transcript and its verdicts."""

    thread: TranscriptThread
    lapses: list[RuleVerdict]
    statements: list[RuleVerdict]
    """What the reply said, and the log backs."""
    passes: dict[str, list[RuleVerdict]]
    """The others, by rule."""


class ReplayPage(Model):
    """Some turns of a session in full."""

    head: Head
    lapses: list[RuleVerdict]
    """The gravest of the whole session."""
    turns: list[ReplayTurn]
    outline: list[Turn]
    """The turns on this page and around it."""
    last_turn: int
    earlier: int | None
    later: int | None
    """A turn on the page before, and on the page after."""
    flags: dict[int, dict[str, Verdict]]
    """The rules that cite each event for something other than a PASS."""


@from_store
def replay(db: Database, ask: PageRequest) -> ReplayPage:
    row = find_session(db, ask.subject)
    outline = outline_of(db, row["key"])
    return replay_of(db, row, outline, _page_around(outline, chosen_turn(ask.query, outline) or 0))


def _page_around(outline: list[Turn], position: int) -> range:
    """Pages fill up from the start, so a turn stays on its page while the session grows."""
    start = weight = 0
    for at, turn in enumerate(outline):
        if weight >= _CALLS_A_PAGE:
            if position < at:
                return range(start, at)
            start, weight = at, 0
        weight += turn.calls + _CALLS_A_TURN
    return range(start, len(outline))


def replay_of(db: Database, row: Row, outline: list[Turn], page: range) -> ReplayPage:
    """The page for the turns at these positions in the outline."""
    key, book, shown = row["key"], rulebook_of(db, row["key"]), outline[page.start : page.stop]
    span = (shown[0].number, shown[-1].number) if shown else (0, 0)
    lapses = sorted(
        session_findings(db, key, passes=False), key=lambda each: (bool(each.accepted), each.severity)
    )
    by_turn: dict[int, list[RuleVerdict]] = defaultdict(list)
    for each in (verdicts := sorted(session_verdicts(db, key, span), key=lambda each: each.severity)):
        by_turn[each.turn].append(each)
    flags: dict[int, dict[str, Verdict]] = defaultdict(dict)
    for lapse, *_ in lapses:
        for cited in lapse.evidence:
            if span[0] <= cited.turn <= span[1]:
                flags[cited.seq].setdefault(lapse.rule, lapse.verdict)
    stored = StoredSession(db, key)
    threads = Transcriber(
        book.workspace(row["cwd"]),
        book.analyser,
        subagents={agent.id: agent for agent in subagents(db, key)},
        windows={call: window for window, call in stored.links().items()},
        cited={*flags, *(cited.seq for each in verdicts for cited in each.evidence)},
    ).turns(stretch(stored, *span))
    return ReplayPage(
        head=Head.of(db, row),
        lapses=[RuleVerdict.of(*each) for each in lapses[:_MOST_LAPSES]],
        turns=[_replay_turn(turn, threads.get(turn.number), by_turn[turn.number]) for turn in shown],
        outline=outline[max(0, page.start - _TURNS_AROUND) : page.stop + _TURNS_AROUND],
        last_turn=outline[-1].number if outline else 0,
        earlier=outline[page.start - 1].number if page.start else None,
        later=outline[page.stop].number if page.stop < len(outline) else None,
        flags=flags,
    )


def _replay_turn(turn: Turn, thread: TranscriptThread | None, verdicts: list[RuleVerdict]) -> ReplayTurn:
    passes: dict[str, list[RuleVerdict]] = defaultdict(list)
    for each in verdicts:
        if each.verdict is Verdict.PASS and not each.statement:
            passes[each.rule].append(each)
    lapses = (each for each in verdicts if each.verdict is not Verdict.PASS)
    return ReplayTurn(
        **dict(turn),
        thread=thread or TranscriptThread(chips=[], steps=[]),
        # A claim's link lands at the top, and names the turn's gravest.
        lapses=sorted(lapses, key=lambda each: gravity(each) if each.topic == "claims" else math.inf),
        statements=[each for each in verdicts if each.verdict is Verdict.PASS and each.statement],
        passes=passes,
    )
