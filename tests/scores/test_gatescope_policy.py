import json
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from gatescope.base.evidence import Evidence
from gatescope.scores.gate import judge_scores
from gatescope.scores.policy import loosenings
from scores.samples import cases, check, gate, outcome, policy, write

UNIT = {"min": 0, "max": 1}
TENTHS = [n / 10 for n in range(1, 11)]
PASSED, FAILED = ("PASS", "THRESHOLD_PASSED"), ("FAIL", "THRESHOLD_FAILED")
INCOMPLETE, CERTAIN = ("REVIEW", "METRIC_INCOMPLETE"), ("FAIL", "THRESHOLD_UNREACHABLE")


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        ({}, 0.55),
        ({"aggregation": "min"}, 0.1),
        ({"aggregation": "max"}, 1),
        ({"aggregation": "percentile", "percentile": 20}, 0.2),
        ({"aggregation": "percentile", "percentile": 21}, 0.3),
        ({"aggregation": "pass_rate", "pass_at": 0.8}, 0.3),
        ({"aggregation": "pass_rate", "pass_at": 0.8, "operator": "lte"}, 0.8),
    ],
)
def test_each_aggregate_passes_at_its_value_and_fails_just_above(gatescope, rule, value):
    at, above = (
        check(gatescope, cases(*TENTHS), gate(rule | {"threshold": t})) for t in (value, value + 0.001)
    )
    assert (outcome(at), at["metrics"][0]["value"], outcome(above)) == (PASSED, value, FAILED)


def test_booleans_count_only_in_a_pass_rate(gatescope):
    rate = gate({"aggregation": "pass_rate", "threshold": 0.75})
    assert outcome(check(gatescope, cases(True, "Pass", 1, False), rate)) == PASSED
    assert (
        outcome(check(gatescope, cases(True, 0.9), rate))
        == outcome(check(gatescope, cases(True), gate()))
        == INCOMPLETE
    )


def test_tolerance_forgives_ragas_nearly_perfect_score_and_no_more(gatescope):
    rule = {"threshold": 1, "row_threshold": 1, "tolerance": 1e-10}
    assert [check(gatescope, cases(s), gate(rule))["verdict"] for s in (0.9999999999, 0.9999999998)] == [
        "PASS",
        "FAIL",
    ]


@pytest.mark.parametrize(
    ("scores", "rule", "expected"),
    [
        ([0.5, None], {"range": UNIT}, CERTAIN),
        ([0.6, None], {"range": UNIT}, INCOMPLETE),
        ([0.5, None], {}, INCOMPLETE),
        ([0.5, None], {"aggregation": "min"}, CERTAIN),
        ([0.9, None], {"aggregation": "max", "operator": "lte"}, CERTAIN),
        ([0.9, None, None], {"aggregation": "percentile", "percentile": 50, "operator": "lte"}, INCOMPLETE),
        ([1] * 9 + [None], {"range": UNIT}, INCOMPLETE),
        ([1] * 4 + [None], {"range": UNIT, "missing": "worst"}, PASSED),
        ([1] * 3 + [None], {"range": UNIT, "missing": "worst"}, FAILED),
        ([0.7, None], {"range": UNIT, "missing": "worst", "operator": "lte"}, FAILED),
        ([1] * 9 + [None], {"missing": "worst"}, INCOMPLETE),
        ([1] * 9 + [85], {"range": UNIT, "missing": "worst"}, INCOMPLETE),
        ([None], {"range": UNIT, "missing": "worst", "threshold": 0}, INCOMPLETE),
        ([1] * 4 + [None], {"aggregation": "pass_rate", "pass_at": 0.5, "missing": "worst"}, PASSED),
    ],
)
def test_gaps_decide_only_when_the_range_or_the_policy_says_how(gatescope, scores, rule, expected):
    assert outcome(check(gatescope, cases(*scores), gate(rule))) == expected


def test_a_warning_is_shown_first_and_blocks_only_when_it_checked_nothing(gatescope):
    answer = check(gatescope, cases(0.9), gate({}, {"threshold": 0.95, "severity": "warn"}))
    assert outcome(answer) == ("PASS", "WARNING", "THRESHOLD_PASSED")
    assert [metric["verdict"] for metric in answer["metrics"]] == ["PASS", "FAIL"]
    assert (
        outcome(check(gatescope, cases(0.9), gate({}, {"metric": "typo", "severity": "warn"}))) == INCOMPLETE
    )
    only_drop = gate({"threshold": None, "max_drop": 0.1, "severity": "warn"})
    assert outcome(check(gatescope, cases(0.9), only_drop)) == ("REVIEW", "BASELINE_MISSING")


