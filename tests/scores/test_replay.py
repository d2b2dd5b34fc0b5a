import json

import pytest

from gatescope.receipts import store
from gatescope.receipts.completion.strictness import Bar
from gatescope.receipts.expectation import Expectation
from gatescope.receipts.recompute import recompute
from scores.samples import outcome, replay, result, write

PASSED = "PASS", "THRESHOLD_PASSED"


@pytest.mark.parametrize(
    ("archive", "options", "expected"),
    [
        (result(0.8, 0.8), (), PASSED),
        ({"result": result()}, (), PASSED),
        (result(0.79), (), ("FAIL", "THRESHOLD_FAILED")),
        (result(0.79), ("--faith", 0.79), PASSED),
        (result(), ("--ctx", 0.91), ("FAIL", "THRESHOLD_FAILED")),
        (result(None), (), ("FAIL", "MEAN_MISSING")),
        (result(0.9, "#NaN"), (), ("FAIL", "MEAN_MISSING")),
        (result("0.9"), (), ("REVIEW", "MEAN_INVALID")),
        (result("#Infinity"), (), ("REVIEW", "MEAN_INVALID")),
        (result(summary=[]), (), ("REVIEW", "NO_MODEL_SCORED")),
        ([1], (), ("REVIEW", "ARCHIVE_INVALID")),
        (result(), ("--faith", "nan"), ("REVIEW", "ARGUMENTS_INVALID")),
        (result(), ("--faith", 80), ("REVIEW", "ARGUMENTS_INVALID")),
    ],
)
def test_the_stored_means_decide(gatescope, archive, options, expected):
    assert outcome(replay(gatescope, archive, *options)) == expected


def test_the_first_scored_model_is_judged(gatescope):
    unscored = {"model": "x", "faithfulness": None}
    summary = [unscored, *result(0.1)["summary"], *result()["summary"]]
    assert replay(gatescope, result(summary=summary))["verdict"] == "FAIL"


def test_rows_and_an_earlier_verdict_that_disagree_are_noted(gatescope):
    answer = replay(gatescope, result(rows=[0.1], gate_passed=False))
    assert (answer["verdict"], len(answer["notes"])) == ("PASS", 2)


@pytest.mark.parametrize(
    ("rows", "verdict", "words"),
    [
        ([0.88] * 10, "FAIL", "Confirmed regression"),
        ([0.8833] * 10, "PASS", "Possible regression"),
        ([0.5] + [0.9] * 9, "PASS", "Possible regression"),
        ([0.9, None], "PASS", "8 rows only in the baseline, 0 new, 1 without two scores"),
    ],
)
def test_only_a_confirmed_regression_blocks(gatescope, rows, verdict, words):
    answer = replay(gatescope, result(rows=rows), "--baseline", write("old.json", result(rows=[0.9] * 10)))
    assert answer["verdict"] == verdict
    assert words in " ".join(answer["reasons"] + answer["notes"])


def test_positive_rows_pair_by_question_and_occurrence_and_the_interval_is_seeded(gatescope):
    old, new = result(rows=[1, 0.5, 0.3, 1]), result(rows=[0.9, 0.5, 0.6, 0])
    for archive in (old, new):
        rows = archive["model_dfs"]["m"]
        rows[1]["question"], rows[3]["case_type"] = "q0", "negative"
    first, second = (
        replay(gatescope, new, "--baseline", write("old.json", old))["metrics"][0]["baseline"]
        for _ in range(2)
    )
    assert first == second
    assert (first["pairs"], first["fell_most"]) == (3, [{"id": "row-1", "value": -0.1}])


def test_an_unreadable_baseline_spoils_a_pass_and_hides_no_fail(gatescope):
    options = "--baseline", write("old.json", "{")
    assert [replay(gatescope, result(mean), *options)["verdict"] for mean in (0.9, 0.1)] == ["REVIEW", "FAIL"]


def test_the_historical_trace_is_reported_and_decides_nothing(gatescope):
    archive = result(rows=[0.9] * 3)
    traces = [
        {"statements": [{"evidence": "30 days"}]},
        json.dumps({"statements": [{"evidence": "60 days"}, {}]}),
        "{",
    ]
    for row, trace in zip(archive["model_dfs"]["m"], traces, strict=True):
        row |= {"contexts": ["Returns within 30 days."], "hallucination_trace": trace}
    answer = replay(gatescope, archive)
    trace = answer["trace"]
    assert (answer["verdict"], trace["origin"], trace["rows_not_found"]["ids"]) == (
        "PASS",
        "historical_ai",
        ["row-2"],
    )
    assert (trace["found"], trace["not_found"], trace["unreadable"]) == (1, 1, 1)


def test_status_demands_the_thresholds_and_the_baseline_it_is_told_of(gatescope):
    old = gatescope("replay", write("old.json", result(0.95)), "--json").json["run_id"]
    run = replay(gatescope, result(), "--faith", 0.7, "--baseline", "old.json")["run_id"]

    def status(run, *options):
        return outcome(gatescope("status", run, "--json", *options).json)

    assert status(run) == status(run, "--faith", 0.7, "--ctx", 0.8, "--baseline-run", old) == PASSED
    assert status(old, "--baseline-run", "none") == PASSED
    assert status(run, "--faith", 0.6) == ("REVIEW", "THRESHOLD_CHANGED")
    assert (
        status(run, "--baseline-run", "none")
        == status(run, "--baseline-run", run)
        == ("REVIEW", "BASELINE_CHANGED")
    )
    assert status(run, "--baseline-run", "zz") == ("REVIEW", "BASELINE_RUN_INVALID")


def test_a_plugins_engine_decides_only_when_the_call_selects_it(gatescope, install_plugin):
    install_plugin("""
        from gatescope.api import Judgement, ReplayEngine, Verdict, hookimpl

        class Stern(ReplayEngine):
            name = "stern"

            def replay(self, archive, baseline, faith, ctx):
                return Judgement(verdict=Verdict.FAIL, reasons=[])

        @hookimpl
        def gatescope_engines():
            return [Stern()]
    """)
    default, chosen = replay(gatescope, result()), replay(gatescope, result(), "--engine", "stern")
    assert [(run["engine"], run["verdict"]) for run in (default, chosen)] == [
        ("builtin-replay-v1", "PASS"),
        ("stern", "FAIL"),
    ]
    assert recompute(store.load(chosen["run_id"])).verdict == "FAIL"
    bars = [Bar.of(store.load(run["run_id"]), Expectation()) for run in (chosen, default)]
    assert [eased.code for eased in bars[0].lowered_by(bars[1])] == ["ENGINE_SWAPPED"]
    assert outcome(replay(gatescope, result(), "--engine", "nonesuch")) == ("REVIEW", "ENGINE_MISSING")
