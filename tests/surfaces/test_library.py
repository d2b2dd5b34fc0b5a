"""`gatescope.check`, with real pandas and polars frames."""

import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

from gatescope import check
from gatescope.testing import assert_passes
from scores.samples import gate, write
from support import manual

ROWS = [{"id": "a", "m": 0.7}, {"id": "b", "m": 0.7}]
POLICY = {"rules": [{"metric": "m", "operator": "gte", "threshold": 0.7}]}
NO_NEW_FAILURES = {"rules": [{"metric": "ok", "operator": "gte", "max_new_failures": 0}]}


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(gatescope):
    pass


@pytest.mark.parametrize(
    "make",
    [
        lambda: ROWS,
        lambda: (row | {"m": Decimal("0.7")} for row in ROWS),
        lambda: [row | {"m": np.float32(0.7), "tokens": np.array([1, 2])} for row in ROWS],
        lambda: Path(write("scores.json", ROWS)),
        lambda: pd.DataFrame(ROWS).assign(at=pd.Timestamp("2020-01-01")),
        lambda: pd.DataFrame(ROWS).astype({"m": "float32"}).set_index("id"),
        lambda: pd.DataFrame({"m": [0.7, 0.7]}, index=["a", "b"]),
        lambda: pd.DataFrame(ROWS).set_index("id")["m"],
        lambda: pl.DataFrame(ROWS).cast({"m": pl.Float32}),
    ],
)
def test_every_kind_of_table_gives_the_same_result(make):
    (metric,) = (result := check(make(), POLICY)).metrics
    assert (bool(result), metric.total, metric.mean, metric.worst.id) == (True, 2, 0.7, "a")


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame({"m": [0.9, None]}),
        pd.DataFrame({"m": [0.9, None]}, dtype="Float32"),
        pd.DataFrame({"m": [1, None]}, dtype="Int64"),
        pl.DataFrame({"m": [0.9, None]}),
    ],
)
def test_a_gap_in_a_frame_is_missing(frame):
    result = check(frame, POLICY)
    assert (result.verdict, bool(result), result.metrics[0].missing) == ("REVIEW", False, 1)


def test_a_frames_means_are_a_summary():
    assert check(pd.DataFrame(ROWS).mean(numeric_only=True), POLICY).format == "summary"


def test_a_frames_description_is_no_table_of_cases():
    described = pd.DataFrame({"m": [0.1, 0.2, 0.4] * 9}).describe()
    for scores in (described, write("d.csv", described.to_csv()), write("d.json", described.to_json())):
        assert check(scores, POLICY).reason_codes == ["ROWS_ARE_STATISTICS"]


def test_a_frames_totals_row_is_no_case():
    frame = pd.DataFrame({"m": [0.6, 0.7, 0.5]})
    frame.loc["Total"] = frame.sum()
    assert check(frame, POLICY).verdict == "FAIL"


@pytest.mark.parametrize(
    ("scores", "policy", "code"),
    [
        (0.9, POLICY, "DATA_UNKNOWN"),
        ([], POLICY, "EMPTY_DATA"),
        (pd.DataFrame(ROWS)[:0], POLICY, "EMPTY_DATA"),
        ([0.9], POLICY, "ROW_NOT_OBJECT"),
        ("nowhere.csv", POLICY, "FILE_NOT_FOUND"),
        (pd.DataFrame([[1, 0]], columns=["m", "m"]), POLICY, "COLUMN_REPEATED"),
        (ROWS, {"rule": []}, "POLICY_INVALID"),
    ],
)
def test_a_fault_is_a_review_that_says_why(scores, policy, code):
    result = check(scores, policy)
    assert (bool(result), result.verdict, result.reason_codes) == (False, "REVIEW", [code])


def test_it_writes_the_receipt_that_the_command_line_reads(gatescope):
    policy = write("policy.json", gate({"metric": "m", "threshold": 0.7}))
    run = check(pd.DataFrame(ROWS), policy, label="nightly").run_id
    status = gatescope("status", run, "--json").json
    assert (status["verdict"], status["label"], status["files"]["input"]["path"]) == (
        "PASS",
        "nightly",
        "<scores>",
    )
    write(policy, gate())
    assert gatescope("status", run, "--json").json["reason_codes"] == ["POLICY_CHANGED"]


def test_named_inputs_take_data_and_files_together():
    policy = {"inputs": {"rows": POLICY, "figures": POLICY | {"path": write("summary.json", {"m": 0.6})}}}
    assert [metric.verdict for metric in check({"rows": ROWS}, policy).metrics] == ["PASS", "FAIL"]
    assert check({"rows": ROWS, "figures": {"m": 0.8}}, policy)
    assert check({"row": ROWS}, policy).reason_codes == ["INPUT_UNKNOWN"]


def outcomes(*passed, name="<b>a</b>"):
    return pd.DataFrame({"id": [name, "other"], "ok": passed})


def test_a_notebook_shows_a_table_in_which_a_cases_name_stays_text():
    html = check(outcomes(False, True), NO_NEW_FAILURES, outcomes(True, True))._repr_html_()
    assert all(f">{cell}</td>" in html for cell in ("ok", "0.5", "1", "-0.5", "new failures ≤ 0"))
    assert "&lt;b&gt;a" in html
    assert "<b>" not in html


def test_no_secret_in_a_cases_name_is_shown():
    name = "postgres://shop:hunter2hunter2@db/shop"
    result = check(outcomes(False, True, name=name), NO_NEW_FAILURES, outcomes(True, True, name=name))
    assert "postgres://" in repr(result)
    assert "hunter2" not in repr(result) + result._repr_html_() + result.model_dump_json()


def test_a_question_that_is_cut_inside_a_secret_shows_none_of_it():
    question = "Why does the help desk refuse postgres://shop:" + "hunter2" * 4 + "@db/shop today?"
    now, before = ([{"question": question, "ok": ok}] for ok in (0, 1))
    shown = repr(check(now, NO_NEW_FAILURES, before))
    assert ("Why does the help desk" in shown, "hunter2" in shown) == (True, False)


def test_assert_passes_fails_with_the_reasons():
    assert assert_passes(ROWS, POLICY).verdict == assert_passes(check(ROWS, POLICY)).verdict == "PASS"
    with pytest.raises(AssertionError, match=r"FAIL\nWhy: ok: passed before and failing now .*: other"):
        assert_passes(outcomes(True, False), NO_NEW_FAILURES, outcomes(True, True))
    with pytest.raises(AssertionError, match="REVIEW"):
        assert_passes([], POLICY)


def test_importing_loads_nothing_and_checking_loads_no_frame_library():
    script = f"""
import sys, gatescope
assert not [name for name in sys.modules if name.startswith(("gatescope.", "pydantic"))]
assert gatescope.check({ROWS}, {POLICY})
assert not {{"pandas", "polars", "numpy"}} & sys.modules.keys()
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stderr == b""


def test_the_examples_in_the_docs_run(checkout, monkeypatch):
    monkeypatch.chdir(checkout)
    names = {}
    exec("\n".join(block.text for block in manual.blocks("score-gates.md", "python")), names)
    names["test_answers_are_faithful"]()
    assert names["result"].run_id
