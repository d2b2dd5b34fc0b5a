import json

import pytest

from gatescope.scores import table
from scores.samples import archive, check, outcome, policy, records, write

RAGAS, ARCHIVE = ("--format", "ragas-records-v1"), ("--format", "gate-archive-v1")
both_formats = pytest.mark.parametrize("layout", [records, archive])


@pytest.mark.parametrize(
    ("layout", "reader", "row"), [(records, "ragas-records-v1", "row-2"), (archive, "gate-archive-v1", "q2")]
)
def test_each_format_is_recognised_and_names_its_rows(gatescope, layout, reader, row):
    answer = check(gatescope, layout(1, 0.5))
    (metric,) = answer["metrics"]
    assert (answer["format"], metric["mean"], metric["worst"]) == (reader, 0.75, {"id": row, "value": 0.5})


@both_formats
def test_files_saved_on_windows_give_the_same_result(gatescope, layout):
    def windows(document):
        return "\ufeff\r\n" + json.dumps(document, indent="\t").replace("\n", "\r\n") + "\r\n\r\n"

    answer = check(gatescope, windows(layout(1, 0.75)), windows(policy()))
    assert (answer["verdict"], answer["metrics"][0]["mean"]) == ("PASS", 0.875)


@both_formats
def test_no_rows_is_review(gatescope, layout):
    assert outcome(check(gatescope, layout())) == ("REVIEW", "EMPTY_DATA")


@pytest.mark.parametrize("text", ["", " \r\n", "\ufeff"])
def test_an_empty_file_is_review(gatescope, text):
    assert outcome(check(gatescope, text)) == ("REVIEW", "FILE_EMPTY")


@pytest.mark.parametrize(
    ("scores", "options", "code", "detail"),
    [
        ([*records(1), None], RAGAS, "ROW_NOT_OBJECT", "row 2"),
        (archive(1), RAGAS, "NOT_RECORDS", "orient='records'"),
        (records(1), ARCHIVE, "ARCHIVE_INVALID", "must be an object"),
        (archive(1) | {"notes": ""}, (), "ARCHIVE_INVALID", "notes: is not a known key"),
        (archive(1) | {"source": {}}, (), "ARCHIVE_INVALID", "source.producer: is required"),
        (archive(1) | {"schema_version": "GateArchiveV9"}, (), "ARCHIVE_INVALID", "must be 'GateArchiveV1'"),
        (archive() | {"rows": [{"id": 1, "scores": {}}]}, (), "ARCHIVE_INVALID", "rows[0].id: must be text"),
        (archive() | {"rows": archive(1)["rows"] * 2}, (), "DUPLICATE_ROW_ID", "rows[1]"),
        (archive(1, "#NaN"), (), "NOT_FINITE", "rows[1]"),
    ],
)
def test_a_file_that_breaks_its_format_says_where(gatescope, scores, options, code, detail):
    answer = check(gatescope, scores, None, *options)
    assert outcome(answer) == ("REVIEW", code)
    assert detail in answer["reasons"][0]
    assert answer["run_id"] is None


@pytest.mark.parametrize("options", [(), RAGAS, ARCHIVE])
def test_another_encoding_is_named_as_the_cause(gatescope, tmp_path, options):
    (tmp_path / "wide.json").write_text(json.dumps(records(1)), encoding="utf-16")
    result = gatescope("check", "wide.json", "--policy", write("policy.json", policy()), *options)
    assert result.code == 2
    assert "UTF-8" in result.text


@pytest.mark.parametrize(("path", "code"), [("absent.json", "FILE_NOT_FOUND"), (".", "NOT_A_FILE")])
def test_a_path_that_is_no_file_is_review(gatescope, path, code):
    answer = gatescope("check", path, "--policy", write("policy.json", policy()), "--json").json
    assert outcome(answer) == ("REVIEW", code)


def test_too_many_rows_are_refused_and_never_cut_off(gatescope, monkeypatch):
    monkeypatch.setattr(table, "MAX_ROWS", 3)
    assert check(gatescope, records(1, 1, 1))["verdict"] == "PASS"
    assert outcome(check(gatescope, records(1, 1, 1, 1))) == ("REVIEW", "TOO_MANY_ROWS")
