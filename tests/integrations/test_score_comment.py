"""A score gate in a pull request: its comment, and the Action that posts it."""

from contextlib import closing
from pathlib import Path

import pytest

from gatescope.receipts.exports.metric_table import digits_to_tell_apart, rounded
from scores.samples import cases, check, gate, write
from support.github import GitHub

EXACT = {"threshold": 0.5, "max_drop": 0.05, "comparison": "exact"}


def comment(gatescope, before, after, **rule):
    run = check(gatescope, cases(*after), gate(rule), "--baseline", write("before.json", cases(*before)))
    return gatescope("export", run["run_id"], "--format", "pr", "-o", "-").text.replace("\u00a0", " ")


def test_the_comment_shows_value_baseline_change_limit_and_what_got_worse(gatescope):
    text = comment(gatescope, [1, 1, 0.9], [1, 0.5, 0.8], **EXACT)
    assert "| faithfulness | ❌ FAIL | 0.767 | 0.967 | \\-0.2 | ≥ 0.5, drop ≤ 0.05 |" in text
    assert "faithfulness: 2 got worse</code></summary>\n\n- q2 (-0.5)\n- q3 (-0.1)\n" in text


def test_a_percentile_is_shown_beside_the_baselines_percentile(gatescope):
    text = comment(gatescope, [0.2, 0.9, 1], [0.9, 1, 1], aggregation="percentile", percentile=50)
    assert "| faithfulness (p50) | ✅ PASS | 1 | 0.9 | \\+0.1 | ≥ 0.8 |" in text


def test_a_warning_shows_in_a_comment_that_passes(gatescope):
    text = comment(gatescope, [1, 1], [1, 1], max_drop=0.05, undecided="warn")
    assert all(part in text for part in ("Gatescope: PASS", "| ⚠️ warning |", "- Warning only:"))


@pytest.mark.parametrize(
    ("numbers", "shown"),
    [
        ((0.81234, 0.9), ["0.812", "0.9"]),
        ((0.79996, 0.8), ["0.79996", "0.8"]),
        ((12345.6, 999.7), ["12,346", "1,000"]),
        ((1.349e-7, None), ["1.35e-07", "–"]),
    ],
)
def test_numbers_are_rounded_only_as_far_as_they_stay_apart(numbers, shown):
    assert [rounded(number, digits_to_tell_apart(*numbers)) for number in numbers] == shown


def test_the_action_runs_a_score_gate_alone(gatescope, tmp_path, tmp_path_factory):
    inputs = {"eval": {"path": "scores.json", "rules": gate({"max_new_failures": 0})["rules"]}}
    write("gate.json", {"schema_version": "GatescopePolicyV1", "inputs": inputs})
    for folder, scores in {"main": (1, 1), "reports": (1, 0)}.items():
        Path(folder).mkdir()
        write(f"{folder}/scores.json", cases(*scores))
    with closing(GitHub(tmp_path_factory.mktemp("runner"))) as github:

        def run(**given):
            return github.run_action(tmp_path, "0" * 40, audit="false", **given)

        failed = run(policy="gate.json", scores="reports", baseline="main")
        assert (
            failed.returncode,
            "1 now failing</code></summary>\n\n- q2" in github.comments[0]["body"],
        ) == (1, True)
        assert run(policy="gate.json", scores="main", baseline="main").outputs["verdict"] == "PASS"
        assert (run().returncode, "REVIEW" in github.comments[0]["body"]) == (2, True)
