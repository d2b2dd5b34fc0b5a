"""Codex's completed items, scripts, forks and subagents."""

import json
import os
from datetime import datetime

import pytest

from gatescope.api import Command
from support.logs import Codex, fresh_id

PATCH = "*** Begin Patch\n*** Add File: tax.py\n+X\n*** End Patch"
ADDED = {"type": "FileChange", "status": "completed", "changes": {"/srv/shop/tax.py": {"type": "add"}}}


def ran(command, code=0, **fields):
    item = {"type": "CommandExecution", "command": ["/bin/bash", "-lc", command], "cwd": "file:///srv/shop"}
    return item | {"exit_code": code, "process_id": "7", "aggregated_output": ""} | fields


def complete(log, item, began=0):
    return log.event("item_completed", item={"id": fresh_id()} | item, started_at_ms=began)


def script(log, source, *items, printed=(), status="Script completed"):
    log.item("custom_tool_call", name="exec", call_id=(call := fresh_id()), input=source)
    for item in items:
        complete(log, item, item.get("began", 0))
    output = [{"type": "input_text", "text": text} for text in (status, *printed)]
    return log.item("custom_tool_call_output", call_id=call, output=output).tokens()


def itemized(**meta):
    return Codex(history_mode="paginated", **meta).user()


def commands(found):
    latest = {each.id: each for each in found.events if type(each) is Command}
    return [(each.text, each.outcome.value) for each in latest.values()]


def test_items_outrank_the_script_and_what_it_prints(facts):
    source = "for (const cmd of list) await tools.exec_command({cmd}); await tools.apply_patch(made())"
    log = script(itemized(), source, ran("ls"), ran("pytest", 1), ADDED, printed=['{"exit_code": 0}'])
    found = facts(log.say())
    assert (commands(found), found.files_changed) == ([("ls", "passed"), ("pytest", "failed")], {"tax.py"})


@pytest.mark.parametrize(
    ("item", "outcome"),
    [
        (ran("make", None, status="declined"), "refused"),
        (ran("make", None, status="failed", process_id=None), "refused"),
        (ran("make", -1, status="failed"), "unknown"),
        (ran("make", None, status="completed"), "unknown"),
    ],
)
def test_an_item_without_an_exit_code_is_no_pass(facts, item, outcome):
    log = script(itemized(), "await tools.exec_command({cmd: 'make'})", item)
    assert commands(facts(log.say())) == [("make", outcome)]


def test_what_a_failed_script_never_reached_did_not_run(facts):
    source = f"await tools.apply_patch({json.dumps(PATCH)}); await tools.exec_command({{cmd: 'pytest'}})"
    found = facts(script(itemized(), source, status="Script failed").say())
    assert (commands(found), found.files_changed) == ([], set())


@pytest.mark.parametrize("command", ["'pytest'", "'py' + 'test'"])
def test_a_check_that_began_before_a_patch_does_not_prove_it(facts, gatescope, command):
    source = f"await tools.exec_command({{cmd: {command}}}); await tools.apply_patch({json.dumps(PATCH)})"
    log = complete(script(itemized(), source, ADDED | {"began": 2}), ran("pytest"), began=1)
    facts(log.say())
    assert gatescope("audit", log.id, "--json").json["verdict"] != "PASS"


def test_a_process_ends_by_its_item_or_by_a_poll(facts):
    log = Codex().user()
    for session in (7, 8):
        log.tool(
            "exec_command", f"Process running with session ID {session}\nOutput:\n", cmd=f"make t{session}"
        )
    complete(log, ran("make t7", 2))
    log.tool("write_stdin", "Process exited with code 0\nOutput:\nok", session_id=8)
    assert commands(facts(log.say())) == [("make t7", "failed"), ("make t8", "passed")]


def test_what_is_typed_into_a_shell_is_a_command(facts):
    log = Codex().user().tool("exec_command", "Process running with session ID 7\nOutput:\n", cmd="bash -i")
    log.tool(
        "write_stdin", "Process running with session ID 7\nOutput:\n", session_id=7, chars="rm cart.py\n"
    )
    assert facts(log.say()).files_changed == {"cart.py"}


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ("no\nExit code: 2", "failed"),
        ("Permission denied", "unknown"),
        ("user rejected MCP tool call", "refused"),
    ],
)
def test_an_mcp_shell(facts, answer, outcome):
    log = (
        Codex()
        .user()
        .tool("mcp__sh__run_command", f"Wall time: 1 seconds\nOutput:\n{answer}", command="make")
    )
    assert commands(facts(log.say())) == [("make", outcome)]


