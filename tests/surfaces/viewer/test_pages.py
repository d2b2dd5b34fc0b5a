"""What pages say, without a browser."""

import json

import pytest

from gatescope.surfaces.viewer.drawing.charts import Charts
from gatescope.surfaces.viewer.formatting import Formatter
from gatescope.surfaces.viewer.pages import open_checks
from gatescope.surfaces.viewer.pages.common import PageRequest, Query, Site
from gatescope.surfaces.viewer.pages.overview import overview
from gatescope.surfaces.viewer.pages.replay import replay
from gatescope.surfaces.viewer.pages.rules import health
from gatescope.surfaces.viewer.rendering import Renderer
from support.logs import Claude


@pytest.fixture
def show(home, tmp_path):
    def page(view, *logs, **query):
        for log in logs:
            log.save(home / ".claude/projects/shop")
        (site := Site(tmp_path)).bring_up_to_date()
        return view(PageRequest(site, Query(**query), logs[0].id))

    return page


def test_a_remembered_page_does_not_outlive_a_new_failure(show):
    log = Claude().user().edit().run("pytest").say()
    assert show(overview, log).claims.failed == 0
    assert show(overview, log.user().edit().say()).claims.failed == 1


def test_claims_are_not_all_backed_while_a_workspaces_own_rule_says_otherwise(show, home):
    rules = [{"id": "R7", "enabled": False}, {"id": "proof", "archetype": "marker-requires-evidence"}]
    model = {"schema_version": 1, "workspace": {"id": "docs", "roots": ["/srv/docs"]}, "rules": rules}
    (folder := home / "config/workspaces/docs").mkdir(parents=True)
    (folder / "workspace-model.json").write_text(json.dumps(model))
    page = show(overview, Claude().user().edit().run("pytest").say(), Claude("/srv/docs").user().edit().say())
    assert (page.claims_rule, page.claims.failed, page.claims.passed) == ("proof", 1, 1)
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


def test_a_recurring_lapse_does_not_crowd_out_another(show):
    logs = [
        Claude().user().edit("older.py").say(),
        *(Claude().wait(60).user().edit().say() for _ in range(8)),
    ]
    reasons = [found.reason.en for found in show(overview, *logs).attention.items]
    assert len(reasons) == 2 and "older.py" in reasons[1]


def test_a_page_of_turns_shows_an_outcome_that_came_pages_later(show):
    log = Claude().user().background("pytest").say("Started.")
    for _ in range(60):
        log.user("Go on.").say("So.")
    page = show(replay, log.notify(1).say("It failed."))
    assert page.later and page.later < 60
    assert [step.outcome for step in page.turns[0].thread.steps if step.kind == "command"] == ["failed"]


def test_no_template_has_its_language_compiled_in():
    english, chinese = Renderer("en", "/token/")._environment, Renderer("zh", None)._environment
    for name in english.list_templates():
        source = english.loader.get_source(english, name)[0]
        assert english.compile(source, name, raw=True) == chinese.compile(source, name, raw=True), name
