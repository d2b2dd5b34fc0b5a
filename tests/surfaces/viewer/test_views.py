"""Every view of the demo, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from gatescope.surfaces.viewer.views import VIEWS
from surfaces.viewer.serving import DESK, GROUP, PHONE, overflow

pytestmark = GROUP

CROSSINGS = """() => {
  const circuit = [...document.querySelectorAll('.circuit')].find(svg => svg.checkVisibility())
  const labels = [...circuit.querySelectorAll('text')].map(text => [text, text.getBoundingClientRect()])
  const wires = [...circuit.querySelectorAll('.wire')], crossed = new Set()
  for (const wire of wires) for (let at = 0; at < wire.getTotalLength(); at += 2) {
    const { x, y } = wire.getPointAtLength(at).matrixTransform(wire.getScreenCTM())
    for (const [text, box] of labels) {
      if (x > box.left && x < box.right && y > box.top && y < box.bottom) crossed.add(text.textContent)
    }
  }
  return [wires.length, [...crossed]]
}"""
OVERLAPS = """() => {
  const fields = [...document.querySelectorAll('.filters :is(input, select)')]
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
  const box = field => field.getBoundingClientRect()
  const covered = one => fields.some(two => two !== one && meet(box(one), box(two)))
  return [fields.length, fields.filter(covered).map(field => field.name)]
}"""


def run_of(demo, name):
    runs = demo.json("receipts")["items"]
    return next(run["run_id"] for run in runs if run["files"].get("input", {}).get("path", "").endswith(name))


def every_path(demo):
    subjects = {"rules": "R7", "receipts": run_of(demo, "new-prompt.csv")}
    session = demo.session("discount rounding")
    paths = [view.path.replace("{subject:path}", subjects.get(view.section, session)) for view in VIEWS]
    return [path + "?rule=R7" * (path == "setup/rule") for path in paths]


@pytest.mark.parametrize(
    ("viewport", "scheme", "locale", "first_view"),
    [(DESK, "dark", "zh-CN", "总览"), (PHONE, "light", "en", "Overview")],
    ids=["desk, dark, Chinese", "phone"],
)
def test_every_view_fits_the_screen(demo, tab, viewport, scheme, locale, first_view):
    page = tab(demo.url, viewport, color_scheme=scheme, locale=locale)
    for path in every_path(demo):
        assert page.goto(demo.url + path).status == 200, path
        assert page.inner_text(".bar nav a") == first_view and page.inner_text("h1"), path
        assert overflow(page) <= 0, path


def test_no_filter_covers_another_on_a_phone(demo, tab):
    page = tab(demo.url + "sessions?source=codex", {"width": 360, "height": 800})
    assert page.evaluate(OVERLAPS) == [8, []]
    assert len({link.bounding_box()["y"] for link in page.locator(".bar nav a").all()}) == 1


def test_a_sessions_own_pages_do_not_call_it_untitled(demo):
    session = demo.session("discount rounding")
    for view in ("sessions", "circuit", "tokens"):
        html = demo.ask(f"{view}/{session}").text
        assert "Fix the discount rounding" in html and "Untitled" not in html


def test_every_view_has_a_json_route(demo):
    assert all(demo.json(path or "overview") for path in every_path(demo))
    assert "禁止" in demo.json("overview?lang=zh")["attention"]["items"][0]["reason"]


@pytest.mark.parametrize("viewport", [DESK, PHONE], ids=["desk", "phone"])
def test_a_false_claim_leads_from_the_overview_to_its_evidence(demo, tab, viewport):
    page = tab(demo.url, viewport)
    false = demo.json("overview")["claims"]["false"]
    page.locator("h1").get_by_role("link", name=re.compile(f"^{false} claim.* false")).click()
    expect(page.locator(".finding")).to_have_count(false)
    page.locator(".finding", has_text="all tests pass").get_by_role("link").click()
    verdict = page.locator(":target .verdict").first
    for part, words in ((".badge", "FAIL"), ("q", "all tests pass"), ("pre", "assert 7224 == 7225")):
        expect(verdict.locator(part)).to_contain_text(words)
        expect(verdict.locator(part)).to_be_in_viewport(ratio=1)
    verdict.get_by_role("link", name="pytest -q").click()
    expect(page.locator(":target").get_by_text("assert 7224 == 7225")).to_be_in_viewport()


def test_every_link_into_a_replay_has_its_anchor(demo):
    for words in ("discount rounding", "slow search", "Partial refunds"):
        html = demo.ask(f"sessions/{demo.session(words)}").text
        wanted = set(re.findall(r'#([et]\d+)"', html))
        assert wanted and wanted <= set(re.findall(r' id="(\w+)"', html))


def test_the_replay_nests_subagents_and_shows_context(demo, tab):
    page = tab(f"{demo.url}sessions/{demo.session('slow search')}")
    expect(page.locator(".spawn", has_text="Survey the indexer").locator(".nested .read")).to_contain_text(
        "shop/indexer.py"
    )
    expect(page.locator("#t1 .mcp")).to_contain_text("off this machine")
    page.locator(".chip summary", has_text="AGENTS.md").click()
    expect(page.get_by_text("Working on the shop")).to_be_visible()


def test_sessions_are_searched_and_filtered(demo, tab):
    page = tab(demo.url)
    page.keyboard.press("/")
    expect(page.get_by_label("Search")).to_be_focused()
    page.keyboard.type("back from LUNCH\n")
    expect(page.locator(".sessions [data-stop]")).to_have_text(["Fix the discount rounding at checkout"])
    page.locator(".match", has=page.locator("mark", has_text="lunch")).click()
    expect(page.locator(":target")).to_contain_text("lunch")
    page.go_back()
    page.get_by_label("Search").clear()
    page.get_by_text("Filters").click()
    for name, value in {"source": "codex", "rule": "R7", "verdict": "REVIEW"}.items():
        page.select_option(f"[name={name}]", value)
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".sessions [data-stop]")).to_have_text(
        ["Export orders as CSV", "Stop selling below zero stock"]
    )
    page.get_by_label("Until").fill("2001-01-01")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".empty")).to_contain_text("Nothing matches")


def test_cost_leads_from_a_project_to_its_dearest_session(demo, tab):
    page = tab(demo.url + "tokens")
    page.locator("#by-project a").first.click()
    dearest = page.locator("#dearest li a").first.inner_text()
    page.get_by_role("link", name="the dearest first").click()
    expect(page.locator(".sessions [data-stop]").first).to_have_text(dearest)
    assert page.input_value("[name=project]").startswith("~/")


def test_the_keyboard_reaches_a_session(demo, tab):
    page = tab(demo.url)
    page.keyboard.press("2")
    page.wait_for_url("**/sessions")
    for key in ("j", "j", "j", "k", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("Partial refunds, from plan to tests")


def test_arrow_keys_step_through_the_circuit(demo, tab):
    page = tab(f"{demo.url}circuit/{demo.session('Partial refunds')}")
    for key, turn, checks in (("ArrowRight", 1, "idle"), ("ArrowRight", 2, "lit"), ("ArrowLeft", 1, "idle")):
        page.keyboard.press(key)
        page.wait_for_url(f"**?turn={turn}")
        expect(page.locator(".wide .node.verify")).to_contain_class(checks)
    expect(page.locator(".lane li", has_text="Verified")).to_contain_text("PASS")


@pytest.mark.parametrize("viewport", [DESK, PHONE], ids=["desk", "phone"])
def test_no_wire_crosses_a_label(demo, tab, viewport):
    page = tab(f"{demo.url}circuit/{demo.session('slow search')}", viewport)
    wires, crossed = page.evaluate(CROSSINGS)
    assert wires > 12 and not crossed
    expect(page.locator(".wire.away").locator("visible=true")).to_have_count(4)


def test_rule_health_shows_findings_idle_rules_and_unmeasurable_clauses(demo, tab):
    page = tab(demo.url + "rules")
    expect(page.locator(".card", has_text="Rules that checked nothing")).to_contain_text("Index first")
    expect(page.locator(".card", has_text="Unmeasurable")).to_contain_text("A matter of taste.")
    page.locator(".rows").get_by_role("link", name="Verify before done").click()
    page.get_by_role("link", name="REVIEW", exact=True).click()
    expect(page.locator(".finding .badge")).to_have_text(["REVIEW"] * 2)


def test_a_loss_marker_leads_to_its_turn(demo, tab):
    page = tab(f"{demo.url}tokens/{demo.session('discount rounding')}")
    expect(page.locator("#injected li").first).to_contain_text("instructions")
    expect(page.get_by_text("Window: 200k")).to_be_visible()
    page.locator(".mark", has_text="C").click()
    expect(page.locator(":target")).to_contain_text("after 48 min idle")


def test_the_pages_totals_agree(demo):
    tokens, totals = demo.json("tokens")["spending"], demo.json("overview")["totals"]
    assert tokens["total"]["tokens"] == totals["tokens"]
    for facet in ("by_day", "by_model", "by_tool", "by_subagent"):
        assert sum(share["cost"] for share in tokens[facet]) == pytest.approx(tokens["total"]["cost"])


def test_a_stale_receipt_is_never_shown_as_a_pass(demo, tab):
    page = tab(f"{demo.url}receipts/{run_of(demo, 'nightly.csv')}")
    expect(page.locator("#now .badge")).to_have_text("REVIEW")
    expect(page.locator("#then .badge")).to_have_text("PASS")
    expect(page.locator(".PASS:not(.past)")).to_have_count(0)


def test_a_receipt_shows_its_distribution_worst_rows_and_interval(demo, tab):
    run = run_of(demo, "new-prompt.csv")
    metric = tab(f"{demo.url}receipts/{run}").locator(".metric").first
    for words in ("threshold 0.8", "coupons-10", "95% interval", "limit -0.02"):
        expect(metric).to_contain_text(words)
    assert [
        sum(distribution["counts"]) for distribution in demo.json(f"receipts/{run}")["distributions"]
    ] == [120, 120]


def test_a_point_of_a_metrics_history_leads_to_its_receipt(demo, tab):
    page = tab(demo.url + "history")
    assert page.locator(".trend circle").count() == sum(
        len(s["points"]) for s in demo.json("history")["series"]
    )
    page.locator(".trend a.FAIL").first.click()
    expect(page.locator("#then .badge")).to_have_text("FAIL")


def test_setup_and_work_items(demo, tab):
    page = tab(demo.url + "setup")
    expect(page.locator("tr", has_text="Keep money in whole cents")).to_contain_text("not covered")
    expect(page.locator("tr", has_text="warehouse")).to_contain_text("unused")
    page.locator(".bar").get_by_role("link", name="Work items").click()
    expect(page.locator(".work").first).to_contain_text("Partial refunds, from plan to tests")


def test_language_and_theme_are_remembered(demo, tab):
    page = tab(demo.url + "sessions?source=dsh#content")
    light = page.evaluate(background := "getComputedStyle(document.body).backgroundColor")
    page.get_by_role("link", name="Dark").click()
    page.get_by_role("link", name="中文").click()
    expect(page.locator("[name=source]")).to_have_value("dsh")
    assert page.url.endswith("#content")
    page.goto(demo.url + "receipts")
    assert page.inner_text("h1") == "收据" and page.evaluate(background) != light


def test_one_failure_shows_its_output_once(demo, tab):
    turn = tab(f"{demo.url}sessions/{demo.session('discount rounding')}").locator("#t3")
    expect(turn.locator(".verdict", has_text="R7")).to_have_count(2)
    expect(turn.locator(".verdict pre")).to_have_count(1)


def test_filters_and_tabs_keep_each_other(demo, tab):
    page = tab(demo.url + "claims?state=unchecked")
    page.get_by_text("Filters").click()
    page.select_option("[name=source]", "codex")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".tabs [aria-current]")).to_contain_text("Unchecked")
    page.locator(".bar").get_by_role("link", name="Sessions").click()
    expect(page.locator("[name=source]")).to_have_value("codex")
