import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from gatescope.receipts import store
from scores.samples import cases, check, gate, outcome, result, write

KINDS = ["scores", "replay", "session"]


def test_json_is_the_receipts_bytes_or_an_array_of_them(run_of, export):
    runs = [run_of(kind) for kind in KINDS]
    stored = [store.receipt_path(run).read_bytes() for run in runs]
    assert export("json", runs[0][:8]).read_bytes() == stored[0]
    assert json.loads(export("json", *runs).read_bytes()) == list(map(json.loads, stored))


def test_an_export_is_all_or_nothing_and_replaces_no_file(gatescope, run_of, state):
    run = run_of("scores")
    assert outcome(gatescope("export", run, "zz", "--format", "md", "--json").json) == (
        "REVIEW",
        "RUN_NOT_FOUND",
    )
    assert outcome(gatescope("export", run, "--format", "md", "-o", "policy.json", "--json").json) == (
        "REVIEW",
        "OUTPUT_EXISTS",
    )
    assert not (state / "exports").exists()


def red(path):
    cases = ElementTree.parse(path).iter("testcase")
    return {case.get("name"): child.tag for case in cases for child in case if child.tag != "system-out"}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_run_is_exported_in_every_format(run_of, export, kind):
    run = run_of(kind)
    assert f"## PASS: {run}" in export("md", run).read_text(encoding="utf-8")
    assert red(export("junit", run)) == {}
    (shared,) = json.loads(export("share", run).read_bytes())["runs"]
    assert (shared["kind"], shared["current_verdict"]) == (kind, "PASS")
    assert shared["findings" if kind == "session" else "metrics"]


def test_no_export_shows_a_stale_pass_as_current(run_of, export):
    run = run_of("scores")
    write("scores.json", cases(0))
    assert "| PASS | REVIEW | STALE |" in export("md", run).read_text(encoding="utf-8")
    assert red(export("junit", run)) == {"gate": "error"}
    assert json.loads(export("share", run).read_bytes())["runs"][0]["current_verdict"] == "REVIEW"


def test_junit_has_failures_for_fail_errors_for_review_and_neither_for_a_warning(gatescope, export):
    run = check(gatescope, cases(0), gate({}, {"metric": "absent"}, {"severity": "warn"}))["run_id"]
    assert red(export("junit", run)) == {
        "gate": "failure",
        "1. faithfulness": "failure",
        "2. absent": "error",
    }


def test_a_files_text_stays_text(gatescope, export):
    hostile = "<img src=x> | [a](b) `c` **d** _e_ https://f.example \x1b\uffff"
    run = check(gatescope, [{"id": hostile, hostile: 0}], gate({"metric": hostile}))["run_id"]
    page = MarkdownIt().enable("table").render(export("md", run).read_text(encoding="utf-8"))
    assert not re.search("<(img|a|code|strong|em)[ >]", page)
    assert "<td>&lt;img src=x&gt; | [a](b)" in page
    assert len(red(export("junit", run))) == 2


def words_and_numbers(value):
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from words_and_numbers(member)
    else:
        yield value


def test_every_text_in_a_share_comes_from_a_closed_vocabulary(gatescope, run_of, export, tmp_path):
    """So no path, row text, id, model name, time or hash can be in it, whatever the input holds."""
    rows = [{"id": "secret", "question": "secret", "model": "secret", "/srv/secret": 0, "faithfulness": 0}]
    rules = gate(
        {"unit": "secret", "max_drop": 0},
        {"metric": "/srv/secret"},
        {"metric": "a0b1c2d3e4"},
        group_by="model",
    )
    scores = check(gatescope, rows, rules, "--baseline", write("secret.json", rows))["run_id"]
    archive = result(rows=[0.5])
    archive["model_dfs"]["m"][0]["hallucination_trace"] = {"statements": [{"evidence": "secret"}]}
    replayed = gatescope("replay", write("secret2.json", archive), "--json").json["run_id"]
    Path("secret2.json").unlink()  # now its reasons name a path
    runs = [scores, replayed, run_of("session")]
    text = export("share", *runs).read_text(encoding="utf-8")
    document = json.loads(text)
    judges = {judge.name for run in runs for judge in store.load(run).judges}
    known = {
        "GatescopeShareV1",
        document["gatescope_version"],
        "faithfulness",
        "context_precision",
        *KINDS,
        *judges,
    }
    free = {value for value in words_and_numbers(document) if isinstance(value, str)} - known
    assert [
        word
        for word in free
        if not re.fullmatch(r"[A-Z_]+|(run|metric|group|rule)-\d+|fail|mean|gte|interval", word)
    ] == []
    assert not re.search("secret|[0-9a-f]{8}-|[a-f][0-9a-f]{11}|" + tmp_path.name, text, re.I)
