"""`gatescope status` answers for scores without the tool's models. It must say just what the tool says."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gatescope.receipts import integrity, store
from gatescope.tools.standing import QuickStatus
from gatescope.tools.status import gate_status
from gatescope.tools.tool import Caller
from scores.samples import cases, check, gate, outcome, records, write


def assert_alike(run):
    quick, full = QuickStatus.of(run), gate_status({"run_id": run}, Caller())
    assert quick.exit_code == full.exit_code
    for language in ("en", "zh"):
        assert quick.text(language) == full.text(language)
        assert json.dumps(quick.value(language)) == json.dumps(full.value(language))


@pytest.mark.parametrize("score", [1, 0, None])
def test_a_fresh_and_a_stale_receipt(gatescope, score):
    run = check(gatescope, records(score, 1))["run_id"]
    assert_alike(run)
    Path("scores.json").unlink()
    assert_alike(run)


def test_notes_and_a_baseline(gatescope):
    files = write("s.json", cases(1, 0.9, 0.8)), "--policy", write("p.json", gate())
    answer = gatescope("check", *files, "--baseline", "s.json", "--json").json
    assert answer["notes"] and answer["metrics"][0]["baseline"]
    assert_alike(answer["run_id"])


def test_the_receipts_of_every_release(checkout, state):
    for release in (checkout / "tests/compatibility/stored").iterdir():
        shutil.copytree(release / "state", state, dirs_exist_ok=True)
    kinds = {run: store.load(run).kind for run in store.run_ids()}
    assert set(kinds.values()) == {"scores", "replay", "session"}
    for run, kind in kinds.items():
        if kind == "session":
            assert QuickStatus.of(run) is None
        else:
            assert_alike(run)


def test_a_member_that_this_release_does_not_know_is_no_pass(gatescope):
    run = check(gatescope, records(1))["run_id"]
    path = store.receipt_path(run)
    path.write_bytes(
        integrity.sealed(integrity.payload_of(path.read_bytes(), run) | {"expires": "2020-01-01"})
    )
    assert outcome(gatescope("status", run, "--json").json) == ("REVIEW", "RECEIPT_INVALID")


def test_it_imports_no_models_and_no_plugins(gatescope):
    run = check(gatescope, records(1))["run_id"]
    command = [sys.executable, "-X", "importtime", "-m", "gatescope", "status", run]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert imported & {"click", "pydantic", "pluggy", "gatescope_builtin"} == {"click"}