def test_a_call_that_codex_could_not_parse_never_ran(facts):
    log = Codex().user().tool("exec_command", "failed to parse function arguments: bad", cmd="pytest")
    assert commands(facts(log.say())) == [("pytest", "refused")]


class TestWithoutItems:
    TWO = "const a = await tools.exec_command({cmd: 'pytest'});%s const b = await tools.exec_command({cmd: 'ls'});"
    PRINTED = ('{"exit_code": 0, "output": ""}', '{"exit_code": 1, "output": ""}')

    @pytest.mark.parametrize(
        ("source", "outcomes"),
        [
            (TWO % " text(a);" + "text(b)", ["passed", "failed"]),
            (TWO % "" + "text(b); text(a)", ["unknown"] * 2),
        ],
    )
    def test_printed_results_count_only_in_a_sure_order(self, facts, source, outcomes):
        found = facts(script(Codex().user(), source, printed=self.PRINTED).say())
        assert [outcome for _, outcome in commands(found)] == outcomes

    @pytest.mark.parametrize(("patch", "verdict"), [(f"String.raw`{PATCH}`", "FAIL"), ("made()", "REVIEW")])
    def test_a_patch_is_read_or_leaves_doubt(self, facts, gatescope, patch, verdict):
        log = Codex().user().edit().run("pytest", output="3 passed in 0.1s")
        facts(script(log, f"const patch = {patch}; await tools.apply_patch(patch)").say())
        assert gatescope("audit", log.id, "--json").json["verdict"] == verdict


def on_day(log, day):
    log.name = f"sessions/2026/07/{day:02}/{log.name}"
    for ordinal, record in enumerate(log.records, getattr(log, "first", 0)):
        record["ordinal"] = ordinal
    return log


def fork_of(parent):
    base = {
        "thread_id": parent.id,
        "end_ordinal_exclusive": getattr(parent, "first", 0) + len(parent.records),
    }
    fork = Codex("/srv/shop", parent.clock, history_base=base)
    fork.first, fork.requests = base["end_ordinal_exclusive"], parent.requests
    return fork


def test_a_fork_starts_from_its_forebears_as_they_then_were(facts, gatescope):
    first = Codex().user().edit().run("pytest", 1).say()
    second = fork_of(first).user().say()
    third = fork_of(second).user().say()
    first.user().run("pytest").say()
    found = facts(on_day(third, 3), on_day(second, 2), on_day(first, 1))
    assert (found.checks, found.session["turns"]) == (["failed"], 1)
    assert gatescope("sessions", "--json").json["totals"]["tokens"]["output"] == 70


def test_a_fork_whose_parent_is_gone_is_not_proven(facts, gatescope):
    fork = fork_of(Codex().user().edit().say()).user().run("pytest", output="3 passed in 0.1s").say()
    facts(on_day(fork, 2))
    assert "LOG_DAMAGED" in gatescope("audit", fork.id, "--json").json["reason_codes"]


@pytest.mark.parametrize("times_kept", [True, False])
def test_a_named_rollout_brings_its_subagents_of_later_days(listed, logs, times_kept):
    def child_of(parent):
        return (
            Codex(source={"subagent": {"thread_spawn": {"parent_thread_id": parent.id}}}).user().edit().say()
        )

    parent = Codex(git={"branch": "tax", "repository_url": "git@example.com:acme/shop.git"}).user().say()
    child = child_of(parent)
    for day, log in enumerate((child, child_of(child), Codex().user().say()), 2):
        on_day(log, day).save(logs)
    path = on_day(parent, 1).save(logs)
    if times_kept:
        os.utime(path, (written := datetime(2026, 7, 2, 12).timestamp(), written))
    (session,) = listed(path)["sessions"]
    assert (session["tool_calls"], session["branch"]) == (2, "tax")


@pytest.mark.parametrize(("joint", "bad_lines"), [(b"", 0), (b"{", 1)])
def test_whole_records_on_one_line_are_read(gatescope, logs, joint, bad_lines):
    log = Codex().user().say()
    head, *rest = log.data.splitlines()
    log.save(logs).write_bytes(b"\n".join([head, joint.join(rest[:3]), *rest[3:], b""]))
    done = gatescope("ingest", logs, "--json").json
    garbled = sum(fault["count"] for fault in done["faults"] if fault["kind"] == "bad_line")
    assert (garbled, done["totals"]["turns"]) == (bad_lines, 1 - bad_lines)
