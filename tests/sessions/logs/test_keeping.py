import sqlite3
from contextlib import closing
from threading import Timer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatescope.tools.logs.watch import news
from support.logs import Claude, Codex


def two_turns():
    return Claude().user("The password is swordfish.").edit().say().user().run("pytest").say()


@pytest.mark.parametrize("fate", [b"", None, 300, -1], ids=["emptied", "deleted", "shortened", "touched"])
def test_nothing_that_befalls_a_log_erases_what_is_stored(gatescope, listed, logs, fate):
    log = two_turns()
    path = log.save(logs)
    listed()
    before = gatescope("report", log.id, "--json").json
    path.unlink()
    if fate is not None:
        path.write_bytes(fate if fate == b"" else log.data if fate == -1 else log.data[:fate])
    assert gatescope("ingest", "--force").code == 0
    assert gatescope("report", log.id, "--json").json == before


def test_a_moved_log_is_the_same_session(listed, logs):
    log = Codex().user().edit().say()
    path = log.save(logs / "sessions")
    listed()
    path.unlink()
    log.user().say().save(logs / "archived")
    assert [(session["turns"], session["tokens"]["output"]) for session in listed()["sessions"]] == [(2, 30)]


def test_an_append_costs_only_its_own_bytes(gatescope, listed, logs):
    log = two_turns()
    path, size = log.save(logs), len(log.data)
    listed()
    assert gatescope("ingest", "--json").json["unchanged"] == 1
    path.write_bytes(log.user().say().data)
    assert gatescope("ingest", "--json").json["bytes"] == len(log.data) - size


@settings(max_examples=12)
@given(st.sampled_from([Claude, Codex]), st.lists(st.floats(0, 1), min_size=1, max_size=4))
def test_a_log_read_in_pieces_gives_what_it_gives_whole(
    gatescope, tmp_path_factory, monkeypatch, agent, cuts
):
    log = (
        agent()
        .user()
        .edit()
        .run("cat a")
        .run("cat a")
        .say()
        .user()
        .run("pytest", 1)
        .edit()
        .run("pytest")
        .say()
    )
    if agent is Claude:
        log.say(id="m", output=1).say(id="m", output=5).user().read().read().say()

    def report(ends):
        folder = tmp_path_factory.mktemp("pieces")
        monkeypatch.setenv("GATESCOPE_STATE_DIR", str(folder / "state"))
        for end in ends:
            (folder / log.name).write_bytes(log.data[: int(end * len(log.data))])
            gatescope("ingest", folder)
        found = gatescope("report", log.id, "--json").json
        return found | {"verdicts": sorted(map(str, found["verdicts"]))}

    assert report([*sorted(cuts), 1]) == report([1])


def test_a_running_turn_is_not_judged_yet(gatescope, listed, logs):
    log = Claude().user().read().read()
    listed(log.save(logs, live=True))
    found = gatescope("report", log.id, "--json").json
    assert (found["running_turn"], found["verdicts"]) == (1, [])
    log.say().save(logs, live=True)
    assert "FAIL R3" in gatescope("report", log.id).text


def test_forgetting_is_for_good(gatescope, listed, logs, state):
    log = two_turns()
    listed(log.save(logs))
    assert gatescope("forget", log.id[:8]).code == 0
    log.user().say().save(logs / "copy")
    assert listed()["sessions"] == []
    assert not any(b"swordfish" in path.read_bytes() for path in state.rglob("*") if path.is_file())


def test_a_store_from_a_newer_version_is_refused(gatescope, listed, logs, state):
    listed(two_turns().save(logs))
    with closing(sqlite3.connect(state / "sessions.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
    done = gatescope("sessions")
    assert (done.code, "Upgrade Gatescope" in done.text) == (2, True)


def test_watch_tells_each_finding_once(logs):
    log = Claude().user().edit().say()
    log.save(logs)
    updates = news([logs], None)
    assert [finding.turn for finding in next(updates).findings] == [1]
    Timer(0.3, log.user().edit().say().save, [logs]).start()
    assert [finding.turn for finding in next(u for u in updates if u.findings).findings] == [2]
