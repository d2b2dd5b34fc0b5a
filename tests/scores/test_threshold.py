from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatescope_builtin.engines.threshold.arithmetic import shown
from scores.samples import check, outcome, policy, records, rule

PASSED = "PASS", "THRESHOLD_PASSED"
FAILED = "FAIL", "THRESHOLD_FAILED"
INCOMPLETE = "REVIEW", "METRIC_INCOMPLETE"
both_versions = pytest.mark.parametrize("version", [1, 2])


@both_versions
@pytest.mark.parametrize(
    ("operator", "scores", "expected"),
    [
        ("gte", [0.25, 0.75], PASSED),
        ("lte", [0.25, 0.75], PASSED),
        ("gte", [0.25, 0.74], FAILED),
        ("lte", [0.25, 0.76], FAILED),
    ],
)
def test_both_operators_are_inclusive(gatescope, version, operator, scores, expected):
    gate = policy(rule(operator=operator, threshold=0.5), version=version)
    assert outcome(check(gatescope, records(*scores), gate)) == expected


@pytest.mark.parametrize(
    ("scores", "threshold", "v1", "v2"),
    [
        ([0.8] * 6, 0.8, "PASS", "PASS"),
        ([0.7] * 3, 0.7, "FAIL", "PASS"),
        (["#0.79999999999999999999999999999999999"], 0.8, "PASS", "FAIL"),
        ([0.8], "#0.80000000000000000000000000000000001", "PASS", "FAIL"),
        ([1e100, 3, -1e100], 1, "PASS", "PASS"),
        ([1.7e308, 1.7e308], 1, "PASS", "PASS"),
    ],
)
def test_v1_adds_doubles_and_v2_the_written_decimals(gatescope, scores, threshold, v1, v2):
    gates = [policy(rule(threshold=threshold), version=version) for version in (1, 2)]
    assert [check(gatescope, records(*scores), gate)["verdict"] for gate in gates] == [v1, v2]


def test_each_version_tests_the_range_in_its_own_arithmetic(gatescope):
    scores = records("#1.00000000000000000001")
    gates = [policy(rule(range={"max": 1}), version=version) for version in (1, 2)]
    assert [outcome(check(gatescope, scores, gate)) for gate in gates] == [PASSED, INCOMPLETE]


@given(st.lists(st.integers(0, 10), min_size=1, max_size=8), st.integers(0, 10))
def test_v2_agrees_with_whole_number_arithmetic(gatescope, tenths, threshold):
    answer = check(gatescope, records(*(n / 10 for n in tenths)), policy(rule(threshold=threshold / 10)))
    assert answer["gate_passed"] is (sum(tenths) >= threshold * len(tenths))


@both_versions
@pytest.mark.parametrize("operator", ["gte", "lte"])
@pytest.mark.parametrize("gap", [{"faithfulness": None}, {"faithfulness": "#NaN"}, {}])
def test_a_missing_score_is_neither_zero_nor_skipped(gatescope, version, operator, gap):
    answer = check(gatescope, [gap, *records(0.8), gap], policy(rule(operator=operator), version=version))
    (metric,) = answer["metrics"]
    assert outcome(answer) == INCOMPLETE
    assert (metric["valid"], metric["missing"], metric["invalid"]) == (1, 2, 0)
    assert (metric["mean"], metric["mean_of_valid"]) == (None, 0.8)
    assert metric["missing_rows"]["ids"] == ["row-1", "row-3"]


@pytest.mark.parametrize(
    ("score", "cause"),
    [
        *((value, "without quotes") for value in ("0.9", "N/A", True, [1], {"value": 1}, "#Infinity")),
        (85, "outside the rule's range"),
        (-0.1, "outside the rule's range"),
        ("#1e-2000", "too small"),
        ("#0." + "9" * 1100, "too long"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_an_invalid_score_is_review_and_says_why(gatescope, score, cause):
    answer = check(gatescope, records(1, score), policy(rule(range={"min": 0, "max": 1})))
    assert outcome(answer) == INCOMPLETE
    assert answer["metrics"][0]["invalid_rows"]["ids"] == ["row-2"]
    assert cause in answer["reasons"][0]


@pytest.mark.parametrize(
    ("operator", "scores", "expected"),
    [
        ("gte", [1, 1, 1, 0.49], ("FAIL", "ROW_THRESHOLD_FAILED")),
        ("gte", [None, "N/A", 0.49], ("FAIL", "ROW_THRESHOLD_FAILED")),
        ("gte", [1, 1, 1, 0.5], PASSED),
        ("gte", [None, 0.5], INCOMPLETE),
        ("lte", [0, 0.51], ("FAIL", "ROW_THRESHOLD_FAILED")),
        ("lte", [0, 0.5], PASSED),
    ],
)
def test_one_row_past_the_row_threshold_fails_even_beside_gaps(gatescope, operator, scores, expected):
    gate = policy(rule(operator=operator, row_threshold=0.5))
    assert outcome(check(gatescope, records(*scores), gate)) == expected


def test_a_fail_outranks_a_review_which_outranks_a_pass(gatescope):
    rows = [{"good": 1, "gap": None, "bad": 0}]
    good, gap, bad = (rule(metric=name) for name in rows[0])
    assert outcome(check(gatescope, rows, policy(good, gap))) == INCOMPLETE
    assert outcome(check(gatescope, rows, policy(good, gap, bad))) == (*FAILED, "METRIC_INCOMPLETE")


@pytest.mark.parametrize(("operator", "worst", "past"), [("gte", "row-2", 25), ("lte", "row-1", 1)])
def test_diagnostics_name_the_first_worst_row_and_at_most_twenty_others(gatescope, operator, worst, past):
    (metric,) = check(gatescope, records(0.9, *[0.1] * 25), policy(rule(operator=operator)))["metrics"]
    rows = metric["rows_past_threshold"]
    assert metric["worst"]["id"] == worst
    assert (rows["count"], len(rows["ids"]), rows["truncated"]) == (past, min(past, 20), past > 20)


@pytest.mark.parametrize("name", ["faithfullness", "Faithfulness", "faith"])
def test_a_misspelt_metric_suggests_the_nearest_name(gatescope, name):
    answer = check(gatescope, records(1), policy(rule(metric=name)))
    assert outcome(answer) == INCOMPLETE
    assert "Did you mean 'faithfulness'?" in answer["reasons"][0]


def test_an_unknown_metric_lists_the_numeric_columns(gatescope):
    answer = check(gatescope, records(1), policy(rule(metric="bleu")))
    assert answer["reasons"][0].endswith("It has: faithfulness.")


def test_a_near_miss_is_printed_with_enough_digits(gatescope):
    answer = check(gatescope, records(0.9999999999), policy(rule(threshold=1)))
    assert "mean 0.9999999999 < 1 " in answer["reasons"][0]


@given(st.decimals(-1000, 1000, places=6), st.integers(-3, 3), st.integers(0, 40))
def test_a_shown_number_stands_on_the_true_side_of_its_threshold(threshold, step, smallness):
    value = Fraction(threshold) + Fraction(step, 7 * 10**smallness)
    assert Decimal(shown(value, threshold)).compare(threshold) == (step > 0) - (step < 0)
