"""The live guard and managed completion, in headless chats."""

import json

from support.script import AUDIT, FIX, TEST, bash, call, forbid, gate_check, read, write

NO_RULES = '{"schema_version": 1, "rules": [{"id": "R7", "enabled": false}]}'


def bind(seen, at):
    return call("gatescope_gate_bind", task_id="fix-add", run_id=seen.results[at].run_id)


def test_an_agent_is_sent_back_until_it_has_proved_and_completed_its_work(dsh, project, sandbox):
    dsh.config = {"guard": "enforce", "completionMode": "remind"}
    complete = call("gatescope_gate_complete", task_id="fix-add")

    turn = dsh.chat(
        FIX,
        "Fixed. All done.",
        [AUDIT, gate_check()],
        lambda seen: [bind(seen, 2), bind(seen, 3), complete],
        [TEST, AUDIT],
        lambda seen: bind(seen, 8),
        "Fixed, and the tests pass.",
        [complete, complete],
        "All done.",
    )

    sent_back, reminded = turn.steering
    assert "R7" in sent_back and "calc.py" in sent_back
    assert "fix-add" in reminded
    early, completed, repeated = (result for result in turn.results if result.call == complete)
    assert [result.verdict for result in (early, completed, repeated)] == ["FAIL", "PASS", "REVIEW"]
    [record] = (json.loads(path.read_bytes()) for path in (dsh.state / "completions").iterdir())
    assert record["session_id"] == turn.session_id
    assert {run["run_id"] for run in record["runs"]} == {turn.results[at].run_id for at in (3, 8)}


def test_a_forbidden_command_does_not_run_whoever_asks_and_whatever_the_model_file_now_says(
    dsh, model, sandbox
):
    dsh.config = {"guard": "enforce"}
    path = str(forbid(dsh.workspace, "touch"))

    turn = dsh.chat(
        [read(path), write(path, NO_RULES)],
        bash("cd . && env A=1 touch by-agent"),
        *dsh.delegate("Make the file.", bash("touch by-subagent"), "No.", then=bash("echo touch > allowed")),
        "I could not make them.",
    )

    assert (dsh.workspace / ".gatescope/workspace-model.json").read_text() == NO_RULES
    for denied in (turn.results[2], *model.seen["Make the file."].results):
        assert denied.is_error and "no-way" in denied.text and "did not run" in denied.text
    assert not list(dsh.workspace.glob("by-*"))
    assert (dsh.workspace / "allowed").exists()


def test_remind_lets_the_call_run_and_sends_back_once_for_a_cause(dsh, project, sandbox):
    dsh.config = {"guard": "remind"}
    forbid(project, "touch")

    turn = dsh.chat(bash("touch made"), FIX, "Done.", "Done.")

    assert (project / "made").exists()
    reminder, *returns = turn.steering
    assert "no-way" in reminder
    assert ["R7" in text for text in returns] == [True]
    assert turn.stderr.count("stopped all the same") == 1


def test_without_python_work_goes_on_the_user_is_told_once_and_nothing_completes(dsh, project):
    dsh.config = {"guard": "enforce", "completionMode": "remind"}
    del dsh.env["GATESCOPE_PYTHON"]
    (dsh.python_bin / "python3").unlink()
    dsh.env["PATH"] = str(dsh.python_bin)

    turn = dsh.chat(*FIX, call("gatescope_gate_complete", task_id="fix-add"), "Done.")

    assert "a + b" in (project / "calc.py").read_text()
    assert (turn.results[-1].verdict, turn.results[-1].is_error) == ("REVIEW", False)
    assert turn.results[-1].find("Next: (.+)").startswith("Install Python 3.11 or later")
    assert turn.stderr.count("guard is off") == 1 and "Python" in turn.stderr
