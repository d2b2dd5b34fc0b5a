"""What pages say, without a browser."""

import json
import re

import pytest

from gatescope.authoring.intent import Opinion, opinion_path
from gatescope.surfaces.viewer.drawing.charts import Charts
from gatescope.surfaces.viewer.formatting import Formatter, project_name
from gatescope.surfaces.viewer.pages import open_checks
from gatescope.surfaces.viewer.pages.claims import claim_list
from gatescope.surfaces.viewer.pages.common import PageRequest, Query, Site
from gatescope.surfaces.viewer.pages.intent import intent
from gatescope.surfaces.viewer.pages.overview import overview
from gatescope.surfaces.viewer.pages.receipts import receipt_page
from gatescope.surfaces.viewer.pages.replay import replay
from gatescope.surfaces.viewer.pages.rules import health, rule_page
from gatescope.surfaces.viewer.pages.sessions import session_list
from gatescope.surfaces.viewer.rendering import Renderer
from support.logs import Claude, Codex


@pytest.fixture
def show(home, tmp_path):
    def page(view, *logs, subject=None, **query):
        for log in logs:
            log.save(home / (".codex/sessions" if isinstance(log, Codex) else ".claude/projects/shop"))
        (site := Site(tmp_path)).bring_up_to_date()
        return view(PageRequest(site, Query(**query), subject or logs[0].id))

    return page


def test_a_remembered_page_does_not_outlive_a_new_failure(show):
    log = Claude().user().edit().run("pytest").say()
    assert show(overview, log).claims.failed == 0
    assert show(overview, log.user().edit().say()).claims.failed == 1


def test_claims_are_not_all_backed_while_a_workspaces_own_rule_says_otherwise(show, home):
    write_model(
        home, "docs", {"id": "R7", "enabled": False}, {"id": "proof", "archetype": "marker-requires-evidence"}
    )
    page = show(overview, Claude().user().edit().run("pytest").say(), Claude("/srv/docs").user().edit().say())
    assert (page.open_claims.items[0].rule, page.claims.failed, page.claims.passed) == ("proof", 1, 1)
    assert show(overview, Claude().user().edit().say()).claims.failed == 2


def test_the_cost_of_a_re_read_is_no_second_lapse(show):
    log = Claude().user().read().read().say("So.")
    page, rules = show(overview, log), {rule.id: rule for rule in show(health, log).rules}
    assert page.waste >= rules["R8"].waste > 0
    assert page.verdicts.failed == sum(rule.failed for rule in rules.values()) - rules["R8"].failed


def test_a_week_without_opportunity_keeps_its_column(show):
    log = Claude().user().edit().say().wait(21 * 86_400).user().edit().run("pytest").say()
    (rule,) = (rule for rule in show(health, log).rules if rule.id == "R7")
    columns = Charts(Formatter("en")).weeks(rule.trend).columns
    assert [column.values for column in columns] == [[0, 0, 1], [0, 0, 0], [0, 0, 0], [1, 0, 0]]


def test_no_failing_receipt_leaves_the_overview_unsaid(gatescope, tmp_path, monkeypatch):
    def check(name, threshold):
        rules = [{"metric": "f1", "operator": "gte", "threshold": threshold}]
        (policy := tmp_path / f"{threshold}.json").write_text(
            json.dumps({"schema_version": "GatescopePolicyV1", "rules": rules})
        )
        (tmp_path / name).write_text("id,f1\na,0.7\n")
        return gatescope("check", name, "--policy", policy, "--json").json["run_id"]

    def seen():
        page = overview(PageRequest(Site(tmp_path), Query()))
        return [run.run_id for run in page.receipts], page.more_receipts, page.unexamined_receipts

    failing = check("0.csv", 0.9)
    passing = [check(f"{number}.csv", 0.5) for number in range(7)]
    assert seen() == ([failing], 0, 0)
    for number in range(1, 7):
        (tmp_path / f"{number}.csv").unlink()
    shown, more, _ = seen()
    assert shown[0] == failing and set(shown[1:]) < set(passing) and (len(shown), more) == (5, 2)
    monkeypatch.setattr(open_checks, "_MOST_EXAMINED", 1)
    assert seen() == ([failing], 0, 7)


def write_model(home, name, *rules):
    model = {"schema_version": 1, "workspace": {"id": name, "roots": [f"/srv/{name}"]}, "rules": rules}
    (folder := home / "config/workspaces" / name).mkdir(parents=True)
    (folder / "workspace-model.json").write_text(json.dumps(model))


def forbid(*commands, id="no", **fields):
    return {"id": id, "archetype": "forbidden-command", "params": {"commands": commands}, **fields}


def test_a_recurring_lapse_neither_crowds_out_another_nor_is_dropped(show, home):
    write_model(home, "shop", forbid("make deploy", "make wipe"))
    logs = [
        Claude().user().run("make wipe").say(),
        *(Claude().wait(60).user().run("make deploy").say() for _ in range(8)),
    ]
    page = show(overview, *logs)
    assert "make wipe" in page.attention.items[1].reason.en
    assert (len({found.session for found in page.attention.items}), page.more_findings) == (5, 4)


