"""Harbor's trajectories, which have no exit codes, no unique ids, and parts in other files."""

import shutil

import pytest

from support.logs import Claude
from support.more_logs import Trajectory

PASSING = "===== 3 passed in 0.12s ====="


def edited():
    return Trajectory().user().edit()


@pytest.mark.parametrize(
    ("output", "extra", "verdict"),
    [
        ("", None, "REVIEW"),
        ("Exit code 0", None, "REVIEW"),
        ("", {"tool_result_is_error": False}, "REVIEW"),
        (PASSING, None, "PASS"),
        (PASSING, {"tool_result_is_error": True}, "FAIL"),
        (f"Exit code 1\n{PASSING}", None, "FAIL"),
        ("===== 1 failed, 2 passed in 0.12s =====", None, "FAIL"),
        ("[The command completed with exit code 0.]", None, "PASS"),
    ],
)
def test_only_a_stated_code_or_the_runners_own_summary_is_evidence(audit, output, extra, verdict):
    assert (
        audit(edited().call("Bash", {"command": "pytest"}, output, extra=extra).say())["verdict"] == verdict
    )


@pytest.mark.parametrize(("after", "verdict"), [("", "REVIEW"), (PASSING, "PASS")])
def test_an_earlier_run_on_the_screen_proves_nothing(audit, after, verdict):
    screen = f"root@box:/srv/shop# pytest\n{PASSING}\nroot@box:/srv/shop# pytest\n{after}\n"
    assert (
        audit(edited().call("bash_command", {"keystrokes": "pytest\n"}, screen).say())["verdict"] == verdict
    )


def test_an_action_that_is_only_text_leaves_the_code_in_doubt(audit):
    log = (
        edited()
        .run("pytest")
        .say("<execute>patch it</execute>", observation={"results": [{"content": "Patched."}]})
    )
    assert audit(log.say())["verdict"] == "REVIEW"


def test_a_step_under_another_label_still_counts(audit):
    log = edited().run("pytest").edit()
    log.steps[-1]["source"] = "Assistant"
    assert audit(log.say())["verdict"] == "FAIL"


def test_a_continuation_is_part_of_the_session(gatescope, audit, counts, home):
    log, more = edited().run("pytest"), Trajectory("trajectory.cont-1.json").user()
    log.document["continued_trajectory_ref"], more.steps[0]["is_copied_context"] = more.name, True
    assert (audit(log, more.say())["verdict"], counts()) == ("PASS", (1, 2, 30))
    more.edit().say().save(home)
    assert gatescope("audit", log.id).code == 1


@pytest.mark.parametrize(
    "reference", ["trajectory.cont-1.json", "../elsewhere.json", "https://example.invalid/a.json"]
)
def test_a_continuation_that_is_not_beside_it_is_no_pass(audit, home, reference):
    Trajectory("../elsewhere.json").say().save(home)
    (log := edited().run("pytest").say()).document["continued_trajectory_ref"] = reference
    assert audit(log)["verdict"] == "REVIEW"


@pytest.mark.parametrize("embedded", [True, False])
def test_a_subagents_edit_counts(audit, counts, embedded):
    log, child = edited().run("pytest"), Trajectory("helper.json").user("Tidy up.").edit()
    reference = {"trajectory_id": "helper"} if embedded else {"trajectory_path": child.name}
    log.document["subagent_trajectories"] = (
        [child.document | {"trajectory_id": "helper"}] if embedded else None
    )
    log.call("delegate", {}, subagent_trajectory_ref=[reference]).say()
    assert (audit(log, *[child] * (not embedded))["verdict"], counts()) == ("FAIL", (1, 4, 50))


def test_two_trials_with_one_session_id_stay_apart(gatescope, counts, home):
    trial = edited().say().save(home).parents[1]
    shutil.copytree(trial, trial.with_name("second"))
    assert (gatescope("ingest", home / "jobs", "--json").json["sessions"], counts()) == (2, (2, 2, 40))


def test_a_trajectory_that_is_overwritten_by_another_run_is_in_doubt(audit):
    log = edited().run("pytest").say()
    assert audit(log)["verdict"] == "PASS"
    log.steps[0]["message"] = "Another task."
    assert audit(log)["verdict"] == "REVIEW"


def test_the_native_log_beside_it_is_read_instead(gatescope, home):
    log, native = edited().say(), Claude().user().edit().say()
    log.document["session_id"] = native.id
    native.save(log.save(home).parent / "sessions/projects/-app")
    gatescope("ingest", home / "jobs")
    assert [each["source"] for each in gatescope("sessions", "--json").json["sessions"]] == ["claude-code"]
