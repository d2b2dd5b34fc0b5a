"""What a call carries from DSH to the core."""

from support.script import bash, call, edit, gate_check, read


def test_relative_paths_follow_the_model_to_another_folder(dsh):
    elsewhere = dsh.workspace / "other"
    elsewhere.mkdir()
    (elsewhere / "scores.json").write_text('[{"user_input": "?", "faithfulness": 0, "context_precision": 0}]')

    here, moved, there = dsh.chat(
        gate_check(),
        call("working_directory", cd="other"),
        gate_check(policy="../policy.json"),
        "Done.",
    ).results

    assert not moved.is_error, moved.text
    assert (here.verdict, there.verdict) == ("PASS", "FAIL")


def test_arguments_that_dsh_lets_through_are_refused_by_name(dsh):
    wrong_type, missing = dsh.chat(
        call("gatescope_gate_check", archive_path=7, policy_path="policy.json"),
        call("gatescope_gate_check", archive_path="scores.json"),
        "Done.",
    ).results
    assert (wrong_type.verdict, missing.verdict) == ("REVIEW", "REVIEW")
    assert "archive_path" in wrong_type.text
    assert "policy_path" in missing.text


def test_a_pass_follows_the_files_content_across_turns_of_one_session(dsh, sandbox):
    first = dsh.chat(gate_check(), "Done.")
    run_id = first.results[0].run_id
    status = call("gatescope_gate_status", run_id=run_id)

    second = dsh.chat(
        bash("cp scores.json saved.json"),
        read("scores.json"),
        edit("scores.json", "0.6666666667", "0.7"),
        status,
        bash("cp saved.json scores.json"),
        status,
        "Done.",
        after=first,
    )

    assert [result.verdict for result in second.results if result.call == status] == ["REVIEW", "PASS"]
    assert second.session_id == first.session_id
    receipt = (dsh.state / "runs" / run_id / "receipt.json").read_text(encoding="utf-8")
    assert first.session_id and first.session_id in receipt
