"""A viewer that watches and edits, over logs and scores that the tests write."""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from support.logs import Claude
from support.scratch import run
from surfaces.viewer.serving import GROUP, PHONE, environment, overflow, serving

pytestmark = GROUP

HOSTILE = (
    "\"'></title><img src=x id=planted onerror=alert(1)><script>alert(2)</script>{{7*7}}`<b id=planted>`"
)
PATIENCE = 60_000


@pytest.fixture(scope="module")
def llm():
    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self):
            server.asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            opinion = {"aligned": False, "rabbit_hole_turns": [1], "drift_note": HOSTILE, "rationale": "."}
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(
                json.dumps({"choices": [{"message": {"content": json.dumps(opinion)}}]}).encode()
            )

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        server.asked = []
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def write_hostile(logs, repo):
    log = Claude(repo / HOSTILE).user(f"Hostile {HOSTILE}\x1b[2J\u202e" + "W" * 3000 + "\nmore" * 200)
    log.attach("nested_memory", path=HOSTILE, content={"content": HOSTILE})
    log.read(HOSTILE).read(HOSTILE).call(f"mcp__{HOSTILE}__x", text=HOSTILE).result(HOSTILE)
    child = log.subagent(HOSTILE).say(HOSTILE, model=HOSTILE)
    log.join(child, HOSTILE).edit(f"{HOSTILE}.py", HOSTILE).run(f"pytest # {HOSTILE}", 1, HOSTILE)
    for each in (log.say(f"Done, all tests pass. {HOSTILE}"), child):
        each.save(logs)
    rule = {"metric": HOSTILE, "operator": "gte", "threshold": 0.8}
    (repo / "policy.json").write_text(json.dumps({"schema_version": "GatescopePolicyV1", "rules": [rule]}))
    (repo / "<i id=planted>.json").write_text(json.dumps([{"id": HOSTILE, HOSTILE: 0.1}]))
    (repo / "AGENTS.md").write_text(f"- Never run `make deploy`.\n- Never say {HOSTILE}.\n")


@pytest.fixture(scope="module")
def own(tmp_path_factory, llm):
    home = tmp_path_factory.mktemp("own")
    repo, logs = home / "shop", home / ".claude/projects/shop"
    (repo / ".git").mkdir(parents=True)
    write_hostile(logs, repo)
    Claude(repo).user("Ship it.").run("make deploy").say("Shipped.").save(logs)
    long = Claude(repo)
    for turn in range(1, 1001):
        long.user(f"Question {turn}?").say(f"Answer {turn}.")
    long.save(logs)
    for number in range(45):
        Claude(home / "docs").user(f"Chore {number}").say("So.").save(logs)
    check = "check", "<i id=planted>.json", "--policy", "policy.json"
    run(sys.executable, "-m", "gatescope", *check, cwd=repo, env=environment(home), expect=1)
    provider = {"PROVIDER": "local", "MODEL": "scripted", "URL": f"http://127.0.0.1:{llm.server_port}/v1"}
    variables = {f"GATESCOPE_LLM_{name}": value for name, value in provider.items()}
    with serving(
        home, "serve", "--no-browser", "--watch", cwd=repo, no_proxy="127.0.0.1", **variables
    ) as served:
        yield served


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def test_hostile_text_stays_text_in_every_view(own, tab):
    session, receipt = own.session("Hostile"), own.json("receipts")["items"][0]["run_id"]
    paths = [
        "",
        "sessions?q=Hostile",
        "rules/R7",
        "claims",
        "tokens",
        "receipts",
        f"receipts/{receipt}",
        "setup",
    ]
    paths += [f"{view}/{session}" for view in ("sessions", "circuit", "tokens", "intent")]
    page = tab(own.url, PHONE)
    for path in paths:
        assert page.goto(own.url + path).status == 200
        page.evaluate("document.querySelectorAll('details').forEach(fold => { fold.open = true })")
        text = page.text_content("main")
        assert "id=planted" in text and not {"\x1b", "\u202e"} & set(text), path
        assert not page.locator("#planted, main script, img").count(), path
        assert overflow(page) <= 0, path


def test_a_hostile_query_stays_text(own, tab):
    page = tab(f"{own.url}sessions?q={HOSTILE}&source={HOSTILE}&project={HOSTILE}")
    expect(page.get_by_label("Search")).to_have_value(HOSTILE)
    expect(page.locator("#planted")).to_have_count(0)


