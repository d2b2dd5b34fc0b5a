import pytest


def test_the_examples_are_valid(gatescope, checkout):
    paths = (checkout / "examples/ragas/policy.json", checkout / "examples/baseline/policy.toml")
    outcome = gatescope("validate", *paths, "--json")
    assert (outcome.code, [file["kind"] for file in outcome.json["files"]]) == (0, ["policy", "policy"])


@pytest.mark.parametrize(
    ("sections", "named"),
    [
        ({"schema_version": 2}, "version"),
        ({"rulez": []}, "rules"),
        ({"workspace": {"root": ["/srv"]}}, "roots"),
        ({"rules": [{"id": "x", "archetype": "retry-lop", "enabled": False}]}, "retry-loop"),
        ({"rules": [{"id": "R3", "params": {"threshold": "many"}}]}, "threshold"),
        ({"gates": [{"id": "G", "binds": ["R99"]}]}, "R99"),
        ({"work_items": {"convention": {"root": "."}}}, "glob"),
    ],
)
def test_a_models_fault_is_named(shop, gatescope, sections, named):
    outcome = gatescope("validate", shop.write("m.json", {"schema_version": 1} | sections), "--json")
    assert outcome.code == 1 and named in outcome.json["files"][0]["problems"][0]


def test_one_bad_file_fails_all_and_hides_no_other(shop, gatescope):
    shop.write("good.json", {"schema_version": 1})
    shop.write("cut.json", '{"schema_version": 1, "rules": [')
    shop.write("policy.json", {"schema_version": "GatescopePolicyV1"})
    outcome = gatescope("validate", "cut.json", "policy.json", "gone.json", "good.json", "--json")
    assert outcome.code == 1
    assert [bool(file["problems"]) for file in outcome.json["files"]] == [True, True, True, False]


def test_nothing_to_check_is_not_valid(shop, gatescope):
    assert gatescope("validate").code == 2


def test_a_model_as_people_type_it_is_valid(shop, gatescope):
    typed = {
        "schema_version": "1",
        "workspace": {"id": "shop", "label": None},
        "roles": [{"pattern": "src/", "match": "Prefix", "boundary": "LOCAL "}],
        "checks": [{"commands": ["./qa"], "kind": "Test"}],
        "work_items": {"convention": {"glob": "plans/*.md", "noun": None}, "items": None},
    }
    assert gatescope("validate", shop.write("m.json", typed)).code == 0