MIXED = [*cases(1, 0.8, kind="Positive.", k=5), *cases(0, kind="negative", k=10)]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"where": {"kind": "positive"}}, PASSED),
        ({"where": {"k": 5.0}, "expect_rows": 2}, PASSED),
        ({"where": {"kind": ["positive", "negative"]}}, FAILED),
        ({"where": {"kind": ["positive", "negativ"]}}, ("REVIEW", "NO_ROWS_SELECTED")),
        ({"where": {"kinds": "positive"}}, ("REVIEW", "LABEL_UNKNOWN")),
        ({"group_by": "kinds"}, ("REVIEW", "LABEL_UNKNOWN")),
        ({"where": {"k": 5}, "expect_rows": 3}, ("REVIEW", "ROW_COUNT_UNEXPECTED", "ROWS_UNSEEN")),
        ({"where": {"k": 5}, "expect_rows": 1}, ("REVIEW", "ROW_COUNT_UNEXPECTED")),
    ],
)
def test_rows_are_selected_and_counted(gatescope, keys, expected):
    assert outcome(check(gatescope, MIXED, gate(**keys))) == expected


def test_each_group_is_judged_alone(gatescope):
    answer = check(gatescope, MIXED, gate({"threshold": 0.5}, group_by=["kind"]))
    assert [(m["group"]["kind"], m["verdict"]) for m in answer["metrics"]] == [
        ("Positive.", "PASS"),
        ("negative", "FAIL"),
    ]


def test_a_rule_may_select_its_own_rows_and_says_which_had_no_label(gatescope):
    answer = check(gatescope, MIXED + cases(0), gate({"where": {"kind": "positive"}}))
    assert (outcome(answer), answer["notes"]) == (PASSED, ["where left out 1 row that has no kind."])


@pytest.mark.parametrize("pooling", [gate(), policy()])
def test_two_models_are_pooled_only_on_request(gatescope, pooling):
    rows = cases(1, model="a") + cases(0.7, model="b")
    answer = check(gatescope, rows, pooling)
    assert (outcome(answer), answer["metrics"][0]["mean"]) == (("REVIEW", "SYSTEMS_POOLED"), None)
    assert '"where": {"model": "a"}' in answer["reasons"][0]
    assert outcome(check(gatescope, rows, gate(where={"model": ["a", "b"]}))) == PASSED


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        ({"threshold": None}, "needs threshold"),
        ({"tolerance": -1}, "negative"),
        ({"aggregation": "percentile"}, "goes with a percentile"),
        ({"percentile": 5}, "goes with a percentile"),
        ({"pass_at": 1}, "needs aggregation 'pass_rate'"),
        ({"aggregation": "pass_rate", "threshold": 90}, "between 0 and 1"),
        ({"aggregation": "min", "max_drop": 0.1}, "max_drop needs"),
        ({"where": {"kind": []}}, "short text"),
    ],
)
def test_an_incoherent_rule_is_refused(gatescope, rule, fault):
    answer = check(gatescope, cases(1), gate(rule))
    assert (outcome(answer), fault in answer["reasons"][0]) == (("REVIEW", "POLICY_INVALID"), True)


def test_toml_is_exact_and_names_the_place_of_a_slip(gatescope):
    def answer(threshold):
        text = '\ufeffschema_version = "GatescopePolicyV1"\r\n[[rules]]\n'
        text += f'metric = "faithfulness"\noperator = "gte"\nthreshold = {threshold}\n'
        return gatescope(
            "check", write("s.json", cases(0.8)), "--policy", write("gate.toml", text), "--json"
        ).json

    assert (outcome(answer("0.8")), outcome(answer("0.80000000000000000001"))) == (PASSED, FAILED)
    assert "line 5, column 14. Write a number as in 0.05" in answer("0,8")["reasons"][0]
    assert "no-break space" in answer("\u00a00.8")["reasons"][0]
    assert "code fence" in answer("0.8\n```")["reasons"][0]
    assert outcome(answer("0.8\rtolerance = 0")) == PASSED


@pytest.mark.parametrize("typed", ["Billing.", "billing\u200b", "billing\0", "ｂｉｌｌｉｎｇ"])
def test_no_row_slips_out_of_a_selection_by_how_its_label_was_typed(gatescope, typed):
    rows = cases(0.9, topic="billing") + cases(0.1, topic=typed)
    assert check(gatescope, rows, gate(where={"topic": "billing"}))["verdict"] == "FAIL"


def evidence(name, content):
    return Evidence(Path(name), (content if isinstance(content, str) else json.dumps(content)).encode())


