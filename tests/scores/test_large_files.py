"""Large files are streamed and skimmed. Neither may change what is read."""

import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatescope.base import evidence, fast_json
from gatescope.base.evidence import Evidence
from gatescope.base.messages import Problem
from scores.samples import cases, check, gate, write


@pytest.fixture(autouse=True)
def every_file_is_large(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(evidence, "_HELD_IN_MEMORY", 0)
    monkeypatch.setattr(fast_json, "_BLOCK", 64)


def read(text, unneeded):
    try:
        records = list(Evidence.read(Path(write("s.json", text)), 2**20).records(unneeded))
    except Problem as problem:
        return problem.message
    return repr([{key: value for key, value in record.items() if key != "bulk"} for record in records])


texts = st.sampled_from(['},{"q":', "\n", "é\\", "[", ""])
values = (
    st.none()
    | st.floats()
    | st.integers()
    | texts
    | st.lists(st.fixed_dictionaries({"q": texts}), max_size=2)
)
tables = st.lists(
    st.fixed_dictionaries({"q": texts, "bulk": st.lists(texts)}, optional={"m": values}),
    min_size=1,
    max_size=12,
)
WRITERS = [
    lambda rows: json.dumps(rows, separators=(",", ":")),
    lambda rows: "\ufeff" + json.dumps(rows, indent=1, ensure_ascii=False) + "\r\n",
    lambda rows: "\n".join(map(json.dumps, rows)),
]
SLIPS = [
    ("", ""),
    ("}", "},"),
    ("},", "}"),
    ("}]", "}"),
    ('"bulk"', '"bulk":0,"bulk"'),
    ('"q"', '"\\u0071":0,"q"'),
]
SLIPS += [('"m"', f'"m":{number},"n"') for number in ("1e308", "1e999", "1e-999", "0e999", "1.50", "-0")]
SLIPS += [('"m"', '"m":1,"m"')]


@settings(max_examples=400)
@given(tables, st.sampled_from(WRITERS), st.sampled_from(SLIPS))
def test_skimming_gives_the_strict_records_or_the_strict_error(rows, writer, slip):
    head, found, tail = writer(rows).rpartition(slip[0]) if slip[0] else (writer(rows), "", "")
    text = head + (slip[1] if found else "") + tail
    assert read(text, ["bulk"]) == read(text, [])


@pytest.mark.parametrize("writer", WRITERS)
def test_regular_files_are_skimmed_to_the_end(writer):
    with Path(write("s.json", writer([{"q": "a", "bulk": ["b" * 50]}] * 20))).open("rb") as stream:
        assert list(fast_json.skim(stream, ["bulk"])) == [{"q": "a"}] * 20


def test_a_streamed_file_is_bound_and_kept_like_any_other(gatescope, state):
    answer = check(gatescope, cases(1, 0.6, response="text"), gate())
    now = gatescope("status", answer["run_id"], "--json").json
    assert now["current_verdict"] == "PASS"
    assert (state / "snapshots" / now["files"]["input"]["sha256"]).read_bytes() == Path(
        "scores.json"
    ).read_bytes()


@pytest.mark.parametrize("stamp", [evidence._stamp, lambda found: ()], ids=["by its stamp", "by its hash"])
def test_a_file_that_changes_between_readings_is_noticed(monkeypatch, stamp):
    monkeypatch.setattr(evidence, "_stamp", stamp)
    file = Evidence.read(Path(write("s.json", cases(0))), 2**20)
    assert list(file.records())
    os.utime(write("s.json", cases(1)), (0, 0))
    with pytest.raises(Problem, match="changed while"):
        list(file.records())


def test_scores_under_a_name_that_starts_as_prose_are_kept(gatescope):
    rows = [{"output": "error", "m": 1}, {"output": {"score": 0.1}, "m": 1}]
    assert "output.score" in gatescope("scores", write("s.json", rows), "--json").json["metrics"]
