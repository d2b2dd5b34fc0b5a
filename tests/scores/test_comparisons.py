"""Gates that decide against a baseline: exactly, by new failures, and with stated tolerances."""

import pytest

from scores.samples import cases, check, check_file, gate, outcome, write

PASSES = [1] * 16 + [0] * 4


def compare(gatescope, before, after, keys=None, **rule):
    rules = gate({"threshold": None} | rule, **keys or {})
    return check(gatescope, after, rules, "--baseline", write("before.json", before))


@pytest.mark.parametrize(("lost", "verdict"), [(0, "PASS"), (1, "PASS"), (2, "FAIL"), (5, "FAIL")])
def test_an_exact_comparison_holds_the_plain_difference_to_the_limit(gatescope, lost, verdict):
    after = cases(*[0] * lost, *PASSES[lost:])
    answer = compare(gatescope, cases(*PASSES), after, max_drop=0.05, comparison="exact")
    moved = answer["metrics"][0]["baseline"]
    assert (answer["verdict"], moved["before"], moved["change"], moved["low"]) == (
        verdict,
        0.8,
        -lost / 20,
        None,
    )


def test_a_policy_can_set_the_comparison_for_all_its_rules(gatescope):
    same, exact = cases(*PASSES), {"comparison": "exact"}
    assert compare(gatescope, same, same, exact, max_drop=0)["verdict"] == "PASS"
    assert compare(gatescope, same, same, exact, max_drop=0, comparison="interval")["verdict"] == "REVIEW"


def test_thirds_do_not_miss_an_exact_limit_by_rounding(gatescope):
    before, after = cases(1, 0, 0) * 3, cases(1, 1, 1) + cases(0, 0, 0) * 2
    assert compare(gatescope, before, after, max_drop=0, comparison="exact")["verdict"] == "PASS"


def test_a_gap_that_could_make_up_for_a_drop_is_review(gatescope):
    def verdict(*after):
        return compare(gatescope, cases(1, 1, 0), cases(*after), max_drop=0, comparison="exact")["verdict"]

    assert (verdict(1, 0, None), verdict(0, 0, None)) == ("REVIEW", "FAIL")


@pytest.mark.parametrize(("now", "verdict"), [(220, "PASS"), (221, "FAIL"), (20, "PASS")])
def test_a_relative_limit_is_a_share_of_the_baseline(gatescope, now, verdict):
    answer = compare(gatescope, cases(200), cases(now), operator="lte", max_drop=0.1, comparison="relative")
    assert answer["verdict"] == verdict
    assert "max_drop 10%" in answer["reasons"][-1]


def test_an_open_interval_points_to_exact_or_only_warns_while_a_confirmed_drop_blocks(gatescope):
    same = cases(*PASSES)
    assert 'comparison = "exact"' in compare(gatescope, same, same, max_drop=0.05)["reasons"][0]
    warned = compare(gatescope, same, same, max_drop=0.05, undecided="warn")
    assert outcome(warned)[:2] == ("PASS", "WARNING") == ("PASS", warned["metrics"][0]["reason_code"])
    fallen = compare(gatescope, same, cases(*[0] * 20), max_drop=0.05, undecided="warn")
    assert outcome(fallen) == ("FAIL", "DROP_CONFIRMED")


def test_a_new_failure_is_named_though_a_mended_case_keeps_the_mean(gatescope):
    answer = compare(gatescope, cases(1, 0, 1), cases(0, 1, 1), max_new_failures=0)
    assert outcome(answer) == ("FAIL", "NEW_FAILURES")
    assert answer["reasons"][0].endswith(": q1")
    assert answer["metrics"][0]["baseline"]["new_failures"]["ids"] == ["q1"]
    assert compare(gatescope, cases(1, 0, 1), cases(0, 1, 1), max_new_failures=1)["verdict"] == "PASS"


