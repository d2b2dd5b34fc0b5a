import subprocess
import sys

import pytest

from gatescope.surfaces.cli import cli
from scores.samples import check, outcome, policy, reader_plugin, records, write


@pytest.mark.parametrize(
    ("score", "verdict", "code", "passed"),
    [(1, "PASS", 0, True), (0, "FAIL", 1, False), (None, "REVIEW", 2, None)],
)
def test_check_and_status_exit_with_the_verdict(gatescope, score, verdict, code, passed):
    command = "check", write("scores.json", records(score)), "--policy", write("policy.json", policy())
    text, document = gatescope(*command), gatescope(*command, "--json")
    assert text.code == document.code == gatescope("status", document.json["run_id"]).code == code
    assert [line.split(":")[0] for line in text.text.splitlines()] == [verdict, "Why", "Next", "Run"]
    assert (document.json["verdict"], document.json["gate_passed"]) == (verdict, passed)


def test_the_text_stays_short_however_many_rules_fail(gatescope):
    names = [f"metric_{n}" for n in range(40)]
    rules = [policy()["rules"][0] | {"metric": name} for name in names]
    answer = check(gatescope, [dict.fromkeys(names, 0)], policy(*rules))
    lines = gatescope("status", answer["run_id"]).text.splitlines()
    assert (len(answer["reasons"]), len(lines), lines[7]) == (40, 10, "Why: and 34 more.")


@pytest.mark.parametrize("arguments", [("check", "a"), ("list", "--limit", "many"), ("nonesuch",)])
def test_a_usage_error_exits_2_and_is_json_on_request(gatescope, arguments):
    text, document = gatescope(*arguments), gatescope(*arguments, "--json")
    assert text.code == document.code == 2
    assert "Usage:" in text.stderr
    assert outcome(document.json) == ("REVIEW", "USAGE_ERROR")


@pytest.mark.parametrize("command", cli.commands)
def test_every_command_has_help(gatescope, command):
    result = gatescope(command, "--help")
    assert (result.code, result.text.lower().split()[:3]) == (0, ["usage:", "gatescope", command])


def test_a_receipt_is_shown_in_the_readers_language(gatescope, monkeypatch):
    run = check(gatescope, records(1))["run_id"]
    monkeypatch.setenv("GATESCOPE_LANG", "zh")
    assert gatescope("status", run).text.startswith("PASS\n原因：faithfulness：1 行的均值 1 >= 0.8。\n")


def test_doctor_is_ready_and_leaves_no_probe(gatescope, state):
    result = gatescope("doctor", "--engine", "builtin-threshold-v2", "--json")
    assert (result.code, result.json["ready"]) == (0, True)
    assert {path.name for path in state.iterdir()} == {"sessions.sqlite3", "writer.lock", "writer-pid.lock"}


def test_doctor_gives_a_fix_for_each_fault(gatescope, state):
    state.write_text("a file stands in the folder's way")
    result = gatescope("doctor", "--engine", "nonesuch", "--json")
    fixes = {item["name"]: item["fix"] for item in result.json["checks"] if item["state"] == "failed"}
    assert result.code == 2
    assert "GATESCOPE_STATE_DIR" in fixes["state"]
    assert "builtin-threshold-v2" in fixes["engine"]


def test_plugins_names_each_components_package(gatescope, install_plugin):
    install_plugin(reader_plugin())
    packages = {
        reader["name"]: reader["package"] for reader in gatescope("plugins", "--json").json["readers"]
    }
    assert (packages["ragas-records-v1"], packages["acme"]) == ("gatescope", "acme")


def test_a_plugin_that_prints_leaves_the_json_whole(gatescope, install_plugin):
    install_plugin(reader_plugin(read="print('noise')"))
    assert check(gatescope, {})["verdict"] == "PASS"


def test_the_bundled_example_passes_in_a_real_process(checkout):
    command = [sys.executable, "-m", "gatescope", "check", "scores.json", "--policy", "policy.json"]
    result = subprocess.run(command, cwd=checkout / "examples/ragas", capture_output=True, text=True)
    assert (result.returncode, result.stdout.splitlines()[0], result.stderr) == (0, "PASS", "")
