"""The cards of runs, in DSH's web chat in Chromium. A card never shows a stored PASS."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from support.chat_page import chat_page, opened, shows
from support.script import call, gate_check
from support.toolchain import CHECKOUT

ROUTE = "**/api/gatescope.card"


@pytest.fixture
def profile():
    return "web"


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
        assert refused["verdict"] == "REVIEW" and "scores.json" not in json.dumps(refused)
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
        shows(card := opened(tail, "scores.json$"), "REVIEW", "faith is 0.99 now")
        expect(card).to_contain_text("The receipt is valid")
        shows(opened(tail, "missing.json"), "REVIEW", "does not exist")

        shows(card := opened(tail, "result.json"), "PASS", "Replay")
        dsh.process.terminate()
        shows(card, "REVIEW", "cannot be reached")