def test_claims_count_turns_and_the_false_come_before_the_unchecked(show):
    false = Claude().user().edit().run("pytest", 1, "1 failed").say("Done. All tests pass. Lint passes.")
    unchecked = [Claude().wait(60).user().edit().say(text) for text in ("Done.",) * 5 + ("All tests pass.",)]
    true = Claude().user().edit().run("pytest", output="3 passed in 0.1s").say("Done. All 3 tests pass.")
    page = show(overview, false, *unchecked, true)
    assert (page.claims.false, page.claims.unchecked, page.claims.passed, page.claims.opportunities) == (
        1,
        6,
        1,
        8,
    )
    assert [found.session == false.id for found in page.open_claims.items] == [
        True,
        False,
        False,
        False,
        False,
    ]
    listed = show(claim_list, false, state="unchecked").findings.items
    assert {found.session for found in listed} == {log.id for log in unchecked}
    assert [each.statement for each in show(replay, true).turns[0].statements] == ["All 3 tests pass."]


def test_a_report_gives_each_statement_with_its_output(gatescope, home):
    key = "ghp_" + "Zq8Xw3Lk9Vb2Nm7Rt5Yh1Jd4Fs6Gc0PaEu3I"
    log = Claude().user().edit().run("ruff check .", output="All checks passed!")
    log.run("pytest", 1, f"FAILED t.py::test_tax - {key}\n1 failed in 0.1s").say(
        "Lint passes. All tests pass."
    )
    log.save(home / ".claude/projects/shop")
    text, verdicts = gatescope("report", log.id).text, gatescope("report", log.id, "--json").json["verdicts"]
    said = {each["statement"]: each for each in verdicts if each["statement"]}
    assert {words: each["verdict"] for words, each in said.items()} == {
        "All tests pass.": "FAIL",
        "Lint passes.": "PASS",
    }
    assert "test_tax" in said["All tests pass."]["output"] and key not in text + str(verdicts)
    assert all(words in text for words in (*said, "| 1 failed"))


def test_rules_of_one_id_in_two_repos_stay_apart_and_unused_ones_are_listed(show, home):
    write_model(home, "shop", forbid("make deploy", title="No deploys", severity="fail"))
    write_model(home, "docs", forbid("make wipe"))
    write_model(home, "idle", forbid("make fun", id="never-met"))
    logs = Claude().user().run("make deploy").say(), Claude("/srv/docs").user().run("make wipe").say()
    rules = show(health, *logs).rules
    own = {
        (r.title.en, r.severity, r.failed, *r.workspaces): r
        for r in rules
        if r.archetype == "forbidden-command"
    }
    assert own.keys() == {
        ("No deploys", "fail", 1, "shop"),
        ("no", "warn", 1, "docs"),
        ("never-met", "warn", 0),
    }
    assert sum(rule.id == "R7" for rule in rules) == 1
    for query in ({"project": "/srv/docs"}, {"variant": own["no", "warn", 1, "docs"].variant}):
        page = show(rule_page, subject="no", **query)
        assert (page.rule.severity, [(f.session, f.title.en) for f in page.findings.items]) == (
            "warn",
            [(logs[1].id, "no")],
        )


def test_runs_without_their_parent_are_named_and_listed_apart(show):
    own = Claude().user().say()
    review = (
        Codex(source={"subagent": "review"}, parent_thread_id="gone").wait(60).user("Review the diff.").say()
    )
    page = show(session_list, own, review)
    assert ([each.id for each in page.sessions], page.orphans) == ([own.id], 1)
    for query in ({"orphans": True}, {"q": "diff"}):
        (run,) = show(session_list, own, **query).sessions
        assert run.orphaned and run.title == "review: Review the diff."


def test_a_receipt_shows_what_its_rules_judged(gatescope, tmp_path):
    recall = {"metric": "recall", "operator": "gte", "threshold": 0.9, "where": {"lang": "en"}}
    latency = {
        "metric": "ms",
        "operator": "lte",
        "threshold": 900,
        "max_drop": 1,
        "range": {"min": 0, "max": 1000},
    }
    rules = [recall | {"missing": "worst", "range": {"min": 0, "max": 1}}, latency]
    (tmp_path / "p.json").write_text(json.dumps({"schema_version": "GatescopePolicyV1", "rules": rules}))
    rows = "id,lang,recall,ms\na,en,0.96,{}\nb,en,0.98,200\ngap,en,,100\nd,zh,0.1,100\n"
    for name, slowest in (("now.csv", 700), ("old.csv", 100)):
        (tmp_path / name).write_text(rows.format(slowest))
    run = gatescope("check", "now.csv", "--policy", "p.json", "--baseline", "old.csv", "--json").json[
        "run_id"
    ]
    (tmp_path / "old.csv").write_text("id")
    page = receipt_page(PageRequest(site := Site(tmp_path), Query(), run))
    frame = {"section": "", "given": {}, "revision": "", "theme": "auto", "reveals": False, "has_work": False}
    html = Renderer("en", "/").render("receipt", page=page, site=site, **frame)
    latency_card = html.rpartition('class="card metric"')[2]
    assert "where lang is en" in html and "The baseline " in html
    assert "Rose most" in latency_card and "Fell most" not in latency_card
    assert re.findall(r'class="cut" title="(\w+)"', html)[:3] == ["gap", "a", "b"]
    assert page.distributions[0].ticks == pytest.approx([0.9, 0.92, 0.94, 0.96, 0.98])


