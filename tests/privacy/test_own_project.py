"""A model sees its own project only."""

import shutil
from itertools import product

import pytest

from gatescope.base.confinement import Project
from gatescope.tools.catalog import TOOLS
from gatescope.tools.tool import Caller
from support.logs import Claude
from support.repos import Repository


@pytest.fixture
def projects(furnish):
    return furnish("payroll", ["echo zebra"]), furnish("shop", ["echo walrus"])


def ask(tool, caller, **arguments):
    return TOOLS[tool](arguments, caller).value("en")


def test_no_tool_tells_of_another_project(projects, told):
    theirs, ours = projects
    marks = ["zebra", "payroll", *theirs.sessions, *theirs.runs]

    def leaks(caller):
        for tool, arguments in theirs.calls():
            answer = told(tool, arguments, caller)
            if any(mark in answer and mark not in str(arguments) for mark in marks):
                yield tool.name

    assert not list(leaks(Caller(ours.root, ours.sessions[0])))
    assert set(leaks(Caller(ours.root, ours.sessions[0], all_projects=True))) >= {
        *("list_sessions", "token_hotspots", "rule_health", "session_report", "session_audit"),
        *("gate_list", "gate_status", "gate_export", "gate_check", "get_workspace_model", "suggest_rules"),
    }


def test_the_own_project_is_whole_and_the_command_line_sees_all(projects, gatescope):
    ours, caller = projects[1], Caller(projects[1].root / "src")
    listed = ask("list_sessions", caller)
    assert ([each["id"] for each in listed["sessions"]], listed["totals"]["turns"]) == (ours.sessions, 1)
    assert {run["run_id"] for run in ask("gate_list", caller)["items"]} == set(ours.runs)
    assert gatescope("sessions", "--json").json["total"] == 2
    assert gatescope("list", "--json").json["total"] == 4


def test_a_run_belongs_to_what_it_judged_and_not_to_where_the_person_stood(projects, gatescope):
    theirs, ours = projects
    files = theirs.root / "scores.json", "--policy", theirs.root / "policy.json"
    made = {
        gatescope(*words, "--json").json["run_id"]
        for words in (("audit", *theirs.sessions), ("check", *files))
    }
    for project, expected in ((ours, set()), (theirs, made)):
        assert {run["run_id"] for run in ask("gate_list", Caller(project.root))["items"]} & made == expected


def test_moving_into_another_project_widens_nothing(projects, told):
    theirs, ours = projects
    moved = Caller(theirs.root, ours.sessions[0], opened_in=ours.root)
    assert not [tool.name for tool, given in theirs.calls() if "zebra" in told(tool, given, moved)]


def test_a_file_may_lie_in_no_repo_but_a_link_does_not_lead_into_another(projects, tmp_path):
    theirs, ours = projects
    loose = shutil.copy(ours.root / "scores.json", tmp_path)
    (ours.root / "link.json").symlink_to(theirs.root / "scores.json")
    assert ask("score_summary", Caller(ours.root), path=str(loose))["rows"] == 1
    assert ask("score_summary", Caller(ours.root), path="link.json")["reason_codes"] == ["OTHER_PROJECT"]


def test_no_path_leads_to_another_project_through_the_logs_or_the_state_folder(projects, home, state):
    (theirs, their_export), (ours, our_export) = (
        (each, ask("gate_export", Caller(each.root), run_id=each.runs[0], format="junit")["path"])
        for each in projects
    )
    files = [their_export, state / "runs" / theirs.runs[0] / "receipt.json", *state.glob("snapshots/*")]
    files += [*home.glob(".claude/projects/payroll/*"), *home.glob("config/workspaces/payroll/*")]
    for caller, file in product([Caller(ours.root), Caller(home)], files):
        assert ask("score_summary", caller, path=str(file))["reason_codes"] == ["OTHER_PROJECT"], file
    assert ask("score_summary", Caller(ours.root), path=our_export)["format"] == "junit"


def test_a_chat_always_sees_itself(home, tmp_path):
    log = Claude("/moved/away").user().say()
    log.save(home / ".claude/projects/away")
    assert ask("session_report", Caller(tmp_path, log.id))["session"]["id"] == log.id


@pytest.mark.parametrize(
    ("opened_in", "held"),
    [
        ("work/shop/src", ["work/shop", "work/shop/deleted", "work/tree", "link"]),
        ("work/tree", ["work/shop", "work/shop/deleted", "work/tree", "link"]),
        ("work", ["work", "work/notes"]),
        ("", [""]),
    ],
)
def test_which_folders_a_project_holds(home, opened_in, held):
    shop = Repository(home / "work/shop")
    shop.commit({"src/app.py": ""})
    shop.git("worktree", "add", home / "work/tree")
    Repository(home / "work/shop-two"), Repository(home / "work/shop/vendored")
    (home / "link").symlink_to(shop.root)
    folders = ["", "work", "work/notes", "work/shop", "work/shop/deleted", "work/shop/vendored"]
    folders += ["work/shop-two", "work/tree", "link"]
    assert [name for name in folders if Project(home / opened_in).holds(home / name)] == held
