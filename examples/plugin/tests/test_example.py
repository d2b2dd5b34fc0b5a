import json
import sqlite3
from contextlib import closing
from pathlib import Path

import gatescope_example
from gatescope_example import AcmeAgent, Hyperfine, NoSilencedCheck, Steadiness

from gatescope import testing
from gatescope.testing import Session, judge_scores, read_scores, score_table

TIMINGS = Path(__file__).with_name("timings.json")
STEADY = {"metric": "seconds", "max_variation": 0.1}


def test_the_contracts():
    testing.check_plugin(gatescope_example)
    testing.check_archetype(NoSilencedCheck(), Session().edit("a.py", "import os  # noqa"))
    testing.check_score_reader(Hyperfine(), TIMINGS)
    testing.check_engine(Steadiness(), read_scores(Hyperfine(), TIMINGS), **STEADY)


def test_the_log_reader_keeps_its_contract_on_a_database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "acme.db")) as database:
        database.executescript(TIMINGS.with_name("acme.sql").read_text())
    testing.check_log_reader(AcmeAgent(), tmp_path / "acme.db")


def test_a_new_marker_fails_and_is_denied():
    session = Session().edit("src/cart.ts", added="// @ts-ignore\ntotal = price", removed="total = price")
    assert session.verdicts(NoSilencedCheck()) == ["FAIL"]
    assert session.last_call_denied(NoSilencedCheck())
    assert session.verdicts(NoSilencedCheck(), exempt=["src/"]) == []


def test_a_marker_that_was_there_before_passes():
    session = Session().edit("a.py", added="import re  # noqa", removed="import os  # noqa")
    assert session.verdicts(NoSilencedCheck()) == ["PASS"]


def test_a_file_written_whole_is_unproven_and_a_document_is_no_code():
    session = Session().run("echo 'import os  # noqa' > a.py").edit("README.md", "Never write # noqa.")
    assert session.verdicts(NoSilencedCheck()) == ["REVIEW"]


def test_a_run_that_crashed_has_no_time(tmp_path):
    export = {"results": [{"command": "x", "times": [2, 0.01], "exit_codes": [0, 1]}]}
    (tmp_path / "timings.json").write_text(json.dumps(export))
    assert read_scores(Hyperfine(), tmp_path / "timings.json").column("seconds") == [2, None]


def test_an_outlier_fails_and_a_gap_is_review():
    assert judge_scores(Steadiness(), score_table(seconds=[1, 1, 1, 1, 2]), **STEADY).verdict == "FAIL"
    assert (
        judge_scores(Steadiness(), score_table(seconds=[1, 1, 1, 1, 1, None]), **STEADY).verdict == "REVIEW"
    )