LAYOUTS = {
    "s.json": lambda cells: json.dumps(
        [{"id": n} | ({} if c == "absent" else {"m": c}) for n, c in enumerate(cells)]
    ),
    "s.csv": lambda cells: (
        "id,m\n" + "".join(f"r{n},{'' if c is None else c}\n" for n, c in enumerate(cells))
    ),
    "bare.csv": lambda cells: "m\n" + "".join(f'"{"" if c is None else c}"\n' for c in cells),
    "s.xml": lambda cells: "<testsuite>{}</testsuite>".format(
        "".join(
            f'<testcase name="{n}"><properties><property name="m" value="{c}"/></properties></testcase>'
            for n, c in enumerate(cells)
        )
    ),
    "deepeval": lambda cells: json.dumps(
        {
            "testCases": [
                {"input": f"q{n}", "metricsData": [{"name": "m", "score": c}]} for n, c in enumerate(cells)
            ]
        }
    ),
    "lm.jsonl": lambda cells: "\n".join(
        json.dumps({"doc_id": n, "filtered_resps": [], "m": c}) for n, c in enumerate(cells)
    ),
}
tenths = st.integers(0, 10).map(lambda n: n / 10)
rules = st.builds(
    lambda base, *extras: base | {key: value for extra in extras for key, value in extra.items()},
    st.fixed_dictionaries(
        {"metric": st.just("m"), "operator": st.sampled_from(["gte", "lte"]), "threshold": tenths},
        optional={"range": st.just(UNIT)},
    ),
    st.sampled_from(
        [
            {},
            {"aggregation": "min"},
            {"aggregation": "percentile", "percentile": 50},
            {"aggregation": "pass_rate", "pass_at": 0.5},
        ]
    ),
)
damage = st.sampled_from([None, "absent", float("nan"), float("inf"), "", "oops", "1e999", [1]])


def verdict_of(layout, cells, rule, baseline=None):
    earlier = baseline and evidence(layout, LAYOUTS[layout](baseline))
    scores, policy = evidence(layout, LAYOUTS[layout](cells)), evidence("p.json", gate(rule))
    return judge_scores(scores, policy, None, earlier).judgement.verdict


@pytest.mark.parametrize("layout", LAYOUTS)
@given(st.lists(tenths, min_size=1, max_size=6), rules, damage, st.data())
def test_a_removed_or_corrupted_score_never_passes_and_never_makes_a_false_fail(
    layout, scores, rule, flaw, data
):
    damaged = list(scores)
    damaged[data.draw(st.integers(0, len(scores) - 1))] = flaw
    before, after = verdict_of(layout, scores, rule), verdict_of(layout, damaged, rule)
    assert before != "REVIEW"
    assert after in ("REVIEW", "FAIL" if before == "FAIL" else "REVIEW")


comparisons = st.sampled_from(
    [
        {"max_drop": 0.99},
        {"max_drop": 0.99, "comparison": "exact"},
        {"max_drop": 0.99, "undecided": "warn", "unpaired": "warn"},
        {"max_new_failures": 6, "pass_at": 0.5},
    ]
)


@given(
    st.lists(st.tuples(tenths, tenths), min_size=1, max_size=6), comparisons, damage, st.booleans(), st.data()
)
def test_nor_does_one_in_a_comparison(pairs, keys, flaw, in_baseline, data):
    runs, rule = [list(run) for run in zip(*pairs, strict=True)], {"metric": "m", "threshold": None} | keys
    assume(verdict_of("s.json", runs[0], rule, runs[1]) == "PASS")
    runs[in_baseline][data.draw(st.integers(0, len(pairs) - 1))] = flaw
    assert verdict_of("s.json", runs[0], rule, runs[1]) == "REVIEW"


STRICT = {"row_threshold": 0.5, "case_threshold": 0.5, "range": UNIT, "max_drop": 0.1}


def looser(before, after):
    return [message.en for message in loosenings(evidence("a.json", before), evidence("b.json", after))]


@pytest.mark.parametrize(
    "change",
    [
        {"threshold": 0.7}, {"threshold": None}, {"row_threshold": 0.4}, {"max_drop": 0.2}, {"tolerance": 0.1},
        {"operator": "lte"}, {"severity": "warn"}, {"missing": "worst"}, {"range": None}, {"where": {"k": 1}},
        {"aggregation": "pass_rate"}, {"comparison": "exact"}, {"undecided": "warn"}, {"unpaired": "warn"},
        {"max_missing": 0.1}, {"case_threshold": 0.4},
    ],
    ids=str,
)  # fmt: skip
def test_each_way_of_loosening_a_rule_is_named(change):
    (found,) = looser(gate(STRICT), gate(STRICT | change))
    assert next(iter(change)) in found


def test_loosening_a_policy_is_named_and_tightening_is_not():
    assert looser(gate(), gate({"metric": "other"})) == ["The rule on faithfulness is gone."]
    assert len(looser(gate(expect_rows=9, group_by="k"), gate(where={"k": 1}))) == 3
    assert looser(policy(), gate({"threshold": 0.9} | STRICT, {"metric": "more"}, expect_rows=9)) == []
