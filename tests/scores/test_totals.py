"""Rows that sum up other rows are no cases, and cases are no totals whatever they are called."""

import pytest

from scores.samples import counts, outcome, summary

CASES = "id,m / a,0.6 / b,0.7 / c,1"


def read(gatescope, table):
    return summary(gatescope, "t.csv", table.replace(" / ", "\n") + "\n")


@pytest.mark.parametrize(
    ("table", "lines"),
    [
        (f"{CASES} / Average,0.77", "5"),
        (f"{CASES} /  / Mean (all):,76.7%", "6"),
        (f"{CASES} / Average,0.77 / Max,1 / Min,0.6 / Std Dev,0.21", "5, 6, 7, 8"),
        (f"{CASES} / Count,3 / Total score,2.3 / Median,0.7", "5, 6, 7"),
        (f"{CASES} / ,2.3", "5"),
        (f"{CASES} / 合计,2.3", "5"),
        (",id,m / 0,a,0.6 / 1,b,0.7 / 2,c,1 / 3,Total,2.3", "5"),
        ("id,m / a,0.6 / b,0.7 / Subtotal,1.3 / c,1 / Subtotal,1 / Grand Total,2.3", "4, 6, 7"),
        ("kind,m / x,0.6 / x,0.7 / x Total,1.3 / y,1 / y Total,1", "4, 6"),
        ("kind,id,m / x,a,0.6 / x,b,0.7 / x,Total,1.3 / y,c,1", "4"),
    ],
)
def test_totals_are_left_out_with_a_note(gatescope, table, lines):
    found = read(gatescope, table)
    assert counts(found, "m") == (3, 0, 0, pytest.approx(2.3 / 3))
    assert found["notes"] == [f"Left out as a total or an average of the rows above: line {lines}."]


@pytest.mark.parametrize(
    "table",
    [
        "name,m / min,1 / max,1 / sum,0 / mean,0 / median,0",
        "name,m / a,0 / b,0 / sum,0 / c,1",
        "name,m / a,0.5 / b,0.9 / max,0.9 / c,0.1",
        "question,m / a,0.5 / b,0.7 / What is the total,1.2",
        "level,m / easy,0.9 / average,0.5 / hard,0.4 / average,0.6",
        "kind,m / x,0 / y,0.9 / ,0.9 / z,0.2 / ,0.3",
    ],
)
def test_cases_with_such_names_count(gatescope, table):
    found = read(gatescope, table)
    assert (found["rows"], found["notes"]) == (table.count(" / "), [])


@pytest.mark.parametrize("foot", ["Average,0.9", "Total,100%", "Max,1", "Subtotal,2 / d,1"])
def test_what_could_be_either_is_refused(gatescope, foot):
    found = read(gatescope, f"{CASES} / {foot}")
    assert outcome(found) == ("REVIEW", "TOTAL_UNCLEAR")
    assert "line 5" in found["reasons"][0]
