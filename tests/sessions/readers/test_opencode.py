"""OpenCode's database: many sessions in one file, whose rows are changed in place."""

import sqlite3
from contextlib import closing
from copy import deepcopy

import pytest

from support.more_logs import OpenCodeDatabase, OpenCodeExport


def proven(agent=OpenCodeDatabase):
    return agent().user().edit().run("pytest").say()


def test_a_call_that_was_running_is_finished_in_place(audit, counts):
    log = OpenCodeDatabase().user().edit().run("pytest", 1)
    finished = deepcopy(log.messages[-1])
    del log.messages[-1]["info"]["time"]["completed"]
    log.messages[-1]["parts"][0]["state"] = {"status": "running", "input": {"command": "pytest"}}
    assert audit(log)["verdict"] != "PASS"
    log.messages[-1] = finished
    assert "`pytest` failed" in audit(log.say())["reasons"][0]
    assert counts() == (1, 2, 30)


def test_what_is_only_in_the_write_ahead_log_is_read(gatescope, audit, home):
    log = proven()
    assert audit(log)["verdict"] == "PASS"
    with closing(sqlite3.connect(log.save(home))) as running:
        running.execute("SELECT 1 FROM session")
        assert gatescope("audit", log.id).code == 0
        log.user().edit().say().save(home)
        assert gatescope("audit", log.id).code == 1


def test_a_change_to_one_session_costs_only_that_sessions_last_messages(gatescope, home):
    logs = [proven() for _ in range(10)]
    [path] = {log.save(home) for log in logs}
    whole = gatescope("ingest", path, "--json").json["bytes"]
    logs[3].user().save(home)
    again = gatescope("ingest", path, "--json").json
    assert (again["judged"], again["bytes"] < whole / 10) == (1, True)


def test_forgetting_one_session_leaves_the_others(gatescope, home):
    kept, dropped = proven(), proven()
    kept.save(home)
    gatescope("ingest", dropped.save(home))
    assert gatescope("forget", dropped.id).code == 0
    for log in (kept, dropped):
        log.user().say().save(home)
    assert [(each["id"], each["turns"]) for each in gatescope("sessions", "--json").json["sessions"]] == [
        (kept.id, 2)
    ]


def test_messages_that_were_undone_leave_the_audit_in_doubt(audit):
    log = proven().user().edit().run("pytest").say()
    assert audit(log)["verdict"] == "PASS"
    del log.messages[4:]
    assert "LOG_DAMAGED" in audit(log.user().say("Hello."))["reason_codes"]


def test_a_fork_and_an_export_count_their_copies_once(gatescope, counts, home):
    log, fork, export = proven(), OpenCodeDatabase(), OpenCodeExport()
    fork.messages, export.messages, export.id = deepcopy(log.messages), log.messages, log.id
    for each in (log, fork.user().say(), export):
        gatescope("ingest", each.save(home))
    assert counts() == (2, 2, 40)


def test_a_subagents_edit_counts_and_its_absence_is_noticed(audit):
    log = proven()
    child = OpenCodeDatabase(parent=log.id).user("Tidy up.").edit().say()
    log.call("task", {"prompt": "Tidy up."}, metadata={"sessionId": child.id}).say()
    assert "subagents whose log is missing: 1" in " ".join(audit(log)["reasons"])
    assert audit(log, child)["verdict"] == "FAIL"


@pytest.mark.parametrize(
    "state",
    [
        {
            "metadata": {"exit": None},
            "output": "shell tool terminated command after exceeding timeout 300 ms.",
        },
        {"metadata": {}},
        {"metadata": {"exit": False}},
        {"status": "error", "error": "Tool execution aborted"},
        {"status": "error", "error": "The user rejected permission to use this specific tool call."},
    ],
)
def test_a_command_without_an_exit_code_is_no_pass(audit, state):
    assert (
        audit(OpenCodeExport().user().edit().call("bash", {"command": "pytest"}, **state).say())["verdict"]
        != "PASS"
    )


def test_reasoning_is_output_once_in_old_and_new_releases(audit, counts):
    old = {"total": 110, "input": 100, "output": 10, "reasoning": 3}
    audit(OpenCodeExport().user().say().respond(tokens=old))
    assert counts() == (1, 0, 20)


def test_calling_gatescope_over_mcp_is_no_change_to_the_code(audit):
    log = proven().call("gatescope_session_audit", {})
    assert audit(log)["verdict"] == "PASS"
    assert audit(log.call("write_module", {}))["verdict"] != "PASS"
