import hashlib
import json
import os
import sys
import uuid
from pathlib import Path

import pytest

from gatescope.receipts import store
from scores.samples import check, outcome, policy, records, rule, write


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def envelope(state, answer):
    return json.loads((state / "runs" / answer["run_id"] / "receipt.json").read_bytes())


def test_a_receipt_binds_the_files_and_the_judges(gatescope, state):
    receipt = envelope(state, check(gatescope, records(1)))
    payload = receipt["payload"]
    canonical = json.dumps(payload, sort_keys=True, separators=(",", ":"))
    assert receipt["integrity_sha256"] == sha256(canonical.encode())
    assert [judge["name"] for judge in payload["judges"]] == ["ragas-records-v1", "builtin-threshold-v2"]
    for role, name in (("input", "scores.json"), ("policy", "policy.json")):
        path = Path(name).absolute()
        data = path.read_bytes()
        assert payload["files"][role] == {"path": str(path), "size": len(data), "sha256": sha256(data)}
        assert (state / "snapshots" / payload["snapshots"][role]).read_bytes() == data


def test_a_repeated_check_is_a_new_run_with_the_same_snapshots(gatescope, state):
    runs = {check(gatescope, records(1))["run_id"] for _ in range(2)}
    assert len(runs) == 2
    assert len(list((state / "snapshots").iterdir())) == 3


def test_of_a_large_input_only_the_hash_and_the_scores_are_kept(gatescope, state, monkeypatch):
    monkeypatch.setattr(store, "MAX_SNAPSHOT_BYTES", 500)
    answer = check(gatescope, [{"user_input": "x" * 500, "faithfulness": "#0.90"}])
    snapshots = envelope(state, answer)["payload"]["snapshots"]
    kept = json.loads((state / "snapshots" / snapshots["scores"]).read_bytes())
    assert "input" not in snapshots
    assert kept["scores"] == {"faithfulness": ["0.90"]}
    assert gatescope("status", answer["run_id"]).code == 0


def test_a_receipt_is_never_overwritten(gatescope, state, monkeypatch):
    first = check(gatescope, records(0))
    before = envelope(state, first)
    monkeypatch.setattr(uuid, "uuid4", lambda: uuid.UUID(first["run_id"]))
    assert outcome(check(gatescope, records(1)))[:2] == ("REVIEW", "RECEIPT_NOT_SAVED")
    assert envelope(state, first) == before
    assert not list((state / "drafts").iterdir())


@pytest.mark.parametrize(("score", "verdict"), [(1, "REVIEW"), (0, "FAIL")])
def test_a_fault_while_saving_spoils_a_pass_but_hides_no_fail(gatescope, state, score, verdict):
    state.write_text("a file stands in the folder's way")
    answer = check(gatescope, records(score))
    assert (answer["verdict"], answer["run_id"]) == (verdict, None)
    assert "RECEIPT_NOT_SAVED" in answer["reason_codes"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such file names")
def test_names_that_are_not_unicode_still_get_a_receipt(gatescope):
    scores = write(os.fsdecode(b"r\xe9sultat.json"), records(0))
    gate = write("policy.json", policy(rule(unit="\ud800")))
    answer = gatescope("check", scores, "--policy", gate, "--json").json
    assert outcome(answer) == ("FAIL", "THRESHOLD_FAILED")
    assert gatescope("status", answer["run_id"], "--json").json["freshness"] == "FRESH"


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
def test_state_is_private(gatescope, state):
    check(gatescope, records(1))
    assert {path.stat().st_mode & 0o777 for path in (state, *state.rglob("*"))} == {0o700, 0o600}
