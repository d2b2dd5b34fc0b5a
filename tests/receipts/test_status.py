import os
import sys
from pathlib import Path

import pytest

from gatescope.receipts import freshness, store
from gatescope.receipts.integrity import CORE_VERSIONS, payload_of, with_checksum
from scores.samples import check, outcome, policy, reader_plugin, records, rule, write


@pytest.fixture
def status(gatescope):
    return lambda answer: gatescope("status", answer["run_id"], "--json").json


@pytest.fixture
def passed(gatescope):
    return check(gatescope, records(0.9))


@pytest.mark.parametrize(("score", "verdict"), [(1, "PASS"), (0, "FAIL"), (None, "REVIEW")])
def test_an_untouched_run_keeps_its_verdict(gatescope, status, score, verdict):
    now = status(check(gatescope, records(score)))
    assert (now["historical_verdict"], now["current_verdict"], now["changes"]) == (verdict, verdict, [])
    assert (now["freshness"], now["integrity"]) == ("FRESH", "VALID")


def test_an_edit_of_the_same_size_and_time_is_noticed(gatescope, status, passed):
    before = Path("scores.json").stat()
    os.utime(write("scores.json", records(0.1)), ns=(before.st_atime_ns, before.st_mtime_ns))
    now = status(passed)
    assert outcome(now) == ("REVIEW", "INPUT_CHANGED")
    assert (now["historical_verdict"], now["freshness"]) == ("PASS", "STALE")
    assert gatescope("status", passed["run_id"]).text.startswith("REVIEW (was PASS when checked)\n")


def test_the_same_bytes_written_again_are_current(status, passed):
    os.utime(write("scores.json", records(0.9)), (0, 0))
    assert status(passed)["current_verdict"] == "PASS"


def test_every_change_is_listed(status, passed):
    Path("scores.json").unlink()
    write("policy.json", policy(rule(threshold=0)))
    now = status(passed)
    assert outcome(now) == ("REVIEW", "INPUT_CHANGED", "POLICY_CHANGED")
    assert [change["state"] for change in now["changes"]] == ["missing", "changed"]
    assert now["reasons"][0].endswith("scores.json is no longer there.")


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_link_that_now_points_elsewhere_is_a_change(gatescope, status, passed):
    link = Path("latest.json")
    link.symlink_to("scores.json")
    answer = gatescope("check", link, "--policy", "policy.json", "--json").json
    link.unlink()
    link.symlink_to(write("newer.json", records(0.1)))
    assert outcome(status(answer)) == ("REVIEW", "INPUT_CHANGED")


def test_an_edited_snapshot_is_a_change(status, passed, state):
    next((state / "snapshots").iterdir()).write_text("edited")
    now = status(passed)
    assert (*outcome(now), now["integrity"]) == ("REVIEW", "OUTPUT_CHANGED", "INVALID")


def test_files_that_cannot_be_read_are_unverified(status, passed, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(freshness, "file_sha256", refuse)  # chmod would not stop root
    now = status(passed)
    assert outcome(now) == ("REVIEW", "FILE_UNVERIFIED")
    assert (now["freshness"], now["changes_status"]) == ("UNKNOWN", "UNVERIFIED")


def test_an_upgrade_that_leaves_the_judging_alone_keeps_receipts_current(
    gatescope, status, monkeypatch, install_plugin
):
    with monkeypatch.context() as earlier:
        earlier.setattr(store, "__version__", "0.0.1")
        answer = check(gatescope, records(1))
    install_plugin(reader_plugin("Match.NO"))
    assert status(answer)["current_verdict"] == "PASS"


def test_a_core_that_judges_differently_is_a_change(status, passed, monkeypatch):
    monkeypatch.setitem(CORE_VERSIONS, "scores", CORE_VERSIONS["scores"] + 1)
    assert outcome(status(passed)) == ("REVIEW", "EXECUTOR_CHANGED")


@pytest.mark.parametrize("later", [reader_plugin(read="checkpoint()"), ""], ids=["edited", "removed"])
def test_other_code_in_the_reader_is_a_change(gatescope, status, install_plugin, later):
    install_plugin(reader_plugin())
    answer = check(gatescope, {})
    assert status(answer)["current_verdict"] == "PASS"
    install_plugin(later)
    assert outcome(status(answer)) == ("REVIEW", "PLUGIN_CHANGED")


def test_a_unique_prefix_names_a_run(status, passed, state):
    prefix = passed["run_id"][:8]
    assert status({"run_id": prefix.upper()})["run_id"] == passed["run_id"]
    (state / "runs" / f"{prefix}-other").mkdir()
    assert outcome(status({"run_id": prefix})) == ("REVIEW", "RUN_AMBIGUOUS")


@pytest.mark.parametrize("run", ["", " ", "zz", "../runs"])
def test_anything_else_names_no_run(status, passed, run):
    assert outcome(status({"run_id": run})) == ("REVIEW", "RUN_NOT_FOUND")


def test_a_member_that_this_release_does_not_know_is_no_pass(gatescope):
    run = check(gatescope, records(1))["run_id"]
    path = store.receipt_path(run)
    path.write_bytes(with_checksum(payload_of(path.read_bytes(), run) | {"expires": "2020-01-01"}))
    assert outcome(gatescope("status", run, "--json").json) == ("REVIEW", "RECEIPT_INVALID")
