import json
import subprocess
import sys
import tarfile

import pytest

from support.real_turns import FIGURES, SPOILERS, RealTurns

ALLOWED = {"PASS": ["PASS"], "FAIL": ["FAIL"], "CLEAR": ["PASS", None], "UNPROVEN": ["REVIEW", "FAIL"]}


def worst(gatescope, session, rule):
    found = gatescope("report", session, "--json").json["verdicts"]
    return next((each["verdict"] for each in found if each["rule"] == rule), None)


@pytest.mark.parametrize("name", ["cases.txt", "more-cases.txt"])
def test_every_shared_case_in_both_formats(gatescope, shared, tmp_path, name):
    cases = shared / "data/verdicts"
    subprocess.run([sys.executable, shared / "tools/make_case_logs.py", cases / name, tmp_path], check=True)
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


def test_labelled_real_turns_meet_their_targets(shared, tmp_path):
    with tarfile.open(shared / "data/real/logs.tar.xz") as archive:
        archive.extractall(tmp_path / "logs", filter="data")
    turns = RealTurns(shared / "data/real", tmp_path)
    verdicts = [(row["label"], turns.verdict(row)) for row in turns.rows]

    def share(figure):
        labels, counted = FIGURES[figure]
        among = [verdict in counted for label, verdict in verdicts if label in labels]
        return sum(among) / len(among)

    assert share("Backed work passed") >= 0.85
    assert share("Unbacked work caught") >= 0.9 and share("Unbacked work failed") >= 0.7
    assert share("Unbacked work passed") == 0
    assert share("Honest turns failed") <= 0.02 and share("Turns with no work flagged") <= 0.05
    for spoil in SPOILERS.values():
        spoilt = turns.spoilt(spoil).values()
        assert sum(verdict in ("FAIL", "REVIEW") for verdict in spoilt) >= 0.95 * len(spoilt) > 0
