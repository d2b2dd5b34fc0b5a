"""What a rule would have found in the stored sessions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from sqlite3 import Row

from gatescope.authoring.model_file import ModelFile
from gatescope.authoring.sessions import sessions_under
from gatescope.base.verdict import Verdict
from gatescope.sessions.ingest.judging import is_quiet
from gatescope.sessions.queries.health import VerdictCounts
from gatescope.sessions.queries.verdicts import RuleVerdict
from gatescope.sessions.rules.findings import Finding
from gatescope.sessions.rules.judge import Judge
from gatescope.sessions.rules.rulebook import Rule, Rulebook
from gatescope.sessions.store.database import Database
from gatescope.sessions.store.events import StoredSession

MOST_SESSIONS = 200
_MOST_SHOWN = 10


class Preview(VerdictCounts):
    """The verdicts that a rule would have given."""

    sessions: int
    """How many it was tried on: the workspace's newest."""
    sessions_left_out: int
    findings: list[RuleVerdict]
    """The first of those that are no PASS, FAIL before REVIEW."""


def preview(db: Database, model: ModelFile, rule: Rule) -> Preview:
    """Like `previews`, for one rule."""
    return previews(db, model, [rule.id])[rule.id]


def previews(db: Database, model: ModelFile, rule_ids: Sequence[str]) -> dict[str, Preview]:
    """By rule. The model need not have been saved."""
    rules = {rule.id: replace(rule, enabled=True) for rule in model.book.rules if rule.id in rule_ids}
    book, sessions = replace(model.book, rules=list(rules.values())), sessions_under(db, model.roots)
    counts, lapses = Counter[tuple[str, Verdict]](), defaultdict[str, list[RuleVerdict]](list)
    for session in sessions[:MOST_SESSIONS] if rules else ():
        for found in _findings(db, session, book):
            counts[found.rule, found.verdict] += 1
            if found.verdict is not Verdict.PASS and counts[found.rule, found.verdict] <= _MOST_SHOWN:
                lapses[found.rule].append(RuleVerdict.of(found, session["id"], rules[found.rule].severity))
    return {
        rule: Preview(
            passed=counts[rule, Verdict.PASS],
            failed=counts[rule, Verdict.FAIL],
            unproven=counts[rule, Verdict.REVIEW],
            sessions=min(len(sessions), MOST_SESSIONS),
            sessions_left_out=max(len(sessions) - MOST_SESSIONS, 0),
            findings=sorted(lapses[rule], key=lambda lapse: lapse.verdict)[:_MOST_SHOWN],
        )
        for rule in rules
    }


def _findings(db: Database, session: Row, book: Rulebook) -> list[Finding]:
    """As `rule_health` would count them: without a turn that still runs, or that a fork copied."""
    judge = Judge(book, session["cwd"], None, session["branch"], session["remote"])
    findings = StoredSession(db, session["key"]).history().findings(judge)
    over = judge.timeline.stopped or is_quiet(session["touched"])
    copied = db.execute("SELECT turn FROM turns WHERE session = ? AND copied", (session["key"],))
    left_out = {turn for (turn,) in copied} | (set() if over else {judge.timeline.turn})
    return [f for f in (*findings, *judge.close(turn_over=over)) if f.turn not in left_out]
