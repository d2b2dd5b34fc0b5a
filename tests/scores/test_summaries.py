"""Files of finished figures: a flat summary, lm-eval's results and pytest-benchmark."""

import json
from pathlib import Path

import pytest

from scores.samples import check, check_file, gate, outcome, summary, write

BENCHMARKS = Path(__file__).with_name("written") / "pytest-benchmark.json"
"""Written by pytest-benchmark, less its facts about the machine."""


def test_a_flat_summary_is_held_to_a_threshold(gatescope):
    figures = {"model": "small", "accuracy": 0.91, "test": {"f1": 0.7}}
    assert check(gatescope, figures, gate({"metric": "accuracy"}))["reasons"] == ["accuracy: 0.91 >= 0.8."]
    assert outcome(check(gatescope, figures, gate({"metric": "test.f1"}))) == ("FAIL", "THRESHOLD_FAILED")
    assert check(gatescope, figures | {"accuracy": None}, gate({"metric": "accuracy"}))["verdict"] == "REVIEW"


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ({"row_threshold": 0.5}, "SUMMARY_HAS_NO_ROWS"),
        ({"aggregation": "min"}, "SUMMARY_HAS_NO_ROWS"),
        ({"max_new_failures": 0, "pass_at": 0.5}, "SUMMARY_HAS_NO_ROWS"),
        ({"max_drop": 0.5}, "INTERVAL_INAPPLICABLE"),
        ({"max_drop": 0.5, "undecided": "warn"}, "INTERVAL_INAPPLICABLE"),
        ({"max_drop": 0.01, "comparison": "exact"}, "DROP_CONFIRMED"),
    ],
)
def test_a_summary_says_what_cannot_apply_to_it(gatescope, rule, code):
    before = write("before.json", {"faithfulness": 0.95})
    answer = check(gatescope, {"faithfulness": 0.91}, gate(rule), "--baseline", before)
    assert (answer["reason_codes"], answer["gate_passed"] is True) == ([code], False)


def test_lm_evals_results_are_a_figure_for_each_task_and_filter(gatescope):
    results = {"qa": {"alias": "qa", "acc,none": 0.9, "acc_stderr,none": "N/A"}, "math": {"acc,strict": 0.5}}
    file = write("results_1.json", {"results": results, "n-shot": {}})
    assert list(summary(gatescope, file)["metrics"]) == ["acc"]
    assert outcome(check_file(gatescope, file, gate({"metric": "acc"}))) == ("REVIEW", "SYSTEMS_POOLED")
    answer = check_file(gatescope, file, gate({"metric": "acc", "where": {"task": "math"}}))
    assert answer["reasons"] == ["acc [task=math] [filter=strict]: 0.5 < 0.8."]
    assert check_file(gatescope, file, gatescope("scores", file, "--policy").text)["verdict"] == "PASS"


def test_the_quickest_benchmark_cannot_slow_down_unseen(gatescope):
    rule = {
        "metric": "median",
        "operator": "lte",
        "threshold": None,
        "max_drop": 0.2,
        "comparison": "relative",
    }
    policy, run = gate(rule, group_by="benchmark"), json.loads(BENCHMARKS.read_bytes())
    assert (
        check_file(gatescope, write("now.json", run), policy, "--baseline", BENCHMARKS)["verdict"] == "PASS"
    )
    run["benchmarks"][0]["stats"]["median"] *= 1.5
    answer = check_file(gatescope, write("now.json", run), policy, "--baseline", BENCHMARKS)
    assert outcome(answer) == ("FAIL", "DROP_CONFIRMED")
    assert "[benchmark=test_refund]" in answer["reasons"][0]
    assert "(+50%)" in answer["reasons"][0]
    assert check_file(gatescope, "now.json", gate(rule), "--baseline", BENCHMARKS)["verdict"] == "REVIEW"


def test_a_starter_policy_for_tests_wants_every_test_to_pass_and_compares_exactly(gatescope):
    report = '<testsuite><testcase name="a"/><testcase name="b"><failure/></testcase></testsuite>'
    (rule,) = gatescope("scores", write("junit.xml", report), "--policy").json["rules"]
    assert (rule["threshold"], rule["comparison"]) == (1, "exact")
