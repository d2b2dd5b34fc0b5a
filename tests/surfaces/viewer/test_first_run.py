"""`gatescope` with no arguments, and the demo."""

import socket
import time
from pathlib import Path

from gatescope.surfaces.viewer.pages.common import Site
from gatescope.surfaces.viewer.pages.setup import at_a_project
from support.logs import Claude, Codex
from surfaces.viewer.serving import serving


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_reads_seeds_and_opens_the_viewer(home, tmp_path):
    (tmp_path / ".git").mkdir()
    Claude(tmp_path).user().edit().say().save(home / ".claude/projects/shop")
    Codex(tmp_path).user().edit().run("pytest").say().save(home / ".codex/sessions")
    false = Claude(tmp_path).user().edit().run("pytest", 1, "1 failed").say("All tests pass.")
    false.save(home / ".claude/projects/shop")
    opened = home / "opened"
    (browser := home / "browser").write_text(
        f'#!/bin/sh\necho "$1" > {opened}.part; mv {opened}.part {opened}\n'
    )
    browser.chmod(0o700)
    with serving(home, cwd=tmp_path, BROWSER=str(browser)) as served:
        for words in (
            "Blocking: ",
            "Verify before done",
            "3 sessions",
            "oldest log file was last written",
            "doctor found nothing",
        ):
            assert words in served.said
        ending = served.said.partition("Most worth knowing:\n")[2].splitlines()
        assert (
            "false: 1 of 3" in ending[0]
            and f"report {false.id}" in ending[1]
            and "unchecked: 1 of 3" in ending[2]
        )
        assert "$" in ending[3] and ending[4:] == [ending[4]] and "hook --install claude-code" in ending[4]
        claims, setup = served.json("overview")["claims"], served.json("setup")
        assert (claims["passed"], claims["failed"]) == (1, 2)
        assert setup["hand_over"] in served.said and setup["setup"]["readiness"]["sessions"] == 3
        deadline = time.monotonic() + 60
        while not opened.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert opened.read_text().strip() == served.url
    assert not files(tmp_path)


def test_no_model_is_seeded_outside_a_project_or_with_no_edit(gatescope, home, tmp_path):
    Claude().user().say().save(home / ".claude/projects/shop")
    assert gatescope("--no-serve").code == 0
    (tmp_path / ".git").mkdir()
    assert gatescope("--no-serve", "--no-edit").code == 0
    assert not list(home.rglob("workspace-model.json"))


def test_without_logs_it_says_where_it_looked_and_offers_the_demo(gatescope, home):
    outcome = gatescope()
    assert outcome.code == 0 and "gatescope demo --serve" in outcome.text
    assert all(str(home / folder) in outcome.text for folder in (".claude", ".codex", ".dsh"))


def test_an_empty_store_has_helpful_pages(home):
    with serving(home, "serve", "--no-browser") as served:
        for path in ("", "sessions", "rules", "tokens"):
            assert "gatescope demo --serve" in served.ask(path).text
        assert "gatescope check FILE" in served.ask("receipts").text
        assert "work_items" in served.ask("work").text
        assert "is no project" in (setup := served.ask("setup").text) and "New rule" not in setup


def test_a_viewer_started_at_home_edits_the_busiest_project(home, tmp_path):
    for folder in (home, home, home, "/srv/gone", "/srv/gone", tmp_path):
        Claude(folder).user().say().save(home / ".claude/projects/shop")
    site = Site(home)
    assert at_a_project(site) == site
    site.bring_up_to_date()
    assert at_a_project(site).root == tmp_path


def test_a_port_in_use_is_named(gatescope):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = gatescope("serve", "--no-browser", "--port", port := taken.getsockname()[1])
    assert outcome.code == 2 and f"Port {port} cannot be used" in outcome.text


def test_the_demo_passes_the_doctor_and_leaves_the_users_files_alone(gatescope, home, monkeypatch):
    mine = Claude().user().say()
    mine.save(home / ".claude/projects/shop")
    gatescope("ingest")
    before = files(home)
    gatescope("demo")
    built = gatescope("demo", "--json").json
    assert built["doctor"]["ready"] and files(home).items() >= before.items()
    for name, value in built["environment"].items():
        monkeypatch.setenv(name, value)
    sessions = gatescope("sessions", "--limit", 0, "--json").json["sessions"]
    assert len(sessions) == built["sessions"] and mine.id not in {session["id"] for session in sessions}
    assert {session["source"] for session in sessions} == {"claude-code", "codex", "dsh"}
    runs = [gatescope("status", run, "--json").json for run in built["runs"]]
    assert [(run["historical_verdict"], run["current_verdict"]) for run in runs] == [
        *[("PASS", "PASS"), ("FAIL", "FAIL")],
        *[("PASS", "PASS")] * 4,
        *[("PASS", "REVIEW"), ("FAIL", "FAIL")],
    ]


def test_the_demo_does_not_clear_a_folder_that_it_did_not_make(gatescope, state):
    (mine := Path(state, "demo/home/notes.txt")).parent.mkdir(parents=True)
    mine.write_text("mine")
    assert gatescope("demo", "--json").json["reason_codes"] == ["FOLDER_TAKEN"]
    assert mine.read_text() == "mine"
