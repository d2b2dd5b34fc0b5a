import json
from datetime import UTC, datetime, timedelta

import pytest

from gatescope.sessions.guard.from_log import LoggedSession
from gatescope.tools.catalog import TOOLS
from support.logs import Claude
from support.team import verdicts

REASON = "Checked by hand, it's fine"


@pytest.fixture
def accept(gatescope):
    def run(log, *more, rule="R7", turn=1, reason=REASON):
        words = ("--rule", rule, "--turn", turn, "--reason", reason, "--by", "ann", *more)
        return gatescope("accept", log.id[:8], *words, "--json").json

    return run


@pytest.fixture
def audit(gatescope, tmp_path):
    def run(log, *options):
        gatescope("ingest", log.save(tmp_path / "logs"))
        return gatescope("audit", log.id, *options, "--json").json

    return run


@pytest.mark.parametrize("kept", ["in a local log", "in a checkpoint"])
def test_from_an_agents_commit_to_a_fail_an_acceptance_and_a_pass(team, gatescope, accept, kept):
    agent = team.agent().edit().commit("Round\n\nEntire-Checkpoint: a1b2c3d4e5f6").say()
    if kept == "in a checkpoint":
        team.keep("a1b2c3d4e5f6", agent)
    failed = team.audit(*[agent] * (kept == "in a local log"))
    assert (failed["verdict"], verdicts(failed)) == ("FAIL", ["FAIL"])
    comment = gatescope("export", failed["run_id"], "--format", "pr", "-o", "-").text
    assert f"gatescope accept {agent.id[:13]} --rule R7 --turn 1 --reason" in comment

    assert accept(agent)["counts"]
    passed = team.audit()
    (finding,) = passed["commits"][0]["findings"]
    assert (passed["verdict"], finding["verdict"], finding["accepted"]["by"]) == ("PASS", "FAIL", "ann")
    assert REASON in gatescope("export", passed["run_id"], "--format", "pr", "-o", "-").text

    assert accept(agent, "--undo")["undone"]
    assert gatescope("status", passed["run_id"], "--json").json["reason_codes"] == ["ACCEPTANCE_CHANGED"]
    assert team.audit()["verdict"] == "FAIL"


def test_an_accepted_finding_stays_visible_and_is_named_in_the_receipt(gatescope, audit, accept):
    log = Claude().user().edit().say()
    assert audit(log)["verdict"] == "FAIL"
    accept(log, rule="r7")
    answer = audit(log)
    assert (answer["verdict"], answer["reason_codes"]) == ("PASS", ["ACCEPTED"])
    assert REASON in gatescope("export", answer["run_id"], "--format", "json", "-o", "-").text
    assert "<failure" not in gatescope("export", answer["run_id"], "--format", "junit", "-o", "-").text
    report = gatescope("report", log.id).text
    assert "FAIL" in report and "ann accepted R7 in turn 1" in report and REASON in report
    accept(log, "--undo")
    assert gatescope("status", answer["run_id"]).code == 2


def test_it_outlasts_talk_but_not_new_work(audit, accept):
    log = Claude().user().edit().say()
    audit(log), accept(log)
    assert audit(log.user("Thanks.").say("You are welcome."))["verdict"] == "PASS"
    assert audit(log.user().edit().say())["verdict"] == "FAIL"


def test_it_covers_no_later_work_in_the_same_turn(audit, accept):
    log = Claude().user().edit().say()
    audit(log), accept(log)
    log.clock = datetime.now(UTC) + timedelta(minutes=1)
    assert audit(log.edit().say())["verdict"] == "FAIL"


def test_it_covers_one_rule_in_one_turn(audit, accept, tmp_path):
    rule = {
        "id": "D",
        "archetype": "forbidden-command",
        "severity": "fail",
        "params": {"commands": ["deploy"]},
    }
    (tmp_path / "model.json").write_text(json.dumps({"schema_version": 1, "rules": [rule]}))
    log = Claude().user().run("deploy").say("Deployed.").user().run("deploy").edit().say()
    outcomes = [audit(log, "--model", "model.json")["verdict"]]
    for rule, turn in (("D", 2), ("R7", 2), ("D", 1)):
        accept(log, rule=rule, turn=turn)
        outcomes.append(audit(log, "--model", "model.json")["verdict"])
    assert outcomes == ["FAIL", "FAIL", "FAIL", "PASS"]


def test_only_a_finding_that_exists_can_be_accepted_and_only_with_a_reason(audit, accept):
    audit(log := Claude().user().edit().say())
    assert (
        accept(log, turn=2)["reason_codes"] == accept(log, rule="R9")["reason_codes"] == ["NO_SUCH_FINDING"]
    )
    assert accept(log, reason=" … ")["reason_codes"] == ["REASON_NEEDED"]
    assert accept(log, "--undo")["reason_codes"] == ["NOT_ACCEPTED"]
    assert accept(Claude())["reason_codes"] == ["SESSION_NOT_FOUND"]


@pytest.mark.parametrize(
    "command",
    [
        f'gatescope accept 1 --rule R7 --turn 1 --reason "{REASON}"',
        r"uvx gatescope accept 1 --rule=R7 --turn=1 --reason=Checked\ by\ hand,\ it\'s\ fine >/dev/null",
        f'gh pr comment --body "/gatescope accept 1 --rule R7 --turn 1 --reason \\"{REASON}\\""',
    ],
)
def test_an_acceptance_that_the_session_typed_does_not_count(audit, accept, command):
    log = Claude().user().edit().say()
    audit(log), accept(log)
    answer = audit(log.run(command).say())
    assert answer["verdict"] == "FAIL" and "by its own command" in answer["notes"][0]
    accept(log, reason="I read the change myself")
    assert audit(log)["verdict"] == "PASS"


@pytest.mark.parametrize("at_terminal", [False, True])
def test_nor_does_one_that_a_script_made_while_the_session_ran_it(audit, accept, monkeypatch, at_terminal):
    log = Claude(start=datetime.now(UTC) - timedelta(seconds=30)).user().edit().say()
    audit(log.call("Bash", command="cat notes | sh"))
    monkeypatch.setattr("sys.stdin.isatty", lambda: at_terminal)
    accept(log)
    assert (audit(log.wait(300).result().say())["verdict"] == "PASS") == at_terminal


def test_the_guard_stops_sending_the_agent_back(gatescope, accept, tmp_path):
    log = Claude().user().edit().say()
    gatescope("ingest", path := log.save(tmp_path / "logs", live=True))
    session = LoggedSession(log.id, path, log.cwd)
    assert session.guard().lapses()
    accept(log)
    assert not session.guard().lapses()
    accept(log, "--undo")
    assert LoggedSession(log.id, path, log.cwd).guard().lapses()


def test_no_tool_offers_it_to_a_model():
    assert not [name for name, tool in TOOLS.items() if "accept" in f"{name} {tool.description}".lower()]


def test_a_damaged_acceptance_accepts_nothing_and_forget_removes_it(gatescope, audit, accept, state):
    log = Claude().user().edit().say()
    audit(log), accept(log)
    (path,) = (state / "acceptances").iterdir()
    path.write_text(path.read_text()[:-9])
    assert audit(log)["verdict"] == "FAIL"
    gatescope("forget", log.id)
    assert not path.exists()