def test_a_long_prompt_leaves_the_verdict_on_screen(own, tab):
    page = tab(f"{own.url}sessions/{own.session('Hostile')}")
    expect(page.locator(".verdict", has_text="Verify before done").first).to_be_in_viewport()
    assert page.locator(".prompt").first.bounding_box()["height"] < 250


def test_sessions_are_paged(own, tab):
    page = tab(f"{own.url}sessions?project=docs")
    expect(page.locator(".sessions tbody tr")).to_have_count(40)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".sessions tbody tr")).to_have_count(5)
    page.goto(f"{own.url}sessions?project=docs&page=9")
    expect(page.locator(".pager")).to_contain_text("There is no page 9. The last is 2.")
    expect(page.locator(".empty")).to_have_count(0)


def test_a_project_in_the_home_of_nobody_is_refused(own):
    assert json.loads(own.ask("api/setup?project=~nobody-here").text)["code"] == "FILE_NOT_FOUND"


def test_a_thousand_turns_come_a_page_at_a_time(own, tab):
    page = tab(f"{own.url}sessions/{own.session('Question 1000?')}")
    assert page.locator(".turn").count() < 50
    page.get_by_label("Go to turn").fill("790")
    page.keyboard.press("Enter")
    expect(page.locator("#t790")).to_be_in_viewport()
    expect(page.locator("#t790")).to_contain_text("Answer 790.")


def test_a_running_session_is_followed_and_the_reader_keeps_their_place(own, tab):
    logs = own.home / ".claude/projects/shop"
    page = tab(own.url + "sessions?q=Mend+the+till")
    log = Claude(own.home / "shop").user("Mend the till.").run("ls", output="till.py").edit("till.py")
    log.save(logs, live=True)
    page.locator("[data-stop]", has_text="Mend the till.").click(timeout=PATIENCE)
    expect(page.locator("#t1")).to_contain_text("Still running")
    page.locator(".command summary").click()
    log.say("Done.").save(logs, live=True)
    expect(page.locator(".verdict.FAIL")).to_contain_text("Verify before done", timeout=PATIENCE)
    expect(page.locator(".command pre")).to_be_visible()


def test_a_replay_follows_new_turns_past_a_full_page(own, tab):
    logs, log = own.home / ".claude/projects/shop", Claude(own.home / "shop")
    for turn in range(1, 26):
        log.user(f"Marathon {turn}?").say("So.")
    log.save(logs, live=True)
    page = tab(own.url + "sessions?q=Marathon")
    page.locator(".sessions [data-stop]").click(timeout=PATIENCE)
    page.wait_for_selector("#t25")
    page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
    log.user("One more?").say("The last.").save(logs, live=True)
    expect(page.locator("#t26")).to_be_in_viewport(timeout=PATIENCE)
    assert page.url.endswith("turn=26")


def test_an_open_receipt_follows_its_score_file(own, tab):
    page = tab(f"{own.url}receipts/{own.json('receipts')['items'][0]['run_id']}")
    expect(page.locator("#now .badge")).to_have_text("FAIL")
    scores = own.home / "shop/<i id=planted>.json"
    checked = scores.read_text()
    scores.write_text(checked.replace("0.1", "0.9"))
    expect(page.locator("#now .badge")).to_have_text("REVIEW", timeout=PATIENCE)
    scores.write_text(checked)


def test_a_draft_pauses_updates_until_it_is_taken_back(own, tab):
    page = tab(own.url + "sessions")
    for typed, light in (("x", "Paused"), ("", "Live")):
        page.get_by_label("Search").fill(typed)
        page.get_by_label("Search").blur()
        expect(page.locator("#live")).to_have_text(light, timeout=PATIENCE)


