"""DSH's web chat in Chromium. A boot is dear, so each test walks through several things."""

import json
import os
import re
import shutil
import signal
import sys

import pytest
from playwright.sync_api import expect

from support.chat_page import chat_page
from support.processes import descendants
from support.script import AUDIT, FIX, TEST, bash, call, edit, forbid, gate_check, read
from support.toolchain import CHECKOUT

ROUTE = "**/api/gatescope.card"


@pytest.fixture
def profile():
    return "web"


def shows(card, verdict, text):
    expect(card).to_contain_text(text)
    expect(card).to_have_attribute("aria-busy", "false")
    expect(card.get_by_role("status")).to_have_text(verdict)


def opened(tail, name):
    tail.get_by_role("button", name=re.compile(name)).click()
    return tail.locator(".gatescope-card")


def test_a_card_shows_only_what_holds_now(dsh):
    scores = dsh.workspace / "scores.json"
    original = scores.read_bytes()
    (dsh.workspace / "<b>low.json").write_text(
        '[{"user_input": "?", "faithfulness": 0, "context_precision": 1}]'
    )
    shutil.copy(CHECKOUT / "examples/veriscope/result.json", dsh.workspace)

    with chat_page(dsh) as chat:
        page = chat.page
        tail = chat.chat("Check the scores.", gate_check(), "They pass.")
        expect(tail.get_by_role("button", name="PASS scores.json")).to_be_visible()
        chat.unfold()
        card = page.locator(".gatescope-card")
        recheck = card.get_by_role("button", name="Re-check").click
        shows(card, "PASS", re.compile(r"faithfulness.*0\.8611 needs ≥ 0\.8"))
        light = card.evaluate("card => getComputedStyle(card).backgroundColor")
        page.emulate_media(color_scheme="dark")
        expect(card).not_to_have_css("background-color", light)

        scores.write_bytes(original.replace(b"0.6666666667", b"0.7"))
        recheck()
        shows(card, "REVIEW", "has changed since the check")
        expect(card.locator("[data-verdict=PASS]")).to_have_count(0)
        expect(tail.get_by_role("button", name="REVIEW scores.json")).to_be_visible()
        page.reload()
        tail.wait_for()
        chat.unfold()
        shows(card, "REVIEW", "was PASS when checked")

        scores.write_bytes(original)
        for answer, words in [
            (lambda route: route.abort(), "cannot be reached"),
            (
                lambda route: route.fulfill(json={"verdict": "PASS", "reasons": [], "next_step": ""}),
                "no usable",
            ),
            (lambda route: None, "Checking…"),
        ]:
            recheck()
            shows(card, "PASS", "Go on")
            page.route(ROUTE, answer)
            recheck()
            expect(card).to_contain_text(words)
            expect(card.get_by_role("status")).to_have_text("REVIEW")
            page.unroute(ROUTE)

        [run] = (dsh.state / "runs").iterdir()
        asked = {"sessionId": "another", "question": {"run_ids": [run.name]}}
        url = page.evaluate("new URL('api/gatescope.card', location).href")
        refused = page.request.post(url, data=asked).json()
        assert refused["reason_codes"] == ["RUN_OF_ANOTHER"] and "scores.json" not in json.dumps(refused)
        assert page.context.browser.new_context().request.post(url, data=asked).status == 401

        tail = chat.chat(
            "Check the rest.",
            call("gatescope_gate_replay", result_path="result.json"),
            call("gatescope_gate_batch", paths=["scores.json", "<b>low.json"], policy_path="policy.json"),
            call("gatescope_gate_status", run_id=run.name, faith=0.99),
            gate_check("missing.json"),
            "Here they are.",
        )
        shows(opened(tail, r"scores.json \+1"), "FAIL", re.compile(r"PASSscores\.json.*FAIL<b>low\.json"))
        shows(opened(tail, "scores.json$"), "REVIEW", "faith is 0.99 now")
        shows(opened(tail, "missing.json"), "REVIEW", "does not exist")

        shows(card := opened(tail, "result.json"), "PASS", "Replay")
        dsh.process.terminate()
        shows(card, "REVIEW", "cannot be reached")


def test_live_verdicts_equal_those_of_the_log_and_the_card_speaks_the_pages_language(
    dsh, model, project, sandbox
):
    dsh.config = {"guard": "remind", "toolPrefix": "veriscope_"}
    forbid(project, "touch")

    def kill_the_core(seen):
        [core] = (
            pid for pid, command in descendants(dsh.process.pid).items() if command.endswith("gatescope rpc")
        )
        os.kill(core, signal.SIGKILL)
        return read("calc.py")

    with chat_page(dsh, locale="zh-CN") as chat:
        look = dsh.delegate("Look around.", [read("calc.py"), bash("touch note")], "I looked.", then=FIX)
        chat.chat("Fix add.", *look, TEST, "Fixed.")
        swap = edit("calc.py", "a + b", "b + a")
        audit = call(AUDIT.tool.replace("gatescope_", "veriscope_"))
        tail = chat.chat("Swap them.", kill_the_core, read("calc.py"), swap, audit, "Done.", "Done.", "Done.")

        expect(tail).to_contain_text("still stopped on a claim")
        shows(opened(tail, "会话审计"), "FAIL", re.compile("no-way · 第 1 轮.*在此被禁止"))
        chat.type("/gatescope all")
        answer = chat.page.get_by_text("This session's findings").first.text_content()

    live = re.findall(r"(?m)^(PASS|FAIL|REVIEW) +(\S+), turn (\d+): (.*)$", answer)
    session = model.seen["Fix add."].session_id
    report = json.loads(dsh.run(sys.executable, "-m", "gatescope", "report", session, "--json").stdout)
    logged = [
        (each["verdict"], each["rule"], str(each["turn"]), each["reason"]) for each in report["verdicts"]
    ]
    assert set(live) == set(logged)
    assert {("FAIL", "no-way", "1"), ("PASS", "R7", "1"), ("FAIL", "R7", "2")} <= {each[:3] for each in live}
