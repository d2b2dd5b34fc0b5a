import random

import pytest

from gatescope_builtin.engines.threshold.interval import Changes
from scores.samples import cases, check, gate, outcome, policy, write

WITHIN, UNDECIDED = ("PASS", "ROWS_PASSED", "DROP_WITHIN_LIMIT"), ("REVIEW", "DROP_UNDECIDED")


def compare(gatescope, before, after, keys=None, **rule):
    rules = gate({"threshold": None, "max_drop": 0.1} | rule, **keys or {})
    return check(gatescope, after, rules, "--baseline", write("before.json", before))


def moved(answer):
    return answer["metrics"][0]["baseline"]


def test_three_identical_pairs_prove_nothing_and_the_advised_number_does(gatescope):
    answer = compare(gatescope, cases(1, 1, 1), cases(1, 1, 1))
    enough = 3 + moved(answer)["more_rows"]
    assert outcome(answer) == UNDECIDED
    assert f"settle it: about {enough - 3}." in answer["reasons"][0]
    assert outcome(compare(gatescope, cases(*[1] * enough), cases(*[1] * enough))) == WITHIN
    assert outcome(compare(gatescope, cases(*[1] * (enough - 1)), cases(*[1] * (enough - 1)))) == UNDECIDED


def test_repeats_count_as_one(gatescope):
    answer = compare(gatescope, cases(1, 1, 1) * 50, cases(1, 1, 1) * 50)
    assert (outcome(answer), moved(answer)["pairs"]) == (UNDECIDED, 3)


@pytest.mark.parametrize(("operator", "sign"), [("gte", -1), ("lte", 1)])
def test_a_clear_drop_fails_and_names_the_rows_whatever_their_order(gatescope, operator, sign):
    worse = [0.5 + sign * 0.25] * 49 + [0.5 + sign * 0.5]
    before, after = cases(*[0.5] * 50)[::-1], cases(*worse)
    answer = compare(gatescope, before, after, operator=operator)
    assert outcome(answer) == ("FAIL", "DROP_CONFIRMED")
    assert moved(answer)["fell_most"][0] == {"id": "row-50", "value": sign * 0.5}
    assert moved(answer)["low"] < moved(answer)["change"] == sign * 0.255 < moved(answer)["high"]
    assert outcome(compare(gatescope, after, before, operator=operator)) == WITHIN


def test_a_pass_rate_compares_passes(gatescope):
    answer = compare(
        gatescope, cases(*[0.51] * 30), cases(*[0.49] * 30), aggregation="pass_rate", pass_at=0.5
    )
    assert (answer["verdict"], moved(answer)["change"]) == ("FAIL", -1)


def test_cases_that_vanished_block_and_new_ones_do_not(gatescope):
    fewer, more = cases(*[1] * 60), cases(*[1] * 61)
    assert outcome(compare(gatescope, more, fewer)) == ("REVIEW", "BASELINE_INCOMPLETE")
    answer = compare(gatescope, fewer, more)
    assert (outcome(answer), moved(answer)["only_in_input"], len(answer["notes"])) == (WITHIN, 1, 1)


def test_a_group_that_vanished_blocks(gatescope):
    kept = cases(*[1] * 60, kind="a")
    assert outcome(compare(gatescope, kept + cases(1, kind="b"), kept, {"group_by": "kind"})) == (
        "REVIEW",
        "GROUP_LOST",
    )


def test_under_missing_worst_a_gap_in_either_run_counts_against_the_new_one(gatescope):
    answer = compare(
        gatescope, cases(None, 0.5), cases(0.5, None), missing="worst", range={"min": 0, "max": 1}
    )
    assert moved(answer)["change"] == -0.5


@pytest.mark.parametrize(
    ("before", "code"),
    [
        ([{"faithfulness": 1}], "ROWS_WITHOUT_IDENTITY"),
        ([{"user_input": "other", "faithfulness": 1}], "NO_PAIRS"),
        (cases(1, model="a") + cases(1, model="b"), "BASELINE_UNUSABLE"),
        ("[{", "BASELINE_UNREADABLE"),
    ],
)
def test_a_baseline_that_cannot_be_used_is_review_and_hides_no_fail(gatescope, before, code):
    assert code in compare(gatescope, before, cases(1))["reason_codes"]
    assert [compare(gatescope, before, cases(s), threshold=0.5)["verdict"] for s in (1, 0)] == [
        "REVIEW",
        "FAIL",
    ]


def test_max_drop_needs_a_baseline_and_a_baseline_alone_only_informs(gatescope):
    assert outcome(check(gatescope, cases(1), gate({"max_drop": 0.1}))) == ("REVIEW", "BASELINE_MISSING")
    answer = check(gatescope, cases(0.8), policy(), "--baseline", write("before.json", cases(1)))
    assert (answer["verdict"], moved(answer)["change"]) == ("PASS", -0.2)
    assert "decides nothing" in answer["notes"][0]
    write("before.json", cases(0))
    assert outcome(gatescope("status", answer["run_id"], "--json").json) == ("REVIEW", "INPUT_CHANGED")


@pytest.mark.parametrize(("count", "drops", "exact"), [(20, 0, 0.1684), (40, 8, 0.3565), (200, 10, 0.0900)])
def test_for_passes_that_turn_into_failures_the_bound_is_clopper_pearsons(count, drops, exact):
    low, _ = Changes([-1] * drops + [0] * (count - drops)).interval()
    assert low == pytest.approx(-exact, abs=0.005)


def binary(flips_up):
    def change(draw, drop):
        chance = draw.random()
        return -1 if chance < drop + flips_up else 1 if chance > 1 - flips_up else 0

    return change


# Each gives one pair's change, with a true mean of exactly -drop.
WORLDS = {
    "binary": binary(0),
    "binary with noise": binary(0.15),
    "continuous": lambda draw, drop: draw.triangular(-0.3, 0.3) - drop,
    "continuous and wide": lambda draw, drop: draw.uniform(-0.8, 0.8) - drop,
    "rare collapses": lambda draw, drop: draw.uniform(-0.02, 0.02) - 0.9 * (draw.random() < drop / 0.9),
    "gains beside collapses": lambda draw, drop: -1 if draw.random() < (drop + 0.1) / 1.1 else 0.1,
}


def share_passed(world, count, drop, limit, trials=500):
    draw = random.Random(f"{world} {count} {drop}")
    lows = (Changes([WORLDS[world](draw, drop) for _ in range(count)]).interval()[0] for _ in range(trials))
    return sum(low >= -limit for low in lows) / trials


@pytest.mark.parametrize("world", WORLDS)
def test_a_true_drop_just_past_the_limit_passes_at_most_one_time_in_twenty(world):
    shares = [
        share_passed(world, n, limit + 1e-6, limit)
        for n in (3, 10, 30, 75, 200)
        for limit in (0.02, 0.05, 0.15)
    ]
    assert max(shares) <= 0.05


@pytest.mark.parametrize("world", ["binary", "continuous", "rare collapses"])
def test_no_true_drop_passes_once_there_are_enough_rows(world):
    assert share_passed(world, 200, 0, 0.05, trials=100) >= 0.95
