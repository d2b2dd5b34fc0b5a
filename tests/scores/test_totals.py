"""Rows that sum up other rows are no cases, and cases are no totals whatever they are called."""

import csv
import json
import random
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatescope.api import Evidence, Problem, Sheet
from gatescope.scores.gate import judge_scores
from gatescope.scores.reading import read_scores
from scores.samples import check_file, counts, gate, outcome, summary, workbook, write

CASES = "id,m / a,0.6 / b,0.7 / c,1"
FRUIT = "name,m / apple,0.7 / pear,0.8 / plum,0.75 / fig,0.65"


def lines(table):
    return table.replace(" / ", "\n") + "\n"


def read(gatescope, table):
    return summary(gatescope, "t.csv", lines(table))


def verdict(gatescope, table, **rule):
    return outcome(check_file(gatescope, write("t.csv", lines(table)), gate({"metric": "m"} | rule)))


@pytest.mark.parametrize(
    ("table", "left_out"),
    [
        (f"{CASES} / Average,0.77", "5"),
        (f"{CASES} /  / Mean (all):,76.7%", "6"),
        (f"{CASES} / Average,0.77 / Max,1 / Min,0.6 / Std Dev,0.21", "5, 6, 7, 8"),
        (f"{CASES} / Count,3 / Total score,2.3 / Median,0.7", "5, 6, 7"),
        (f"{CASES} / ,2.3", "5"),
        (f"{CASES} / 总分,2.3", "5"),
        (f"{CASES} / Mittelwert,0.77 / Summe,2.3 / Anzahl,3 / Streuung,0.21", "5, 6, 7, 8"),
        ("id,m / Итого,2.3 / a,0.6 / b,0.7 / c,1", "2"),
        ("id,m / q1,0.6 / q2,0.7 / 합계,2.3 / q3,1", "4"),
        ("id,x,y,note,m / 1,1,1,u,0.6 / 2,1,1,v,0.7 / 3,1,1,w,1 / ,,,Toplam,2.3", "5"),
        (",id,m / 0,a,0.6 / 1,b,0.7 / 2,c,1 / 3,Total,2.3", "5"),
        ("id,m / a,0.6 / b,0.7 / Subtotal,1.3 / c,1 / Subtotal,1 / Grand Total,2.3", "4, 6, 7"),
        ("id,m / a,0.6 / b,0.7 / Deelsom,1.3 / c,1 / Deelsom,1 / Totaal,2.3", "4, 6, 7"),
        ("kind,m / x,0.6 / x,0.7 / x Total,1.3 / y,1 / y Total,1", "4, 6"),
        ("kind,id,m / x,a,0.6 / x,b,0.7 / x,Total,1.3 / y,c,1", "4"),
        ("id,kind,m / a,x,0.6 / b,y,1 / c,x,0.7 / Suma,x,1.3 / Suma,y,1", "5, 6"),
    ],
)
def test_totals_are_left_out_with_a_note(gatescope, table, left_out):
    found = read(gatescope, table)
    assert counts(found, "m") == (3, 0, 0, pytest.approx(2.3 / 3))
    assert found["notes"] == [f"Left out as a total or an average of other rows: line {left_out}."]


@pytest.mark.parametrize(
    "table",
    [
        "name,m / min,1 / max,1 / sum,0 / mean,0 / median,0",
        "name,m / a,0 / b,0 / sum,0 / c,1",
        "name,m / a,0.5 / b,0.9 / max,0.9 / c,0.1",
        "question,m / Who?,0.5 / Why?,0.5 / What is the total of these?,1",
        "level,m / easy,0.9 / average,0.5 / hard,0.4 / average,0.6",
        "kind,m / x,0 / y,0.9 / ,0.9 / z,0.2 / ,0.3",
        "name,m / tone,0.9 / word count,0.1 / style,0.8 / max length,0.85 / grammar,0.95",
        "id,m / q1,100 / q2,200 / q3,300",
        "m / 0.2 / 0.3 / 0.5",
        "id,m,retries / q1,0.9,1 / q2,0.8,1 / q3,0.6,1 / q4,0.7,3",
        "name,m / apple,0.2 / pear,0.3 / plum,0.5 / fig,0.9 / kiwi,0.4",
    ],
)
def test_cases_that_look_a_little_like_totals_count(gatescope, table):
    found = read(gatescope, table)
    assert (found["rows"], found["notes"]) == (table.count(" / "), [])


def test_a_failed_case_beside_a_total_stays(gatescope):
    assert counts(read(gatescope, "id,m / a,1 / b,1 / c,1 / d,0 / Summe,3"), "m") == (4, 0, 0, 0.75)


