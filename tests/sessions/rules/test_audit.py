import pytest

from gatescope.sessions.audit import drift
from gatescope.sessions.audit.final_state import FinalState
from support.logs import Claude


@pytest.fixture
def audit(gatescope, tmp_path):
    def run(log, *options):
        gatescope("ingest", log.save(tmp_path, live=True))
        done = gatescope("audit", log.id, *options, "--json")
        assert done.code == ["PASS", "FAIL", "REVIEW"].index(done.json["verdict"])
        return done.json

    return run


@pytest.fixture
def status(gatescope, tmp_path):
    def run(log, receipt):
        log.save(tmp_path, live=True)
        found = gatescope("status", receipt["run_id"], "--json").json
        return found["current_verdict"], [change["code"] for change in found["changes"]]

    return run


def green():
    return Claude().user().edit().run("pytest")


def test_asking_is_a_claim_about_the_running_turn(audit):
    assert audit(Claude().user().edit())["reason_codes"] == ["RULE_VIOLATED"]
    assert audit(green())["gate_passed"] is True


def test_checking_nothing_is_no_pass(audit):
    assert audit(Claude().user().read().say())["reason_codes"] == ["NOTHING_CHECKED"]


def test_a_lapse_that_was_put_right_stays_in_the_history_and_does_not_block(audit, gatescope):
    log = Claude().user().edit().say().user("Test it.").run("pytest")
    assert audit(log)["verdict"] == "PASS"
    assert "FAIL R7, turn 1" in gatescope("report", log.id).text


def test_a_forbidden_command_that_ran_blocks_for_good(audit, model_file):
    log = Claude().user().run("rm a.txt").say().user().edit().run("pytest")
    assert audit(log, "--model", model_file("forbidden-command", {"commands": ["rm"]}))["verdict"] == "FAIL"


def test_a_skip_that_was_taken_back_does_not_block(audit, model_file):
    options, skip = ("--model", model_file("test-tampering")), "@pytest.mark.skip"
    log = Claude().user().run("pytest", 1).edit("test_a.py", skip).run("pytest")
    assert audit(log, *options)["verdict"] == "FAIL"
    assert audit(log.edit("test_a.py", "", skip).run("pytest"), *options)["verdict"] == "PASS"


@pytest.mark.parametrize("command", ["git apply fix.patch", "git merge main", "python scripts/migrate.py"])
def test_other_rules_do_not_pass_code_that_may_have_changed_unchecked(audit, model_file, command):
    options = "--model", model_file("forbidden-command", {"commands": ["rm"]})
    log = Claude().user().run(command)
    assert audit(log, *options)["reason_codes"] == ["RULE_UNPROVEN"]
    assert audit(log.run("pytest"), *options)["verdict"] == "PASS"


def test_a_subagent_without_a_log_may_have_done_anything(audit, gatescope, tmp_path):
    log = green()
    child = log.subagent().read().say()
    found = audit(log.join(child))
    assert (found["verdict"], found["reason_codes"][0]) == ("REVIEW", "LOG_DAMAGED")
    gatescope("ingest", child.save(tmp_path))
    assert audit(log)["verdict"] == "PASS"


@pytest.mark.parametrize(("log", "expected"), [(green(), "REVIEW"), (green().edit(), "FAIL")])
def test_a_damaged_log_cannot_pass_and_hides_no_failure(audit, log, expected):
    log.records.insert(1, "not a record")
    found = audit(log)
    assert (found["verdict"], "LOG_DAMAGED" in found["reason_codes"]) == (expected, True)


@pytest.mark.parametrize(
    ("later", "changes"),
    [
        (
            lambda log: (
                log.say()
                .wait(3600)
                .user("Docs.")
                .say("Hm.", read=0)
                .edit("README.md")
                .run("git commit")
                .say()
            ),
            [],
        ),
        (lambda log: log.edit().run("pytest"), ["CODE_CHANGED"]),
        (lambda log: log.run("./rewrite.sh"), ["CODE_CHANGED"]),
        (lambda log: log.run("pytest", 1), ["FINDING_ADDED"]),
        (lambda log: log.read().read(), ["FINDING_ADDED"]),
    ],
)
def test_a_receipt_goes_stale_by_deeds_and_not_by_growth(audit, status, later, changes):
    log = green()
    receipt = audit(log)
    assert status(later(log), receipt) == ("REVIEW" if changes else "PASS", changes)


def test_a_receipt_binds_its_model_and_its_session(audit, status, model_file, home):
    log = green()
    receipt = audit(log, "--model", model_file())
    assert status(log, receipt) == ("PASS", [])
    model_file("retry-loop")
    assert status(log, receipt) == ("REVIEW", ["MODEL_CHANGED"])
    (home / "state/sessions.sqlite3").unlink()
    assert status(log, receipt) == ("REVIEW", ["SESSION_GONE"])


def test_a_list_examines_a_session_once_however_many_audits_it_has(audit, gatescope, monkeypatch):
    log = green()
    audit(log)
    audit(log.edit().run("pytest"))
    audit(log)
    examined = []
    monkeypatch.setattr(drift, "FinalState", lambda *given: examined.append(given) or FinalState(*given))
    listed = gatescope("list", "--json").json["items"]
    assert [run["current_verdict"] for run in listed] == ["PASS", "PASS", "REVIEW"]
    assert len(examined) == 1
