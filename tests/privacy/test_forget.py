"""`forget` takes all that was kept of a session, and nothing of another's."""

import io
import sys
from pathlib import Path

import pytest

from gatescope.tools.catalog import TOOLS
from gatescope.tools.tool import Caller
from support.team import Team


@pytest.fixture
def used(furnish, gatescope, told):
    """Two projects, in each of which a chat has used every tool."""
    projects = furnish("shop", ["echo walrus"]), furnish("payroll", ["echo zebra"])
    for project in projects:
        (project.root / "scores.json").write_text('[{"faithfulness": 1}]')
        for tool, arguments in project.calls():
            if tool is not TOOLS["gate_export"] or arguments.get("run_id") == project.runs[1]:
                told(tool, arguments, Caller(project.root, project.sessions[0]))
        gatescope("report", *project.sessions, "--html")
    return projects


def files_with(state, *words):
    files = (path for path in state.rglob("*") if path.is_file())
    return {path for path in files if any(word.encode() in path.read_bytes() for word in words)}


def test_it_says_what_goes_and_leaves_nothing_of_the_session(used, gatescope, state):
    kept, (session,) = used[0], used[1].sessions
    others = files_with(state, "walrus", *kept.sessions)
    planned = gatescope("forget", session, "--dry-run", "--json").json["items"]
    assert {item["kind"] for item in planned} >= {"run", "snapshot", "export", "report", "session"}
    assert all(Path(item["path"]).exists() for item in planned)

    done = gatescope("forget", session, "--json")
    assert done.json["items"] == planned and all(item["path"] in done.stderr for item in planned)
    assert files_with(state, session, "deploy 'echo zebra'") == {
        state / "sessions.sqlite3"
    }  # which keeps the id
    assert not files_with(state, "deploy 'echo zebra'", "Done.\necho zebra")
    assert files_with(state, "walrus", *kept.sessions) == others
    assert {run["integrity"] for run in gatescope("list", "--json").json["items"]} == {"VALID"}


def test_a_session_that_only_a_checkpoint_holds(gatescope, state, tmp_path):
    team = Team(gatescope, tmp_path)
    agent = team.agent().edit().commit("Round\n\nEntire-Checkpoint: a1b2c3d4e5f6").say()
    team.keep("a1b2c3d4e5f6", agent)
    assert team.audit()["verdict"] == "FAIL"
    gatescope("accept", agent.id, "--rule", "R7", "--turn", 1, "--reason", "Tried by hand")
    assert {path.relative_to(state).parts[0] for path in files_with(state, agent.id)} >= {
        "runs",
        "acceptances",
    }
    assert gatescope("forget", agent.id[:8]).code == 0
    assert not files_with(state, agent.id, "Tried by hand")


@pytest.mark.parametrize(("reply", "left"), [("n\n", 1), ("y\n", 0)])
def test_at_a_terminal_it_asks_first(furnish, gatescope, monkeypatch, reply, left):
    (session,) = furnish("shop", ["echo walrus"]).sessions
    monkeypatch.setattr(sys, "stdin", keyboard := io.StringIO(reply))
    monkeypatch.setattr(keyboard, "isatty", lambda: True, raising=False)
    gatescope("forget", session)
    assert gatescope("sessions", "--json").json["total"] == left
