"""Flat tables in each shape, and as spreadsheets save them."""

import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatescope.api import ScoreTable
from gatescope_builtin.readers.tables import columns
from scores.samples import check_file, counts, gate, outcome, summary, write

ROWS = [{"question": "a", "m": 0.5}, {"question": "b", "m": None}, {"question": "c", "m": 1}]
SHAPES = {
    "records.json": ROWS,
    "lines.json": "\n".join(map(json.dumps, ROWS)),
    "columns.json": {name: {str(n): row[name] for n, row in enumerate(ROWS)} for name in ROWS[0]},
    "index.json": {str(n): row for n, row in enumerate(ROWS)},
    "lists.json": {name: [row[name] for row in ROWS] for name in ROWS[0]},
    "split.json": {"columns": list(ROWS[0]), "data": [list(row.values()) for row in ROWS]},
    "table.json": {"schema": {}, "data": ROWS},
    "index.csv": ",question,m\n0,a,0.5\n1,b,\n2,c,1\n",
    "excel.csv": "\ufeffquestion;m\r\na;0,5\r\nb;#N/A\r\nc;1\r\n;\r\n",
    "hint.csv": "sep=;\nquestion;m\na, or b;0.5\nb, c;\nc, d;1\n",
    "tabs.txt": "Question\tm\na\t50%\n\nb\nc\t100 %\n",
    "title.csv": "Nightly run,,\nExported,today,\n,,\nquestion,m,note\na,0.5,x\nb,NaN,y\nc,1,z\n",
    "spaced.csv": 'question , m\n"a\nb", 0.5\n"b", \nquestion,m\nc, 1\n',
    "totals.csv": "question,m\na,0.5\nb,\nc,1\n\nAverage,0.75\n",
    "one-column.csv": 'm\n0.5\n""\n1\n',
    "one-column-excel.csv": "m\n0.5\n\n1\n\n",
    "only-scores.csv": "m,n\n0.5,1\n1,1\n,\n",
    "pasted.csv": "```csv\nquestion,m\na,０．５\nb,\nc,1\n```\n",
    "comma-title.csv": "Results, March\nid,m\na,0.5\nb,\nc,1\n",
    "remarks.csv": "id,m,\na,0.5,slow\nb,,broke\nc,1,fine\n",
    "markdown.txt": "| id | m |\n|---|--:|\n| a | 0.5 |\n| b | |\n| c | 1 |\n",
    "brackets.csv": "[ms] time,m\n1,0.5\n2,\n3,1\n",
    "long-cell.csv": f"question,m\n{'a' * 200_000},0.5\nb,\nc,1\n",
}


@pytest.mark.parametrize("name", SHAPES)
def test_every_shape_gives_the_same_scores(gatescope, name):
    found = summary(gatescope, name, SHAPES[name])
    assert (found["rows"], counts(found, "m")) == (3, (2, 1, 0, 0.75))


@pytest.mark.parametrize(
    "cells", [('"1,234"', "0.5"), ("1.234", '"0,5"'), ("#DIV/0!", "0.5"), ("inf", "0.5")]
)
def test_a_number_that_could_be_read_two_ways_or_none_is_invalid(gatescope, cells):
    assert counts(summary(gatescope, "t.csv", "id,m\na,{}\nb,{}\n".format(*cells)), "m") == (1, 0, 1, 0.5)


@pytest.mark.parametrize("cells", [("1,200", "1,800.00"), ("1.200", "1.800,00"), ("1 200", "1\u202f800,0")])
def test_thousands_are_read_where_the_table_shows_how_it_marks_them(gatescope, cells):
    assert counts(summary(gatescope, "t.csv", "id;m\na;{}\nb;{}\n".format(*cells)), "m") == (2, 0, 0, 1500)


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("t.csv", "id,m\na,1\nb,0,5\n", "ROW_TOO_WIDE"),
        ("t.csv", 'id,m\na,1\n"b,0\nc,0\n', "QUOTE_BROKEN"),
        ("t.csv", "id,m,m\na,1,0\n", "COLUMN_REPEATED"),
        ("t.csv", "a,1\nb,0\n", "HEADER_MISSING"),
        ("t.json", {"question": ["a", "b"], "m": [1]}, "COLUMNS_UNEVEN"),
        ("t.jsonl", '{"m": 1}\n{"m": 0', "JSON_INVALID"),
        ("t.json", {"m": "good"}, "FORMAT_UNRECOGNISED"),
        ("t.csv", "q,Score,Status,[a] p\nx,1,PASS,text\n", "CSV_REARRANGED"),
        ("t.tsv", 'id\tq\tm\na\t"Open\t0\nb\tx\t0\nc\t5"\t1\n', "QUOTE_STRAY"),
        ("t.csv.gz", "\x1f\0", "COMPRESSED"),
        ("t.xlsx", "PK\x03\x04\0", "WORKBOOK_UNREADABLE"),
        ("t.numbers", "PK\x03\x04\0", "WORKBOOK"),
    ],
)
def test_a_table_that_cannot_be_trusted_names_the_cause(gatescope, name, content, code):
    assert outcome(summary(gatescope, name, content)) == ("REVIEW", code)


