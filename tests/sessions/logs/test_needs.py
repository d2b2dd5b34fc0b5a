"""A question reads and judges only what it needs, and is answered as if everything had been."""

import sqlite3
from contextlib import closing
from copy import deepcopy

import pytest

from gatescope.sessions.ingest import judging
from gatescope.tools.logs.audit import session_audit
from gatescope.tools.logs.sessions import list_sessions
from gatescope.tools.tool import Caller
from support.logs import Claude, Codex
from support.more_logs import OpenCodeDatabase


@pytest.fixture
def stored(state):
    """The ids of the sessions that have been read, and of those that have been judged."""

    def run():
        with closing(sqlite3.connect(state / "sessions.sqlite3")) as db:
            rows = db.execute("SELECT id, key IN (SELECT session FROM judgings) FROM sessions").fetchall()
        return {name for name, _ in rows}, {name for name, judged in rows if judged}

    return run


@pytest.fixture
def strangers(home):
    """Sessions of another project, in three agents' folders."""
    logs = [Claude("/srv/other"), Codex("/srv/other"), OpenCodeDatabase()]
    for log, folder in zip(logs, [".claude/projects/other", ".codex/sessions/2026/01/01", ""], strict=True):
        log.user().edit().say().save(home / folder)
    return {log.id for log in logs}


def proven(log):
    return log.user().edit().run("pytest").say()


@pytest.mark.parametrize("command", ["audit", "report"])
@pytest.mark.parametrize(
    ("agent", "folder"), [(Claude, ".claude/projects/shop"), (Codex, ".codex/sessions/2026/02/02")]
)
def test_other_sessions_are_left_unread(gatescope, home, strangers, stored, command, agent, folder):
    log = proven(agent())
    log.save(home / folder)
    assert gatescope(command, log.id[:13]).code == 0
    assert stored() == ({log.id}, {log.id})
    assert gatescope("sessions", "--json").json["total"] == 1 + len(strangers)


def test_one_session_of_a_database_is_read_with_its_subagent(gatescope, home, strangers, stored):
    log = proven(OpenCodeDatabase())
    log.save(home)
    assert gatescope("audit", log.id).code == 0
    OpenCodeDatabase(parent=log.id).user().edit().save(home)
    assert (gatescope("audit", log.id).code != 0, stored()[0]) == (True, {log.id})
    assert gatescope("sessions", "--json").json["total"] == 1 + len(strangers)


def test_a_subagents_log_is_found_though_no_call_names_it(gatescope, home, strangers):
    log = proven(Claude())
    log.save(home / ".claude/projects/shop")
    assert gatescope("audit", log.id).code == 0
    log.subagent().edit().save(home / ".claude/projects/shop")
    assert gatescope("audit", log.id).code != 0


def test_a_fork_is_answered_as_after_a_whole_ingest(gatescope, home, strangers):
    log, fork = Claude().user(), Claude()
    child = log.subagent().read().say()
    proven(log.join(child).say())
    fork.records = [record | {"sessionId": fork.id} for record in deepcopy(log.records)]
    fork.clock = log.clock
    for each in (log, child, fork.user().say("Hello.")):
        each.save(home / ".claude/projects/shop")
    assert gatescope("audit", fork.id).code == 0
    first = gatescope("report", fork.id, "--json").json
    gatescope("ingest", "--force")
    assert (first["session"]["turns"], first) == (1, gatescope("report", fork.id, "--json").json)


def test_usage_judges_nothing_and_sessions_only_its_page(gatescope, strangers, stored):
    usage = gatescope("usage", "--json").json
    assert stored() == (strangers, set())
    page = gatescope("sessions", "--limit", 1, "--json").json
    assert stored()[1] == {page["sessions"][0]["id"]}
    gatescope("ingest")
    assert (gatescope("usage", "--json").json, gatescope("sessions", "--limit", 1, "--json").json) == (
        usage,
        page,
    )


def test_sessions_does_not_wait_for_more_than_a_moment(gatescope, strangers, stored, monkeypatch):
    def counts():
        return {each["failed"] for each in gatescope("sessions", "--json").json["sessions"]}

    monkeypatch.setattr(judging, "_PACKED_BYTES_IN_A_MOMENT", 10)
    assert counts() == {None} and stored() == (strangers, set())
    gatescope("ingest")
    assert None not in counts()


def test_usage_follows_a_session_that_grew_since_it_was_judged(gatescope, home):
    log = Claude().user().say()
    gatescope("ingest", log.save(home / ".claude/projects/shop"))
    log.user().edit().say().save(home / ".claude/projects/shop")
    assert gatescope("usage", "--json").json["totals"]["requests"] == 3
    assert gatescope("report", log.id, "--json").json["spend"]["requests"] == 3


def test_a_chats_tools_read_only_its_project_wherever_its_host_keeps_logs(home, tmp_path, strangers, stored):
    own, earlier = (proven(Claude(tmp_path)) for _ in range(2))
    for log in (own, earlier, proven(Claude("/srv/other"))):
        log.save(home / "custom")
    caller = Caller(cwd=tmp_path, session_id=own.id, logs=home / "custom")
    assert (session_audit({}, caller).verdict, stored()[0]) == ("PASS", {own.id})
    assert list_sessions({}, caller).total == 2
    assert stored()[1] == {own.id, earlier.id}
    assert len(stored()[0] - strangers) == 2