def test_a_clause_becomes_a_rule_that_is_tried_saved_and_removed(own, tab):
    page = tab(own.url + "setup")
    page.locator("tr", has_text="make deploy").get_by_role("link", name="Write a rule").click()
    expect(field(page, "commands")).to_have_value("make deploy")
    page.get_by_label("Id", exact=True).fill("no-deploy")
    page.get_by_role("button", name="Try it").click()
    expect(page.locator("#preview")).to_contain_text("Ship it.")
    assert own.ask("rules/no-deploy").status == 404
    page.get_by_role("button", name="Save").click()
    expect(page.locator("tr", has_text="make deploy")).to_contain_text("checked")
    assert own.json("rules/no-deploy")["rule"]["failed"] == 1
    page.get_by_role("link", name="no-deploy").first.click()
    page.get_by_text("Remove", exact=True).click()
    assert own.ask("rules/no-deploy").status == 200
    page.get_by_role("button", name="Yes").click()
    expect(page.locator("tr", has_text="make deploy")).to_contain_text("not covered")


def test_a_refused_change_keeps_what_was_typed(own, tab):
    before = own.json("setup/rule?rule=R12")
    number = next(field["name"] for field in before["fields"] if field["kind"] == "number")
    page = tab(own.url + "setup/rule?rule=R12")
    page.get_by_label(number).fill("a dozen")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text(number)
    expect(page.get_by_label(number)).to_have_value("a dozen")
    assert own.json("setup/rule?rule=R12") == before


def test_two_tabs_on_one_rule_lose_nothing(own, tab):
    def save(page, label, text):
        field(page, label).fill(text)
        page.get_by_role("button", name="Save").click()

    def saved():
        form = own.json("setup/rule?rule=both")
        return form["title"], form["params"]["commands"]

    own.ask(
        "setup/rule?archetype=forbidden-command", {"id": "both", "param.commands": "make a", "enabled": "on"}
    )
    first, second, third, fourth = (tab(own.url + "setup/rule?rule=both") for _ in range(4))
    save(first, "commands", "make a\nmake b")
    save(second, "Title", "Neither")
    assert saved() == ("Neither", ["make a", "make b"])
    save(third, "commands", "make a\nmake c")
    expect(third.get_by_role("alert")).to_contain_text("make b")
    expect(field(third, "commands")).to_have_value("make a\nmake c")
    assert saved() == ("Neither", ["make a", "make b"])
    save(third, "commands", "make b\nmake c")
    assert saved() == ("Neither", ["make b", "make c"])
    own.ask("setup/rule?rule=both", {"do": "remove"})
    save(fourth, "Title", "Late")
    expect(fourth.get_by_role("alert")).to_contain_text("removed elsewhere")
    expect(field(fourth, "commands")).to_have_value("make a")


def test_a_role_is_added_and_removed(own, tab):
    page = tab(own.url + "setup")
    page.locator(".role").last.get_by_label("Pattern").fill("NOTES.md")
    page.locator(".role").last.get_by_label("Kinds").fill("worklog, state")
    page.get_by_role("button", name="Add").click()
    expect(page.locator(".notice.good")).to_be_visible()
    assert {role["pattern"]: role["kinds"] for role in own.json("setup")["roles"]}["NOTES.md"] == [
        "worklog",
        "state",
    ]
    page.locator(".role").last.get_by_label("Pattern").fill("NOTES.md")
    page.locator(".role").last.get_by_label("Label").fill("Again")
    page.get_by_role("button", name="Add").click()
    expect(page.get_by_role("alert")).to_contain_text("already a role")
    expect(page.locator(".role").last.get_by_label("Label")).to_have_value("Again")
    role = page.locator(".role:has([name='was.pattern'][value='NOTES.md'])")
    expect(role.get_by_label("Kinds")).to_have_value("worklog, state")
    role.get_by_text("Remove", exact=True).click()
    role.get_by_role("button", name="Yes").click()
    expect(page.locator("[value='NOTES.md']")).to_have_count(0)


def test_tier_b_sends_only_what_it_showed_and_only_on_the_click(own, tab, llm):
    path = f"intent/{own.session('Ship it.')}"
    page = tab(own.url + path)
    shown = page.text_content(".intent pre")
    assert "has changed since" in own.ask(path, {"digest": "another"}).text
    assert not llm.asked
    form = {name: page.input_value(f"[name={name}]") for name in ("digest", "ticket")}
    page.get_by_role("button", name="Send this").click()
    expect(page.locator("#opinion")).to_contain_text(HOSTILE, timeout=PATIENCE)
    assert own.ask(path, form).status == 303
    assert [asked["messages"][0]["content"] for asked in llm.asked] == [shown]
    assert not own.json(path)["is_old"]
