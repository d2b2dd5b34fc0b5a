"""What Excel saves, and the layouts that people give a sheet."""

from pathlib import Path

import pytest
import xlsxwriter

from scores.samples import check_file, counts, gate, outcome, summary, workbook, write


def verdict(gatescope, name, **keys):
    return outcome(check_file(gatescope, name, gate({"metric": "score"}, **keys)))


@pytest.mark.parametrize(
    ("name", "encoding", "separator", "label"),
    [
        ("t.csv", "gbk", ",", "退货"),
        ("t.csv", "cp1252", ";", "Rückgabe"),
        ("t.txt", "utf-16", "\t", "退货"),
        ("t.csv", "utf-8", ",", "Возврат"),
    ],
)
def test_text_is_read_in_the_encoding_that_it_was_saved_in(gatescope, name, encoding, separator, label):
    rows = ["id,topic,score", *(f"q{n},plain,0.1" for n in range(20)), f"last,{label},0.9"]
    Path(name).write_bytes("\r\n".join(rows).replace(",", separator).encode(encoding))
    assert verdict(gatescope, name, where={"topic": label}) == ("PASS", "THRESHOLD_PASSED")


def test_a_workbook_is_read_past_its_title_and_its_notes(gatescope):
    rows = [["Nightly run"], [], ["id", "score"], [1, 0.7 + 0.1], [2, 0.8], [3, None]]
    found = summary(gatescope, workbook("t.xlsx", about=[["Read me"], ["Made by hand"]], results=rows))
    assert (counts(found, "score"), found["metrics"]["score"]["min"]) == ((2, 1, 0, 0.8), 0.8)


def test_sheets_of_scores_are_never_pooled(gatescope):
    workbook("t.xlsx", old=[["id", "score"], ["a", 1]], new=[["id", "score"], ["a", 0.7]])
    assert verdict(gatescope, "t.xlsx") == ("REVIEW", "SYSTEMS_POOLED")
    assert verdict(gatescope, "t.xlsx", where={"sheet": "new"})[0] == "FAIL"


def test_a_stray_cell_in_the_far_corner_is_refused(gatescope):
    with xlsxwriter.Workbook("t.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "score")
        sheet.write("XFD1048576", 1)
    assert outcome(summary(gatescope, "t.xlsx")) == ("REVIEW", "WORKBOOK_TOO_LARGE")


MERGED = [
    ["id", "topic", "score"],
    ["a", "returns", 0.9],
    ["b", "", 0.2],
    ["c", "billing", 0.9],
    ["d", "", 1],
]


def as_csv(rows):
    return write("t.csv", "\n".join(",".join(map(str, row)) for row in rows))


def test_a_workbooks_merged_label_covers_its_rows(gatescope):
    workbook("t.xlsx", ["B2:B3", "B4:B5"], results=MERGED)
    assert verdict(gatescope, "t.xlsx", where={"topic": "returns"}) == ("FAIL", "THRESHOLD_FAILED")


def test_labels_that_may_have_been_merged_give_review_only_where_they_decide(gatescope):
    assert verdict(gatescope, as_csv(MERGED), where={"topic": "returns"}) == ("REVIEW", "CELLS_MERGED")
    assert verdict(gatescope, "t.csv", where={"topic": "billing"}) == ("PASS", "THRESHOLD_PASSED")
    assert verdict(gatescope, "t.csv") == ("FAIL", "THRESHOLD_FAILED")


def test_a_merged_label_may_be_a_number(gatescope):
    rows = [["id", "batch", "score"], ["a", 7, 0.9], ["b", "", 0.2], ["c", 8, 0.9]]
    assert verdict(gatescope, as_csv(rows), where={"batch": 7}) == ("REVIEW", "CELLS_MERGED")


def test_a_damaged_workbook_says_so(gatescope):
    whole = Path(workbook("t.xlsx", results=MERGED)).read_bytes()
    for at in range(100, 3000, 300):
        Path("t.xlsx").write_bytes(whole[:at] + b"x" * 50 + whole[at + 50 :])
        assert summary(gatescope, "t.xlsx").get("reason_codes") in (None, ["WORKBOOK_UNREADABLE"])


def test_a_label_that_only_some_rows_have_is_not_taken_for_merged(gatescope):
    rows = [["id", "topic", "score"], ["a", "returns", 0.9], ["b", "", 0.2], ["c", "returns", 0.9]]
    assert verdict(gatescope, as_csv(rows), where={"topic": "returns"})[0] == "PASS"


@pytest.mark.parametrize("label", ["metric", "Kriterium"])
def test_different_metrics_in_one_column_are_not_pooled(gatescope, label):
    rows = [[question, *measured] for question in "ab" for measured in (["faithful", 1], ["recall", 0.6])]
    answer = check_file(gatescope, as_csv([["question", label, "score"], *rows]), gate({"metric": "score"}))
    assert outcome(answer) == ("REVIEW", "SYSTEMS_POOLED")
    assert f'"where": {{"{label}": "faithful"}}' in answer["reasons"][0]
    assert verdict(gatescope, "t.csv", where={label: "recall"})[0] == "FAIL"


def test_numbered_repeats_are_pooled(gatescope):
    rows = [[question, run, 0.9] for question in "ab" for run in ("run1", "run2")]
    assert verdict(gatescope, as_csv([["question", "run", "score"], *rows]))[0] == "PASS"
