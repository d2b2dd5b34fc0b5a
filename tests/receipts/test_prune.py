from pathlib import Path

from gatescope.tools.tasks import gate_bind
from gatescope.tools.tool import Caller
from scores.samples import cases, check, gate, outcome


def listed(gatescope, days=0):
    return gatescope("prune", "--dry-run", "--older-than", days, "--json").json["items"]


def test_only_old_runs_that_no_longer_hold_are_listed_and_deleted(gatescope, run_of, state):
    stale = check(gatescope, cases(1), gate())["run_id"]
    current = [check(gatescope, cases(0.9), gate())["run_id"], run_of("replay"), run_of("session")]
    assert listed(gatescope, days=1) == []
    items = listed(gatescope)
    assert [item["kind"] for item in items] == ["run", "snapshot", "snapshot"]  # the policy is still needed
    assert Path(items[0]["path"]) == state / "runs" / stale
    assert all(Path(item["path"]).exists() for item in items)
    assert gatescope("prune", "--delete", "--older-than", 0, "--json").json["items"] == items
    assert not any(Path(item["path"]).exists() for item in items)
    assert [gatescope("status", run).code for run in current] == [0, 0, 0]


def test_no_snapshot_is_listed_while_a_receipt_cannot_be_read(gatescope, run_of, state):
    (state / "runs" / run_of("scores") / "receipt.json").write_text("{")
    assert listed(gatescope) == []


def test_it_deletes_only_when_asked(gatescope):
    run = check(gatescope, cases(1), gate())["run_id"]
    Path("scores.json").unlink()
    assert run in gatescope("prune", "--older-than", 0).text and listed(gatescope)
    assert outcome(gatescope("prune", "--delete", "--dry-run", "--json").json) == (
        "REVIEW",
        "DELETE_OR_DRY_RUN",
    )


def test_a_run_that_an_open_task_needs_stays(gatescope):
    run = check(gatescope, cases(1), gate())["run_id"]
    gate_bind({"task_id": "ship", "run_id": run}, Caller(session_id="chat"))
    Path("scores.json").unlink()
    assert listed(gatescope) == []
