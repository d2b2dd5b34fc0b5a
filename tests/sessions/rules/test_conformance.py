import json
import subprocess
import sys

import pytest

ALLOWED = {"PASS": ["PASS"], "FAIL": ["FAIL"], "CLEAR": ["PASS", None], "UNPROVEN": ["REVIEW", "FAIL"]}


def worst(gatescope, session, rule):
    found = gatescope("report", session, "--json").json["verdicts"]
    return next((each["verdict"] for each in found if each["rule"] == rule), None)


def test_every_shared_case_in_both_formats(gatescope, shared, tmp_path):
    cases = shared / "data/verdicts"
    subprocess.run(
        [sys.executable, shared / "tools/make_case_logs.py", cases / "cases.txt", tmp_path], check=True
    )
    gatescope("ingest", tmp_path, "--model", cases / "workspace-model.json")
    expected = json.loads((tmp_path / "expected.json").read_text())
    wrong = [
        (case["case"], source)
        for case in expected
        for source, session in case["sessions"].items()
        if worst(gatescope, session, case["rule"]) not in ALLOWED[case["expect"]]
    ]
    assert expected and not wrong


@pytest.mark.parametrize("version", ["0.1.0-rc.8", "0.1.5-rc.1", "0.2.1-rc.2"])
def test_dsh_scenarios_get_their_evident_verdicts(gatescope, shared, version):
    folder = shared / "data/logs/dsh" / version
    gatescope("ingest", folder)
    sessions = {
        name[0]: next(iter(s["totals"]))
        for name, s in json.loads((folder / "truth.json").read_text()).items()
    }
    assert [worst(gatescope, sessions[letter], "R7") for letter in "abh"] == ["PASS", "FAIL", "PASS"]
