"""`/gatescope setup`: from instructions, through the agent, to the person's approval."""

import pytest

from gatescope.tools.authoring.propose import begin_setup
from gatescope.tools.catalog import TOOLS
from gatescope.tools.tool import Caller

CLAUSE = "Debug output has no place in the shop."
RULE = {
    "id": "no-print",
    "archetype": "forbidden-content",
    "params": {"patterns": [r"print\("]},
    "severity": "fail",
    "canon": f"AGENTS.md: {CLAUSE}",
}


@pytest.fixture
def begun(shop):
    shop.write("AGENTS.md", f"Use pnpm, not npm.\n\n{CLAUSE}\n")
    shop.store(shop.session().edit(new="print(1)").run("npm i").say())
    return begin_setup({"tool_prefix": "gs_"}, Caller(shop.root)).value("en")


def propose(shop, *rules):
    return TOOLS["propose_rules"]({"rules": list(rules)}, Caller(shop.root)).value("en")


def test_the_plain_rules_are_previewed_and_the_rest_go_to_the_agent(begun, shop):
    assert [(rule["id"], rule["preview"]["failed"]) for rule in begun["rules"]] == [("no-npm", 1)]
    assert all(
        words in begun["brief"] for words in ("gs_propose_rules", CLAUSE, "forbidden-content", "unless_asked")
    )
    assert "pnpm" not in begun["brief"] and not shop.model_path.exists()


def test_only_what_the_person_approves_reaches_the_model(begun, shop, gatescope):
    previews = {rule["id"]: rule["preview"]["failed"] for rule in propose(shop, RULE)["rules"]}
    assert previews == {"no-npm": 1, "no-print": 1}
    assert "approve_rules" not in TOOLS and not shop.model_path.exists()
    assert "no-npm, no-print" in gatescope("approve", "no-prints").text
    assert gatescope("approve", "no-print").code == 0
    assert [rule["id"] for rule in shop.model["rules"]] == ["no-print"]
    assert gatescope("approve", "--json").json["ids"] == ["no-npm"]
    assert gatescope("approve").code == 2


def test_a_committed_model_gets_a_patch(shop, gatescope):
    committed = shop.write(".gatescope/workspace-model.json", {"schema_version": 1})
    propose(shop, RULE)
    assert "no-print" in gatescope("approve", "--json").json["patch"]
    assert "no-print" not in committed.read_text()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"id": "R7"}, "already has"),
        ({"params": {"patterns": ["("]}}, "unclosed"),
        ({"archetype": "x"}, "not installed"),
    ],
)
def test_a_bad_proposal_is_refused_alone(begun, shop, change, words):
    answer = propose(shop, RULE | {"id": "other"} | change, RULE)
    assert words in answer["notes"][0]
    assert [rule["id"] for rule in answer["rules"]] == ["no-npm", "no-print"]