def test_new_failures_of_graded_scores_need_a_pass_mark(gatescope):
    before, after = cases(0.9, 0.6), cases(0.7, 0.4)
    assert compare(gatescope, before, after, max_new_failures=0)["verdict"] == "REVIEW"
    answer = compare(gatescope, before, after, max_new_failures=0, pass_at=0.5)
    assert answer["metrics"][0]["baseline"]["new_failures"]["ids"] == ["q2"]


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [((1, 1), (1, 0), "FAIL"), ((1, 0), (0, 0), "FAIL"), ((1, 0), (0, 1), "PASS"), ((0, 0), (0, 0), "PASS")],
)
def test_a_repeated_case_fails_anew_when_it_turns_flaky_or_stops_passing(gatescope, before, after, verdict):
    runs = ([row for score in scores for row in cases(score)] for scores in (before, after))
    assert compare(gatescope, *runs, max_new_failures=0)["verdict"] == verdict


@pytest.mark.parametrize("rule", [{"max_new_failures": 0}, {"max_drop": 0, "comparison": "exact"}])
def test_a_case_that_vanished_is_named_and_blocks_unless_the_policy_says_otherwise(gatescope, rule):
    answer = compare(gatescope, cases(1, 1), cases(1), **rule)
    assert (outcome(answer), answer["reasons"][0][-2:]) == (("REVIEW", "BASELINE_INCOMPLETE"), "q2")
    answer = compare(gatescope, cases(1, 1), cases(1), unpaired="warn", **rule)
    assert (outcome(answer)[:2], answer["reasons"][0][-2:]) == (("PASS", "WARNING"), "q2")


def test_groups_may_come_and_go_only_while_some_are_compared(gatescope):
    def verdict(before, after):
        runs = ([row for kind in kinds for row in cases(1, kind=kind)] for kinds in (before, after))
        return compare(gatescope, *runs, {"group_by": "kind", "unpaired": "warn"}, max_new_failures=0)[
            "verdict"
        ]

    assert (verdict("ab", "bc"), verdict("a", "c")) == ("PASS", "REVIEW")


@pytest.mark.parametrize(
    ("scores", "verdict"),
    [
        ([0.8] * 9 + [None], "PASS"),
        ([0.7] * 9 + [None], "FAIL"),
        ([0.9] * 8 + [None] * 2, "REVIEW"),
        ([0.9] * 9 + ["oops"], "REVIEW"),
    ],
)
def test_max_missing_leaves_out_a_stated_share_of_missing_scores_and_no_invalid_one(
    gatescope, scores, verdict
):
    answer = check(gatescope, cases(*scores), gate({"max_missing": 0.1}))
    assert answer["verdict"] == verdict
    assert any("within max_missing: q10" in note for note in answer["notes"]) is (verdict != "REVIEW")


def test_a_tolerated_gap_hides_no_new_failure(gatescope):
    before, after = cases(1, 1, 1), cases(1, 1, None)
    assert (
        compare(gatescope, before, after, max_missing=0.5, max_drop=0, comparison="exact")["verdict"]
        == "PASS"
    )
    answer = compare(gatescope, before, after, max_missing=0.5, max_new_failures=0)
    assert outcome(answer) == ("REVIEW", "PASSES_UNCONFIRMED")


def test_a_floor_on_each_case_sees_what_the_overall_rate_hides(gatescope):
    repeats = cases(1, 1, 1) + cases(1, 0, 1) + cases(0, 0, 1)
    rule = {"aggregation": "pass_rate", "threshold": 0.6}
    answer = check(gatescope, repeats, gate(rule | {"case_threshold": 0.6}))
    assert (outcome(answer), answer["reasons"][0][-4:]) == (("FAIL", "CASE_THRESHOLD_FAILED"), ": q2")
    assert check(gatescope, repeats, gate(rule | {"case_threshold": 0.3}))["verdict"] == "PASS"
    nameless = check(gatescope, [{"faithfulness": 1}], gate({"case_threshold": 0.5}))
    assert outcome(nameless) == ("REVIEW", "ROWS_WITHOUT_IDENTITY")


