"""Gemini CLI's chats, and its hook."""

import json

import pytest

from gatescope.surfaces.hook.protocol import HookOptions, answer
from support.more_logs import GeminiChat, GeminiDocument
from support.script import forbid


def edited():
    return GeminiChat().user().edit()


@pytest.mark.parametrize(
    "output",
    [
        "Output: (empty)\nSignal: 9\nProcess Group PGID: 7",
        "Output: x\nExit Code: 1\nProcess Group PGID: 7\n\n<hook_context>Noted.</hook_context>",
        "Command: pytest\nOutput: x\nError: (none)\nExit Code: (none)\nSignal: (none)\nProcess Group PGID: 7",
        "Output: x\nExit Code: 2",
        "Command moved to background (PID: 7). Output hidden. Press Ctrl+B to view.",
        "Command was automatically cancelled because it exceeded the timeout of 5.0 minutes without output.",
        "Command was cancelled by user before it could complete.",
        "A model's summary of the output.",
    ],
)
def test_the_status_success_is_no_pass(audit, output):
    assert audit(edited().call("run_shell_command", {"command": "pytest"}, output).say())["verdict"] != "PASS"


@pytest.mark.parametrize(
    "output",
    [
        "Command: pytest\nOutput: x\nError: (none)\nExit Code: 0\nSignal: (none)\nProcess Group PGID: 7",
        "Output too large. Showing first 8 and last 9.\nOutput: Exit Code: 1\nok\nProcess Group PGID: 7",
    ],
)
def test_a_pass_is_seen_in_older_and_shortened_output(audit, output):
    assert audit(edited().call("run_shell_command", {"command": "pytest"}, output).say())["verdict"] == "PASS"


def test_only_what_a_person_typed_is_a_turn(audit, counts):
    log = GeminiChat().user("<session_context>\nHello").user().say().user("Please continue.").say()
    log.user("<hook_context>Not yet.</hook_context>").user("I ran the following shell command:\nls")
    log.message("user", [{"text": "Another hook objects."}], displayContent=[{"text": "Fix the rounding."}])
    log.records.append({"$set": {"messages": log.records[:]}})
    audit(log)
    assert counts() == (1, 0, 20)


def test_the_messages_that_a_summary_keeps_are_not_said_again(audit, counts):
    log = (
        edited()
        .user("<state_snapshot>So far.</state_snapshot>")
        .message("gemini", [{"text": "Got it."}])
        .user()
    )
    log.records.append({"$patch": {"removeIds": []}})
    audit(log.user("Go on.").say())
    assert counts() == (2, 1, 20)


def test_a_rewind_keeps_the_cost_and_doubts_the_files(audit, counts):
    log = edited().say().user("More.")
    target = log.records[-1]["id"]
    assert audit(log.edit().run("pytest").say())["verdict"] == "PASS"
    log.records.append({"$rewindTo": target})
    assert (audit(log)["verdict"], counts()) == ("REVIEW", (2, 3, 50))


def test_a_resumed_document_and_its_twin_are_one_session(gatescope, counts, home):
    old, twin = GeminiDocument().user().edit().say(), GeminiChat()
    old.save(home)
    assert counts() == (1, 1, 20)
    twin.id, twin.header, twin.records = old.id, old.header, old.records
    twin.user().run("pytest").say().save(home)
    assert (counts(), gatescope("audit", old.id).code) == ((2, 2, 40), 0)


def ask(log, home, event, **fields):
    payload = {
        "session_id": log.id,
        "transcript_path": str(log.save(home)),
        "cwd": log.cwd,
        "hook_event_name": event,
    }
    return json.loads(answer(json.dumps(payload | fields).encode(), HookOptions()) or "{}")


def test_the_hook_denies_a_call_in_geminis_words(home, tmp_path):
    forbid(tmp_path, "git push")
    log = GeminiChat(cwd=tmp_path).user()
    replies = [
        ask(log, home, "BeforeTool", tool_name="run_shell_command", tool_input={"command": command})
        for command in ("git status", "git push")
    ]
    assert (replies[0], replies[1]["decision"], "no-way" in replies[1]["reason"]) == ({}, "deny", True)


def test_the_hook_sends_back_a_claim_that_a_subagents_edit_outdated(home):
    log = edited().run("pytest").say()
    assert "decision" not in ask(log, home, "AfterAgent", stop_hook_active=False)
    log.user()
    child = GeminiChat(parent=log.id).user("Tidy up.").edit()
    child.save(home)
    log.call("invoke_agent", {"prompt": "Tidy up."}, agentId=child.id).say()
    assert ask(log, home, "AfterAgent", stop_hook_active=False)["decision"] == "deny"