@pytest.mark.parametrize(
    "table",
    [
        f"{FRUIT} / Summe,2.9",
        f"{FRUIT} / Mittel,0.725 / Summe,2.9",
        "m / 0.7 / 0.8 / 2.9 / 0.75 / 0.65",
        "id,m / q1,0.7 / q2,0.8 / q3,0.75 / q4,0.65 / q5,2.9",
        "name,m / apple,0.7 / pear,0.8 / Teil,1.5 / plum,0.75 / fig,0.65 / Teil,1.4 / Alles,2.9",
        "name,m / apple,0.67 / pear,0.67 / plum,0.67 / fig,0.67 / Summe,2.67",
        "no,name,m / 1,apple,0.7 / 2,pear,0.8 / 3,plum,0.75 / 4,fig,0.65 / 5,Summe,2.9",
        f"{CASES} / Summe,2.5",
        f"{CASES} / Average,0.95",
        f"{CASES} / Max,1",
        f"{CASES} / Subtotal,2 / d,0.7",
    ],
)
def test_a_row_that_could_be_either_gives_review_only_where_it_decides(gatescope, table):
    assert verdict(gatescope, table) == ("REVIEW", "TOTAL_UNCLEAR", "THRESHOLD_FAILED")
    assert verdict(gatescope, table, threshold=0.5)[0] == "PASS"
    assert verdict(gatescope, table, threshold=5)[0] == "FAIL"


def test_leaving_out_a_slow_case_makes_no_pass(gatescope):
    table = "name,m / login,100 / search,200 / export,300"
    assert verdict(gatescope, table, operator="lte", threshold=160) == ("REVIEW", "TOTAL_UNCLEAR")


def test_an_unclear_row_in_the_baseline_makes_no_pass(gatescope):
    policy = gate({"metric": "m", "threshold": None, "max_drop": 0.99})
    before = write("before.csv", lines(f"{FRUIT} / Summe,2.9"))
    answer = check_file(gatescope, write("t.csv", lines(FRUIT)), policy, "--baseline", before)
    assert outcome(answer) == ("REVIEW", "IN_BASELINE")


ROWS = [{"id": "q1", "m": 0.7}, {"id": "q2", "m": 0.8}, {"id": "Totale", "m": 1.5}]
CONTAINERS = {
    "t.json": ROWS,
    "t.jsonl": "\n".join(map(json.dumps, ROWS)),
    "columns.json": {"m": {row["id"]: row["m"] for row in ROWS}},
    "archive.json": {
        "schema_version": "GateArchiveV1",
        "source": {"producer": "tests"},
        "rows": [{"id": row["id"], "scores": {"m": row["m"]}} for row in ROWS],
    },
}


@pytest.mark.parametrize("name", [*CONTAINERS, "t.xlsx"])
def test_a_total_is_found_in_any_container(gatescope, name):
    if name in CONTAINERS:
        write(name, CONTAINERS[name])
    else:
        workbook(name, scores=[["id", "m"], *(list(row.values()) for row in ROWS)])
    assert counts(summary(gatescope, name), "m") == (2, 0, 0, 0.75)


@pytest.mark.parametrize("foot", ["Total", "Summe"])
def test_a_starter_policy_does_not_lock_a_total_in(gatescope, foot):
    starter = gatescope("scores", write("t.csv", lines(f"{FRUIT} / {foot},2.9")), "--policy").json
    assert (starter["expect_rows"], starter["rules"][0]["threshold"]) == (4, 0.72)


def test_a_plugins_sheet_leaves_totals_out_and_refuses_an_unclear_one():
    sheet = Sheet(Evidence(Path("t.csv"), lines(f"{CASES} / 总分,2.3").encode()))
    assert ([row[0] for row in sheet.rows()], sheet.summary_lines) == (["a", "b", "c"], [5])
    with pytest.raises(Problem, match="line 6 is a total or a case"):
        list(Sheet(Evidence(Path("t.csv"), lines(f"{FRUIT} / Summe,2.9").encode())).rows())


names = st.text(st.characters(categories=["Ll", "Lo"]), max_size=8)


@given(st.lists(st.integers(30, 79), min_size=4, max_size=30), names, st.booleans(), st.data())
def test_no_sum_row_lifts_a_failing_table_to_a_pass(tmp_path, cents, name, numbered, data):
    rows = [(f"q{n}" if numbered else "x" * (n + 2), cent / 100) for n, cent in enumerate(cents)]
    rows.insert(data.draw(st.integers(0, len(rows))), (name, sum(cents) / 100))
    with (path := tmp_path / "t.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([("id", "m"), *rows])
    policy = Evidence(Path("p.json"), json.dumps(gate({"metric": "m"})).encode())
    assert judge_scores(Evidence(path, path.read_bytes()), policy, None).judgement.verdict != "PASS"


@pytest.mark.parametrize("count", [3, 5, 10, 40])
def test_ordinary_tables_keep_every_row(count):
    draw = random.Random(count)
    for _ in range(100):
        rows = [
            f"q{n},{draw.choice([0, 0.5, 1])},{draw.random():.2f},{draw.lognormvariate(5, 1.5):.0f}"
            for n in range(count)
        ]
        table = read_scores(Evidence(Path("t.csv"), "\n".join(["id,a,b,ms", *rows]).encode()), None)[1]
        assert sum(type(score) is Decimal for score in table.column("a")) == count, rows