@pytest.mark.parametrize(
    "rule",
    [
        {"max_missing": 5},
        {"max_missing": 0.1, "missing": "worst"},
        {"max_new_failures": 0.5},
        {"max_new_failures": True},
        {"max_new_failures": 0, "operator": "lte"},
    ],
    ids=str,
)
def test_a_limit_that_makes_no_sense_is_refused(gatescope, rule):
    assert outcome(check(gatescope, cases(1), gate(rule))) == ("REVIEW", "POLICY_INVALID")


def by_label(name, **scores):
    """One question under each value of a label."""
    return [row for value, score in scores.items() for row in cases(score, **{name: value})]


def test_one_id_in_several_datasets_hides_no_new_failure(gatescope):
    before = by_label("dataset", math=1, code=1, chat=0)
    answer = compare(gatescope, before, by_label("dataset", chat=1, math=1, code=0), max_new_failures=0)
    assert (answer["verdict"], answer["metrics"][0]["baseline"]["new_failures"]["ids"]) == (
        "FAIL",
        ["q1 [code]"],
    )


def test_a_dataset_that_vanished_is_named_though_another_has_its_ids(gatescope):
    answer = compare(
        gatescope, by_label("dataset", math=1, code=0), by_label("dataset", math=1), max_drop=0.9
    )
    assert (answer["verdict"], answer["metrics"][0]["baseline"]["vanished"]["ids"]) == (
        "REVIEW",
        ["q1 [code]"],
    )


def test_numbered_runs_and_labels_that_follow_the_outcome_leave_repeats_together(gatescope):
    runs = by_label("run", run1=1, run2=0), by_label("run", run1=0, run2=1)
    good, bad = cases(1, grade="good"), cases(0, grade="bad")
    for before, after in (runs, (good + bad, good * 2)):
        assert compare(gatescope, before, after, max_new_failures=0)["verdict"] == "PASS"


@pytest.mark.parametrize("attribute", ["name", "hostname"])
def test_a_test_that_fails_in_one_more_browser_is_a_new_failure(gatescope, attribute):
    def report(file, *failing):
        suites = (
            f'<testsuite {attribute}="{each}"><testcase name="login">{"<failure/>" * (each in failing)}'
            "</testcase></testsuite>"
            for each in ("chromium", "firefox", "webkit")
        )
        return write(file, f"<testsuites>{''.join(suites)}</testsuites>")

    policy = gate({"metric": "passed", "threshold": None, "max_new_failures": 0})
    now, before = report("now.xml", "firefox", "webkit"), report("before.xml", "webkit")
    answer = check_file(gatescope, now, policy, "--baseline", before)
    assert (answer["verdict"], answer["reasons"][0][-15:]) == ("FAIL", "login [firefox]")


def test_dropping_a_failed_repeat_makes_no_pass_of_a_fixed_suite(gatescope):
    answer = compare(gatescope, cases(1) * 3, cases(1) * 2, max_drop=0, comparison="exact")
    assert outcome(answer) == ("REVIEW", "BASELINE_INCOMPLETE")


def test_a_sample_may_have_fewer_repeats_and_says_so(gatescope):
    answer = compare(gatescope, cases(*[1] * 40) * 3, cases(*[1] * 40), max_drop=0.2)
    assert outcome(answer)[:2] == ("PASS", "WARNING")


@pytest.mark.parametrize("comparison", ["interval", "exact", "relative"])
def test_a_limit_typed_as_a_percentage_lets_no_fall_through(gatescope, comparison):
    answer = compare(gatescope, cases(0.9, 0.8), cases(0.1, 0.2), max_drop=5, comparison=comparison)
    assert outcome(answer) == ("REVIEW", "DROP_UNLIMITED")


@pytest.mark.parametrize(("operator", "scores"), [("gte", (90, 88)), ("lte", (0.2, 0.9))])
def test_a_limit_above_one_suits_points_and_seconds(gatescope, operator, scores):
    answer = compare(gatescope, *map(cases, scores), max_drop=5, comparison="exact", operator=operator)
    assert answer["verdict"] == "PASS"
