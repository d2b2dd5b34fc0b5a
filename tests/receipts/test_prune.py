import shutil
from pathlib import Path

from scores.samples import cases, check, gate, outcome


def listed(gatescope, days=0):
    return gatescope("prune", "--dry-run", "--older-than", days, "--json").json["items"]


def test_only_old_runs_that_no_longer_hold_are_listed_and_nothing_is_deleted(gatescope, run_of, state):
    stale = check(gatescope, cases(1), gate())["run_id"]
    current = [check(gatescope, cases(0.9), gate())["run_id"], run_of("replay"), run_of("session")]
    assert listed(gatescope, days=1) == []
    items = listed(gatescope)
    assert [item["kind"] for item in items] == ["run", "snapshot", "snapshot"]  # the policy is still needed
    assert Path(items[0]["path"]) == state / "runs" / stale
    shutil.rmtree(items[0]["path"])
    for item in items[1:]:
        Path(item["path"]).unlink()
    assert [gatescope("status", run).code for run in current] == [0, 0, 0]


def test_no_snapshot_is_listed_while_a_receipt_cannot_be_read(gatescope, run_of, state):
    (state / "runs" / run_of("scores") / "receipt.json").write_text("{")
    assert listed(gatescope) == []


def test_without_dry_run_it_says_that_it_never_deletes(gatescope):
    assert outcome(gatescope("prune", "--json").json) == ("REVIEW", "PRUNE_NEEDS_DRY_RUN")