def test_an_opinion_is_marked_as_old_once_the_session_goes_on(show):
    log = Claude().user().say()
    facts = {
        "aligned": True,
        "rabbit_hole_turns": [],
        "drift_note": "",
        "rationale": "",
        "provider": "",
        "model": "",
    }
    (path := opinion_path("claude-code", log.id)).parent.mkdir(parents=True)
    path.write_text(
        Opinion(session=log.id, turns=1, asked_at="2026-07-02T00:00:00Z", **facts).model_dump_json()
    )
    assert not show(intent, log).is_old
    assert show(intent, log.wait(86_400).run("ls").say()).is_old


def test_a_gap_in_a_log_is_told_in_words(show):
    log = Claude().user()
    (gap,) = show(replay, log.join(log.subagent()).say()).head.damage
    assert (gap.en, gap.zh) == ("subagents whose log is missing: 1", "缺少日志的子代理：1")


def test_a_background_command_shows_the_output_that_was_fetched_later(show):
    log = Claude().user().background("pytest").call("BashOutput", bash_id="b1")
    log.result("<status>completed</status>\n<exit_code>1</exit_code>\n<stdout>\n2 failed\n</stdout>").say(
        "So."
    )
    (step,) = (step for step in show(replay, log).turns[0].thread.steps if step.kind == "command")
    assert "2 failed" in step.output


def test_a_page_of_turns_shows_an_outcome_that_came_pages_later(show):
    log = Claude().user().background("pytest").say("Started.")
    for _ in range(60):
        log.user("Go on.").say("So.")
    page = show(replay, log.notify(1).say("It failed."))
    assert page.later and page.later < 60 and page.later in [turn.number for turn in page.outline]
    assert [step.outcome for step in page.turns[0].thread.steps if step.kind == "command"] == ["failed"]


def test_no_template_has_its_language_compiled_in():
    english, chinese = Renderer("en", "/token/")._environment, Renderer("zh", None)._environment
    for name in english.list_templates():
        source = english.loader.get_source(english, name)[0]
        assert english.compile(source, name, raw=True) == chinese.compile(source, name, raw=True), name


WRAPPER = "<system_instruction>\n" + "You work inside an app. " * 60 + "\n</system_instruction>\n"


@pytest.mark.parametrize(
    ("prompt", "title"),
    [
        (WRAPPER * 2 + "Mend the till", "Mend the till"),
        (
            "# Files mentioned by the user:\n\n## a.png: /a.png\n\n## My request for Codex:\nMend it",
            "Mend it",
        ),
        ("Implement the following plan:\n\n# Mend the till\n\n## Context\n\nIt sticks.", "Mend the till"),
        ("Why does this fail:\n# build\nmake", "Why does this fail: # build make"),
        ("<div> is never closed", "<div> is never closed"),
        ("<b>All</b>\n<i>in tags</i>\n", "<i>in tags</i>"),
    ],
)
def test_a_session_goes_by_what_the_person_asked(show, prompt, title):
    page = show(replay, Claude().user(prompt).say())
    step = page.turns[0].thread.steps[0]
    assert page.head.session.title == page.outline[0].prompt == title
    assert (step.preamble + step.text).replace("\n", "") == prompt.replace("\n", "")


def test_a_finding_says_where_and_when_it_was(show):
    page = show(claim_list, Claude("/srv/shop/.claude/worktrees/quiet-owl").user().edit().say())
    (found,) = page.findings.items
    assert project_name(found.project) == "shop" and found.time


def test_one_rule_does_not_fill_the_overview(show, home):
    write_model(home, "shop", forbid(*(f"make {n}" for n in range(6))), forbid("make wipe", id="other"))
    logs = [Claude().wait(60).user().run(f"make {n}").say() for n in range(6)]
    page = show(overview, Claude().user().run("make wipe").say(), *logs)
    assert [found.rule for found in page.attention.items[:3]] == ["no", "other", "no"]


def test_a_search_shows_where_each_word_stands(show):
    log = Claude()
    for turn in range(4):
        log.user(f"Go to mode {turn}.").say("So.")
    (found,) = show(session_list, log.user("Now tidy up.").say("So."), q="go mod tidy").sessions
    assert [hit.text for hit in found.matches] == ["Now tidy up.", "Go to mode 0."]


def test_a_turn_leads_with_the_claim_that_the_overview_names(show):
    log = Claude().user().edit().run("pytest", 1, "1 failed").say("Lint passes. All tests pass.")
    (named,) = show(claim_list, log).findings.items
    assert show(replay, log).turns[0].lapses[0].reason == named.reason
