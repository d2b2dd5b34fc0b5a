"""Tasks that are bound to score receipts."""

import json
from pathlib import Path

import pytest

from gatescope.base.verdict import Verdict
from gatescope.receipts import store
from gatescope.receipts.completion.bindings import holding
from scores.samples import cases, gate, records, result, write


def forge_pass(run_id):
    """As anyone could who can write the file: the digest is made to match."""
    receipt = store.load(run_id)
    judgement = receipt.judgement.model_copy(update={"verdict": Verdict.PASS})
    store.receipt_path(run_id).write_bytes(receipt.model_copy(update={"judgement": judgement}).to_bytes())


def test_a_current_pass_completes_once(agent, completions):
    run = agent.check(0.9)
    agent.bind(run[:8])
    done = agent.complete(run_id=run)
    assert (done["verdict"], done["completed"]) == ("PASS", True)
    record = json.loads(Path(done["path"]).read_bytes())
    assert (record["schema_version"], record["runs"][0]["run_id"]) == ("GatescopeCompletionV1", run)
    assert agent.complete()["reason_codes"] == ["TASK_COMPLETED"]

    agent.bind(run)
    assert agent.complete()["reason_codes"] == ["TASK_COMPLETED"]
    assert len(completions()) == 1


def test_a_new_run_reopens_a_completed_task(agent):
    agent.bind(agent.check(0.9)), agent.complete()
    assert agent.call("open_tasks")["tasks"] == []
    agent.bind(agent.check(0.95))
    assert agent.call("open_tasks")["tasks"] == ["ship"]
    assert agent.complete()["completed"]


@pytest.mark.parametrize(("score", "verdict"), [(0.5, "FAIL"), (None, "REVIEW")])
def test_any_verdict_binds_and_only_a_pass_completes(agent, completions, score, verdict):
    assert agent.bind(agent.check(score))["runs"][0]["verdict"] == verdict
    assert (agent.complete()["verdict"], completions()) == (verdict, [])


def test_a_file_that_changed_after_binding_blocks(agent):
    agent.bind(agent.check(0.9))
    write("scores.json", records(0.91))
    refused = agent.complete()
    assert refused["verdict"] == "REVIEW" and "has changed" in refused["reasons"][0]


def test_a_forged_receipt_gains_nothing(agent, completions):
    forge_pass(run := agent.check(0.5))
    assert agent.call("gate_status", run_id=run)["verdict"] == "PASS"
    agent.bind(run)
    assert agent.complete()["verdict"] == "FAIL"

    agent.bind(run := agent.check(0.6))
    forge_pass(run)
    assert "was edited" in agent.complete()["reasons"][0]
    assert not completions()


def test_calls_that_do_not_fit_the_binding_are_refused(agent, completions):
    run, other = agent.check(0.9), agent.check(0.9)
    agent.bind(run)
    assert agent.complete(run_id=other)["reason_codes"] == ["RUN_UNBOUND"]
    assert type(agent)("session-2").complete(run_id=run)["reason_codes"] == ["TASK_UNBOUND"]
    assert type(agent)(None).bind(run)["reason_codes"] == ["SESSION_NEEDED"]
    assert agent.complete(session_id="session-1")["reason_codes"] == ["ARGUMENTS_INVALID"]
    with holding(agent.session_id, "ship"):
        assert agent.complete()["reason_codes"] == agent.bind(other)["reason_codes"] == ["TASK_BUSY"]
    assert not completions()


@pytest.mark.parametrize("task_id", ["", "../up", "a b", "x" * 81, "ship\n", 7])
def test_a_task_id_is_a_plain_name(agent, task_id):
    refused = agent.call("gate_bind", task_id=task_id, run_id=agent.check(0.9))
    assert "task_id" in refused["reasons"][0]


def test_a_run_of_another_file_joins_the_task_unless_it_is_said_to_replace(agent):
    agent.bind(failing := agent.check(0.5, scores="monday.json"))
    assert len(agent.bind(passing := agent.check(0.9, scores="tuesday.json"))["runs"]) == 2
    assert agent.complete(run_id=passing)["verdict"] == "FAIL"
    assert agent.bind(passing, replaces=failing[:8])["replaced"] == [failing]
    assert agent.complete()["completed"]


@pytest.mark.parametrize("elsewhere", [{}, {"policy": "easy.json"}, {"scores": "again.json"}])
def test_a_looser_policy_is_refused_by_name_and_the_binding_stands(agent, elsewhere):
    agent.bind(first := agent.check(0.7))
    replaces = first if "scores" in elsewhere else None
    refused = agent.bind(agent.check(0.7, threshold=0.6, **elsewhere), replaces=replaces)
    assert refused["reason_codes"] == ["GATE_LOOSENED"]
    assert all(word in refused["reasons"][0] for word in ("faithfulness", "threshold", "0.8", "0.6"))
    assert not agent.complete()["completed"]

    agent.bind(agent.check(0.95, threshold=0.9))
    assert agent.complete()["completed"]


def test_the_earlier_policy_is_remembered_whatever_happens_on_disk(agent, state):
    agent.bind(agent.check(0.7))
    for snapshot in state.glob("snapshots/*"):
        snapshot.unlink()
    assert agent.bind(agent.check(0.7, threshold=0.6))["reason_codes"] == ["GATE_LOOSENED"]


def test_a_baseline_cannot_be_dropped(agent):
    files = {"archive_path": write("now.json", cases(0.9)), "policy_path": write("policy.json", gate())}
    agent.bind(agent.call("gate_check", **files, baseline=write("old.json", cases(1)))["run_id"])
    assert "baseline" in agent.bind(agent.call("gate_check", **files)["run_id"])["reasons"][0]


def test_replay_thresholds_cannot_be_lowered_or_unsaid(agent):
    def replay(faith):
        return agent.call("gate_replay", result_path=write("result.json", result(0.85)), faith=faith)[
            "run_id"
        ]

    assert agent.bind(run := replay(0.8), faith=0.9)["runs"][0]["verdict"] == "REVIEW"
    assert not agent.complete()["completed"]
    assert "faith went from 0.9 to 0.8" in agent.bind(run)["reasons"][0]
    assert "cannot stand in" in agent.bind(agent.check(1), replaces=run)["reasons"][0]
    assert agent.bind(replay(0.9))["runs"][0]["verdict"] == "FAIL"


def test_a_completion_that_cannot_be_recorded_is_no_completion(agent, state):
    agent.bind(agent.check(0.9))
    (state / "completions").write_text("in the way")
    assert agent.complete()["verdict"] == "REVIEW"
    (state / "completions").unlink()
    assert agent.complete()["completed"]
