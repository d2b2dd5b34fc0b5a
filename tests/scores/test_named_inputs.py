"""One policy over several files."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gatescope.base.evidence import Evidence
from gatescope.scores.policy import loosenings
from scores.samples import cases, gate, outcome, write


def section(path, **rule):
    return {"path": path, "rules": gate(rule)["rules"]}


def policy(name="gate.json", **inputs):
    return write(name, {"schema_version": "GatescopePolicyV1", "inputs": inputs})


@pytest.fixture
def two(gatescope):
    write("a.json", cases(1))
    write("b.json", cases(1))
    policy(first=section("a.json"), second=section("b.json"))
    return lambda *options: gatescope("check", "--policy", "gate.json", "--json", *options).json


def test_the_example_passes_unchanged_and_names_the_case_after_one_regression(gatescope, checkout, tmp_path):
    def measure(folder):
        subprocess.run([sys.executable, "-B", "measure.py", folder], check=True, capture_output=True)
        return gatescope("check", folder, "--policy", "gate.toml", "--baseline", "main", "--json").json

    shutil.copytree(checkout / "examples/project", tmp_path, dirs_exist_ok=True)
    unchanged = measure("main")
    assert [(m["input"], m["verdict"]) for m in unchanged["metrics"]] == [
        (name, "PASS") for name in ("tests", "coverage", "routing")
    ]
    source = Path("shop/support.py")
    source.write_text(source.read_text().replace('"broken", ', ""))
    regressed = measure("reports")
    assert outcome(regressed) == ("FAIL", "NEW_FAILURES")
    assert regressed["reasons"][0].endswith("The lamp arrived broken.")
    assert f"Why: {regressed['reasons'][0]}" in Path("README.md").read_text()


def test_one_receipt_binds_every_input(gatescope, two):
    run = two()["run_id"]
    status = gatescope("status", run, "--json").json
    assert (status["verdict"], list(status["files"])) == ("PASS", ["policy", "input:first", "input:second"])
    attestation = gatescope("export", run, "--format", "attestation", "--json").json["path"]
    verified = gatescope("verify", attestation, ".", "--json").json
    assert (verified["verdict"], verified["recomputed"]) == ("PASS", True)
    write("b.json", cases(0.9))
    assert outcome(gatescope("status", run, "--json").json) == ("REVIEW", "INPUT_CHANGED")


@pytest.mark.parametrize(
    ("content", "code"), [(None, "INPUT_ABSENT"), ("", "INPUT_ABSENT"), ("[{", "JSON_INVALID")]
)
def test_an_input_that_is_absent_or_broken_is_review_and_hides_no_fail(two, content, code):
    Path("b.json").unlink() if content is None else write("b.json", content)
    answer = two()
    assert (outcome(answer), answer["reasons"][0][:8]) == (("REVIEW", code), "[second]")
    write("a.json", cases(0))
    assert outcome(two()) == ("FAIL", "THRESHOLD_FAILED", code)


def test_only_an_input_that_compares_needs_its_baseline(two):
    policy(first=section("a.json", max_new_failures=0), second=section("b.json"))
    assert outcome(two("--baseline", "main")) == ("REVIEW", "BASELINE_MISSING")
    Path("main").mkdir()
    write("main/a.json", cases(1))
    assert two("--baseline", "main")["verdict"] == "PASS"


@pytest.mark.parametrize("format", ["json", "md", "pr", "share", "junit"])
def test_an_exact_comparison_of_named_inputs_exports_in_every_format(gatescope, two, format):
    policy(first=section("a.json", max_drop=0, comparison="exact"))
    exported = gatescope("export", two("--baseline", ".")["run_id"], "--format", format, "-o", "-")
    assert (exported.code, "faithfulness" in exported.text) == (0, True)


def test_a_warning_stays_visible_beside_another_inputs_fail(two):
    policy(first=section("a.json", threshold=2), second=section("b.json", threshold=2, severity="warn"))
    assert two()["notes"][0].startswith("[second] Warning only")


def test_a_star_must_match_one_file(two):
    policy(first=section("a*.json"))
    assert two()["verdict"] == "PASS"
    write("a2.json", cases(0))
    assert "2 files match" in two()["reasons"][0]


@pytest.mark.parametrize("path", ["/etc/a.json", "../a.json", "C:\\a.json", ""])
def test_a_path_that_leaves_the_folder_is_refused(two, path):
    policy(first=section(path))
    assert outcome(two()) == ("REVIEW", "POLICY_INVALID")


def test_files_and_folders_are_not_mixed_up(gatescope, two):
    assert outcome(two("a.json")) == outcome(two("--baseline", "a.json")) == ("REVIEW", "FOLDER_NEEDED")
    write("gate.json", gate())
    assert outcome(two()) == ("REVIEW", "ONE_FILE_NEEDED")
    write("gate.json", gate(inputs={"first": section("a.json")}))
    assert outcome(two()) == ("REVIEW", "POLICY_INVALID")


def test_dropping_swapping_or_easing_an_input_is_a_loosening(gatescope):
    def looser(**inputs):
        files = (policy("old.json", a=section("a.json"), b=section("b.json")), policy("new.json", **inputs))
        return [each.en for each in loosenings(*(Evidence(Path(f), Path(f).read_bytes()) for f in files))]

    assert looser(a=section("a.json"), b=section("b.json"), c=section("c.json")) == []
    assert looser(a=section("a.json")) == looser(a=section("a.json"), b=section("a.json")) != []
    assert looser(a=section("a.json"), b=section("b.json", threshold=0.5)) == [
        "[b] faithfulness: threshold went from 0.8 to 0.5."
    ]
