"""What pages say, without a browser."""

import json

import pytest

from gatescope.surfaces.viewer.pages.common import Ask, Query, Site
from gatescope.surfaces.viewer.pages.overview import overview
from gatescope.surfaces.viewer.pages.replay import replay
from gatescope.surfaces.viewer.rendering import Renderer
from support.logs import Claude


@pytest.fixture
def show(home, tmp_path):
    def page(view, *logs, **query):
        for log in logs:
            log.save(home / ".claude/projects/shop")
        (site := Site(tmp_path)).bring_up_to_date()
        return view(Ask(site, Query(**query), logs[0].id))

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
    assert (page.claims_rule, page.claims.failed) == ("proof", 1)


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
