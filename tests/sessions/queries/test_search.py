"""Searching sessions, and choosing them by project and date."""

import shutil
from datetime import UTC, datetime

import pytest

from gatescope.tools.logs.sessions import list_sessions
from gatescope.tools.logs.usage import token_hotspots, usage
from gatescope.tools.tool import Caller
from support.logs import Claude, Codex

PERSON = Caller(is_person=True)
KEY = "ghp_" + "Zq8Xw3Lk9Vb2Nm7Rt5Yh1Jd4Fs6Gc0PaEu3I"


@pytest.fixture
def save(home):
    def write(*logs):
        for log in logs:
            log.save(home / (".codex/sessions" if isinstance(log, Codex) else ".claude/projects/shop"))
        return [log.id for log in logs]

    return write


def listed(caller=PERSON, **arguments):
    return list_sessions(arguments, caller).value("en")


def found(text, caller=PERSON):
    sessions = listed(caller, search=text)["sessions"]
    return [(s["id"], [(match["turn"], match["kind"]) for match in s["matches"]]) for s in sessions]


def test_prompts_replies_commands_and_paths_are_found_in_any_case(save):
    log = Claude().user("Hello.").say("Hi.").user("x " * 900 + "Größe der Äpfel 请修复退款流程")
    log.run("cd api && go mod   tidy").edit("src/price_table.py").say("The ledger is 100% mended.")
    (session, _) = save(log, Claude().user("Go and tidy up.").say("So."))
    for text, kind in {
        "GRÖSSE äpfel": "prompt",
        "退款": "prompt",
        "go mod tidy": "command",
        "Price_Table.py": "path",
        "mended ledger": "reply",
        "100%": "reply",
    }.items():
        assert found(text) == [(session, [(2, kind)])], text
    assert (
        [each for each, _ in found("hello ledger")] == [each for each, _ in found(session[:8])] == [session]
    )
    assert not found("hello absent") and not found('"mended ledger"') and not found("price%table")
    assert listed(search="退款")["sessions"][0]["matches"][0]["text"].endswith(
        "x Größe der Äpfel 请修复退款流程"
    )


def test_the_text_as_typed_comes_before_newer_sessions_with_its_words_apart(save):
    exact, apart = save(
        Claude().user().run("make clean").say(), Claude().wait(99).user("Clean up, make tea.").say()
    )
    assert [each for each, _ in found("make clean")] == [exact, apart]
    assert [each["id"] for each in listed(search="make clean", sort="time")["sessions"]] == [apart, exact]


def test_what_a_session_adds_is_found_even_after_its_log_has_gone(save, home):
    save(log := Codex().user().say())
    assert not found("zebra")
    save(log.user("Add a zebra.").say())
    listed()
    shutil.rmtree(home / ".codex")
    assert found("zebra") == [(log.id, [(2, "prompt")])]


def test_no_query_tests_a_guess_at_a_secret_or_sees_another_project(save, tmp_path):
    own = Claude(tmp_path).user(f"Deploy with {KEY}").run(f"GH_TOKEN={KEY} gh api").say()
    save(own, other := Claude("/srv/other").user("Deploy the rest.").say())
    assert {each for each, _ in found("deploy")} == {own.id, other.id}
    model = Caller(cwd=tmp_path)
    assert [each for each, _ in found("deploy", model)] == [own.id]
    assert (
        not found(KEY[:9], model) and not found(other.id, model) and not listed(model, search="rest")["total"]
    )


def test_a_forgotten_session_leaves_no_text_behind(save, gatescope, state):
    (session,) = save(Claude().user("Feed the okapi.").say())
    assert "turn 1: Feed the okapi." in gatescope("sessions", "--search", "OKAPI").text
    gatescope("forget", session)
    assert not found("okapi")
    assert not any(b"okapi" in file.read_bytes() for file in state.glob("sessions.sqlite3*"))


def test_too_long_a_search_is_refused():
    assert listed(search=" ".join(map(str, range(51))))["reason_codes"] == ["SEARCH_TOO_LONG"]


def test_a_project_is_a_whole_folder_with_its_work_trees(save, home):
    app, tree = home / "app", home / "elsewhere/fix"
    (record := app / ".git/worktrees/fix").mkdir(parents=True)
    tree.mkdir(parents=True)
    for file, text in {
        app / ".git/HEAD": "ref: refs/heads/main",
        record / "commondir": "../..",
        tree / ".git": f"gitdir: {record}",
    }.items():
        file.write_text(text)
    folders = app, app / "api", tree, home / "app-admin", "/gone/web", "/gone/web/.claude/worktrees/x"
    ids = save(*(Claude(folder).user().say() for folder in folders))
    for project, expected in {
        str(app): ids[:3],
        "~/app/": ids[:3],
        str(tree): ids[2:3],
        "admin": ids[3:4],
    }.items():
        assert {each["id"] for each in listed(project=project)["sessions"]} == set(expected), project
    rows = usage({"by": "project"}, PERSON).rows
    assert {row.key: row.requests for row in rows} == {
        str(app): 3,
        str(home / "app-admin"): 1,
        "/gone/web": 2,
    }


def test_within_dates_every_figure_is_for_those_dates(save):
    long = Claude(start=datetime(2026, 7, 1, 12, tzinfo=UTC))
    long.user().read("a.py").read("a.py").edit().say(output=90_000)
    long.wait(5 * 86_400).user().say("So.")
    short = Claude(start=datetime(2026, 7, 6, 12, tzinfo=UTC)).user().say("So.", output=9000)
    save(long, short)
    whole, _ = listed(sort="cost")["sessions"]
    assert whole["id"] == long.id and whole["waste"] and whole["failed"]
    late, spent = (
        listed(sort="cost", since="2026-07-04"),
        token_hotspots({"since": "2026-07-04"}, PERSON).totals,
    )
    assert [(s["id"], s["turns"], s["tool_calls"]) for s in late["sessions"]] == [
        (short.id, 1, 0),
        (long.id, 1, 0),
    ]
    assert late["totals"]["tokens"] == dict(spent.tokens)
    assert sum(each["cost"] for each in late["sessions"]) == pytest.approx(spent.cost)
    (early,) = listed(until="2026-07-03")["sessions"]
    for figure in ("waste", "failed", "cost"):
        assert early[figure] and early[figure] + late["sessions"][1][figure] == pytest.approx(whole[figure])
