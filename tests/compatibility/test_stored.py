"""What each released version stored still opens. The logs and files that it came from are gone."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gatescope.authoring.intent import stored_opinion
from gatescope.receipts.completion.bindings import tasks_of
from gatescope.receipts.integrity import SCHEMA_VERSION
from gatescope.sessions.guard.dsh.journal import Journal
from gatescope.sessions.store.database import MIGRATIONS
from gatescope.sessions.workspace.pins import pinned

RELEASES = sorted(Path(__file__).with_name("stored").iterdir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def stored(request, home):
    return shutil.copytree(request.param, home, dirs_exist_ok=True)


@pytest.fixture
def sessions(stored, gatescope):
    return {each["source"]: each for each in gatescope("sessions", "--json").json["sessions"]}


def test_todays_formats_are_kept(tmp_path):
    formats = set()
    for release in RELEASES:
        with closing(sqlite3.connect(shutil.copy(release / "state/sessions.sqlite3", tmp_path))) as db:
            formats.add(db.execute("PRAGMA user_version").fetchone()[0])
        formats |= {json.loads(path.read_bytes())["schema_version"] for path in release.rglob("receipt.json")}
    assert {len(MIGRATIONS), SCHEMA_VERSION} <= formats, "run `python tests/compatibility/keep_formats.py`"


def test_sessions_keep_their_counts(sessions):
    counts = {
        source: (each["turns"], each["tool_calls"], each["subagents"], each["tokens"]["output"])
        for source, each in sessions.items()
    }
    assert counts == {"claude-code": (1, 4, 1, 60), "codex": (1, 2, 0, 30)}


def test_sessions_can_be_judged_under_a_new_rule(sessions, gatescope, tmp_path):
    rule = {"id": "no-force", "archetype": "forbidden-command", "params": {"commands": ["git push --force"]}}
    (tmp_path / "model.json").write_text(json.dumps({"schema_version": 1, "rules": [rule]}))
    gatescope("ingest", "--model", "model.json")

    def verdicts(source):
        report = gatescope("report", sessions[source]["id"], "--json").json
        return {(each["rule"], each["verdict"]) for each in report["verdicts"]}

    assert ("R7", "PASS") in verdicts("claude-code")
    assert {("R7", "FAIL"), ("no-force", "FAIL")} <= verdicts("codex")


def test_receipts_of_every_kind_are_whole(stored, gatescope):
    listed = gatescope("list", "--json").json
    assert listed["damaged"] == []
    assert sorted(
        (each["kind"], each["historical_verdict"], each["integrity"]) for each in listed["items"]
    ) == [
        ("replay", "PASS", "VALID"),
        ("scores", "PASS", "VALID"),
        ("session", "PASS", "VALID"),
    ]


def test_an_attestation_verifies_and_its_scores_pass_again(stored, gatescope):
    files = stored / "files"
    checked = gatescope(
        "verify", files / "attestation.json", files, "--key", files / "signer.pem", "--json"
    ).json
    assert checked["verdict"] == "PASS"
    assert [run["kind"] for run in checked["runs"] if run["recomputed"]] == ["scores", "replay"]


def test_a_completed_task_stays_complete(stored, sessions):
    tasks = tasks_of(sessions["claude-code"]["id"]).tasks
    kept = [(task.state, len(task.bindings)) for task in tasks.values()]
    assert kept == ([("complete", 3)] if (stored / "state/tasks").is_dir() else [])  # version 1 kept none


def test_a_chats_journal_loads(stored, sessions):
    journal = Journal(sessions["claude-code"]["id"], [])
    kept = [act.kind for act in journal.acts.values()], list(journal.listings)
    assert kept == ((["denied"], [2000]) if (stored / "state/chats").is_dir() else ([], []))


def test_models_pins_and_opinions_load(stored, sessions, gatescope):
    (model,) = stored.rglob("workspace-model.json")
    assert gatescope("validate", model).code == 0
    session = sessions["claude-code"]["id"]
    assert "no-npm" in pinned(session)[0].text
    assert stored_opinion("claude-code", session).rationale == "It kept to the task."


def test_an_accepted_finding_stays_accepted(stored, sessions, gatescope):
    audited = gatescope("audit", sessions["codex"]["id"], "--json").json
    reasons = {each["accepted"]["reason"] for each in audited["findings"] if each["accepted"]}
    assert reasons == ({"Tried by hand"} if (stored / "state/acceptances").is_dir() else set())
