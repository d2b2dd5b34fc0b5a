"""Coverage reports, as coverage.py writes them, against its own totals."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from scores.samples import check_file, gate, outcome, summary, write

REPORTS = {"coverage.xml": "cobertura", "coverage.json": "coverage-json", "coverage.lcov": "lcov"}


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    """A small file that is wholly covered, beside a large one that is hardly run."""
    folder = tmp_path_factory.mktemp("measured")
    (folder / "small.py").write_text("import large\n")
    (folder / "large.py").write_text(
        "def unused(x):\n    if x:\n" + "        x += 1\n" * 15 + "if unused:\n    pass\n"
    )
    steps = [["run", "--branch", "--source=.", "small.py"], ["xml"], ["json"], ["lcov"]]
    for step in steps:
        subprocess.run([sys.executable, "-m", "coverage", *step], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.mark.parametrize("name", REPORTS)
def test_the_mean_is_the_tools_own_total_and_no_mean_of_files(gatescope, measured, name):
    totals = json.loads((measured / "coverage.json").read_bytes())["totals"]
    found = summary(gatescope, measured / name)
    assert (found["format"], found["rows"]) == (REPORTS[name], 2)
    assert (
        found["metrics"]["line_coverage"]["mean"] == totals["covered_lines"] / totals["num_statements"] == 0.2
    )
    assert found["metrics"]["branch_coverage"]["mean"] == totals["covered_branches"] / totals["num_branches"]
    verdicts = [
        check_file(gatescope, measured / name, gate({"metric": "line_coverage", "threshold": limit}))[
            "verdict"
        ]
        for limit in (0.2, 0.21)
    ]
    assert verdicts == ["PASS", "FAIL"]


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_that_was_cut_short_never_passes(gatescope, measured, name):
    cut = write(name, (measured / name).read_text()[:-30])
    assert (
        check_file(gatescope, cut, gate({"metric": "line_coverage", "threshold": 0}))["verdict"] == "REVIEW"
    )


def lcov(name, **files):
    """Each file is given as a string of its lines' hits."""
    records = (
        f"TN:\nSF:{path}\n"
        + "".join(f"DA:{n},{hits}\n" for n, hits in enumerate(lines, 1))
        + "end_of_record\n"
        for path, lines in files.items()
    )
    return write(name, "".join(records))


def against(gatescope, before, after, **rule):
    policy = gate({"metric": "line_coverage", "threshold": None, "max_drop": 0.05} | rule)
    return check_file(
        gatescope, lcov("now.info", **after), policy, "--baseline", lcov("before.info", **before)
    )


def test_a_new_file_without_tests_lowers_the_total(gatescope):
    answer = against(gatescope, {"a": "111"}, {"a": "111", "b": "0"}, comparison="exact")
    assert (outcome(answer), answer["metrics"][0]["baseline"]["change"]) == (
        ("FAIL", "DROP_CONFIRMED"),
        -0.25,
    )


def test_leaving_a_file_out_of_the_measurement_makes_no_pass(gatescope):
    answer = against(gatescope, {"a": "111", "b": "0"}, {"a": "111"}, comparison="exact")
    assert outcome(answer) == ("REVIEW", "BASELINE_INCOMPLETE")


def test_coverage_has_no_interval(gatescope):
    assert outcome(against(gatescope, {"a": "1"}, {"a": "1"})) == ("REVIEW", "INTERVAL_INAPPLICABLE")


def test_records_of_one_file_are_merged_by_line(gatescope):
    both = Path(lcov("a.info", a="100")).read_text() + Path(lcov("b.info", a="110")).read_text()
    assert summary(gatescope, "both.info", both)["metrics"]["line_coverage"]["mean"] == 2 / 3


def test_lines_that_were_counted_but_are_gone_rule_out_a_pass(gatescope):
    file = write("a.info", "SF:a\nDA:1,1\nLF:2\nLH:1\nend_of_record\n")
    assert outcome(check_file(gatescope, file, gate({"metric": "line_coverage"}))) == ("REVIEW", "LINES_LOST")
