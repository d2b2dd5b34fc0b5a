"""What a call carries from DSH to the core, and what outlasts a restart."""

import json

from support.script import FIX, bash, call, edit, gate_check, read


def test_by_default_the_tools_are_small_follow_the_model_and_guard_nothing(dsh, project):
    (elsewhere := project / "other").mkdir()
    (elsewhere / "scores.json").write_text('[{"user_input": "?", "faithfulness": 0, "context_precision": 0}]')

    turn = dsh.chat(
        [*FIX, call("skill", name="gatescope")],
        call("gatescope_gate_check", archive_path=7, policy_path="policy.json"),  # DSH lets these through
        call("gatescope_gate_check", archive_path="scores.json"),
        gate_check(),
        call("working_directory", cd="other"),
        gate_check(policy="../policy.json"),
        "Done.",
    )

    *_, skill, wrong_type, missing, here, moved, there = turn.results
    assert "gatescope_session_audit" in skill.text
    assert (wrong_type.verdict, missing.verdict) == ("REVIEW", "REVIEW")
    assert "archive_path" in wrong_type.text and "policy_path" in missing.text
    assert (here.verdict, moved.is_error, there.verdict) == ("PASS", False, "FAIL")
    assert not [text for text in turn.steering if "Gatescope:" in text]
    offered = [tool for name, tool in turn.tools.items() if name.startswith("gatescope_")]
    assert 0 < len(json.dumps(offered, separators=(",", ":")).encode()) < 10_000


def test_after_a_restart_a_pass_follows_its_file_and_no_task_completes_on_a_looser_policy(dsh, sandbox):
    policy = (dsh.workspace / "policy.json").read_text()
    (dsh.workspace / "policy.json").write_text(policy.replace("0.8", "0.95"))

    def bind(*tasks):
        return lambda seen: [
            call("gatescope_gate_bind", task_id=task, run_id=seen.results[0].run_id) for task in tasks
        ]

    def status(seen):
        return call("gatescope_gate_status", run_id=seen.results[0].run_id)

    first = dsh.chat(gate_check(), bind("ship"), "It fails.")
    (dsh.workspace / "policy.json").write_text(policy)
    second = dsh.chat(
        gate_check(),
        bind("ship", "anew"),
        [call("gatescope_gate_complete", task_id=task) for task in ("ship", "anew")],
        [bash("cp scores.json saved.json"), read("scores.json")],
        edit("scores.json", "0.6666666667", "0.7"),
        status,
        bash("cp saved.json scores.json"),
        status,
        "Done.",
        after=first,
    )

    looser, *refused = second.results[:5]
    assert (first.results[0].verdict, looser.verdict) == ("FAIL", "PASS")
    assert all("from 0.95 to 0.8" in result.text for result in refused[:2])
    assert "PASS" not in [result.verdict for result in refused]
    assert not list(dsh.state.glob("completions/*"))
    assert [result.verdict for result in second.results[-3::2]] == ["REVIEW", "PASS"]
    assert second.session_id == first.session_id
    assert first.session_id in (dsh.state / "runs" / looser.run_id / "receipt.json").read_text("utf-8")