def test_ids_name_rows_and_are_no_metric(gatescope):
    lines = '{"id": 7, "scores": {"m": 1}}\n{"id": 8, "scores": {"m": 0}}\n'
    assert list(summary(gatescope, "t.jsonl", lines)["metrics"]) == ["scores.m"]
    assert check_file(gatescope, "t.jsonl", gate({"metric": "scores.m"}))["metrics"][0]["worst"]["id"] == "8"


def test_the_summary_says_why_quoted_numbers_are_no_metric(gatescope):
    assert summary(gatescope, "t.json", [{"m": "0.5"}])["notes"] == [
        "Numbers in quotes are text, not scores: m."
    ]


def test_the_summary_shows_labels_and_each_system(gatescope):
    found = summary(gatescope, "t.csv", "id,model,kind,m\na,x,easy,1\na,y,easy,0\n")
    assert found["labels"] == {"model": {"x": 1, "y": 1}, "kind": {"easy": 2}}
    assert [system["metrics"]["m"]["mean"] for system in found["systems"]] == [1, 0]


def test_a_starter_policy_passes_today_and_fails_a_worse_run(gatescope):
    table = "id,ok,m,latency\na,yes,0.9,120\nb,{},0.8,150\n"
    starter = gatescope("scores", write("t.csv", table.format("yes")), "--policy").text
    assert [(rule["operator"], rule["threshold"]) for rule in json.loads(starter)["rules"]] == [
        ("gte", 0.85),
        ("lte", 140),
        ("gte", 1),
    ]
    assert check_file(gatescope, "t.csv", starter)["verdict"] == "PASS"
    assert check_file(gatescope, write("t.csv", table.format("no")), starter)["verdict"] == "FAIL"


def test_a_starter_policy_says_which_directions_it_guessed(gatescope):
    names = {"toxicity": "lte", "durationMs": "lte", "error_free": "gte", "tokens_per_second": "gte"}
    printed = gatescope("scores", write("t.csv", f"id,{','.join(names)}\na,0.5,9,1,80\n"), "--policy")
    assert {rule["metric"]: rule["operator"] for rule in printed.json["rules"]} == names
    assert "toxicity (lte)" in printed.stderr
    assert gatescope("check", "t.csv", "--policy", write("p.toml", printed.text)).code == 0


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", "id,prompt_version,m\na,1.1,1\na,1.10,0.7\n"),
        ("t.csv", f"id,system,m\na,{'x' * 200}1,1\na,{'x' * 200}2,0.7\n"),
        ("t.json", [{"model": {"name": "x"}, "m": 1}, {"model": {"name": "y"}, "m": 0.7}]),
    ],
    ids=["versions", "long", "nested"],
)
def test_systems_are_told_apart_however_they_are_named(gatescope, name, content):
    answer = check_file(gatescope, write(name, content), gate({"metric": "m"}))
    assert outcome(answer) == ("REVIEW", "SYSTEMS_POOLED")


@pytest.mark.parametrize(
    "where", [{"version": "1.10"}, {"batch": "007"}, {"batch": 7}, {"region": "NA"}], ids=str
)
def test_a_label_is_selected_as_it_is_written(gatescope, where):
    file = write("t.csv", "id,version,batch,region,m\na,1.1,70,EU,1\nb,1.10,007,NA,0\nc,2,,,1\n")
    (metric,) = check_file(gatescope, file, gate({"metric": "m"}, where=where))["metrics"]
    assert (metric["total"], metric["verdict"]) == (1, "FAIL")


cells = st.sampled_from([None, 0.5, 1, True, "", "a", "b"])
ragged = st.dictionaries(st.sampled_from(["id", "qid", "question", "input", "model", "m", "n"]), cells)


@given(st.lists(ragged, max_size=12))
def test_rows_give_the_same_table_one_at_a_time_as_together(monkeypatch, rows):
    def built(at_once):
        monkeypatch.setattr(columns, "_ROWS_AT_ONCE", at_once)
        table = columns.Builder().add(json.loads(json.dumps(rows), parse_float=Decimal)).table()
        labels = {name: table.label(name) for name in table.labels}
        return table.to_json(), table.keys, table.systems, labels

    assert built(1) == built(5)


def test_columns_of_unlike_length_add_no_row():
    table = ScoreTable()
    with pytest.raises(ValueError, match="differ in length"):
        table.extend({"m": [Decimal(1)]}, ids=["a", "b"], keys=[None, None], labels={})
    assert not table
