import pytest

from gatescope.base.verdict import Verdict
from gatescope.tools import check as check_tool
from gatescope.tools.catalog import TOOLS
from gatescope.tools.tool import Caller
from scores.samples import check, outcome, records


def test_judging_nothing_is_not_a_pass():
    assert Verdict.overall([]) is Verdict.REVIEW


def test_a_crash_is_review_and_quotes_nothing(gatescope, monkeypatch):
    def crash(*_):
        raise RuntimeError("text from the file")

    monkeypatch.setattr(check_tool, "judge_scores", crash)
    answer = check(gatescope, records(1))
    assert outcome(answer) == ("REVIEW", "INTERNAL_ERROR")
    assert "text from the file" not in str(answer)


@pytest.mark.parametrize(
    ("tool", "arguments", "fault"),
    [
        ("gate_check", {"archive_path": "a"}, "policy_path: is required"),
        ("gate_check", {"archive_path": "a\0", "policy_path": "p"}, "archive_path: must be a path"),
        ("gate_check", ["a", "p"], "must be an object"),
        ("gate_status", {"run_id": 7}, "run_id: must be text"),
        ("gate_list", {"limit": 201}, "limit: must be at most 200"),
        ("gate_list", {"session_id": "mine"}, "session_id: is not a known key"),
    ],
)
def test_wrong_arguments_name_the_field(tool, arguments, fault):
    answer = TOOLS[tool](arguments, Caller()).value("en")
    assert outcome(answer) == ("REVIEW", "ARGUMENTS_INVALID")
    assert fault in answer["reasons"][0]


@pytest.mark.parametrize("folder", ["", "state"])
def test_a_state_folder_that_is_not_absolute_is_an_error(gatescope, monkeypatch, tmp_path, folder):
    monkeypatch.setenv("GATESCOPE_STATE_DIR", folder)
    answer = check(gatescope, records(1))
    assert answer["verdict"] == "REVIEW"
    assert "GATESCOPE_STATE_DIR must be an absolute path" in answer["reasons"][0]
    assert {path.name for path in tmp_path.iterdir()} == {"scores.json", "policy.json"}


def test_a_plugin_that_cannot_load_is_reported_and_blocks_nothing(gatescope, install_plugin):
    install_plugin("import nonesuch")
    assert [failure["package"] for failure in gatescope("plugins", "--json").json["failed"]] == ["acme"]
    assert "Upgrade or uninstall acme." in gatescope("doctor").text
    assert check(gatescope, records(1))["verdict"] == "PASS"
