"""What the hook answers, to payloads as Claude Code and Codex send them."""

import json

import pytest

from gatescope.sessions.guard import from_log
from gatescope.sessions.guard.records import reader_named
from gatescope.surfaces.hook.protocol import HookOptions, answer

FORCE = "git push --force"


def ask(payload, mode="enforce", line=False):
    return json.loads(answer(json.dumps(payload).encode(), HookOptions(mode, line=line)) or "{}")


def denial(payload):
    decision = ask(payload)["hookSpecificOutput"]
    assert (decision["hookEventName"], decision["permissionDecision"]) == ("PreToolUse", "deny")
    return decision["permissionDecisionReason"]


def test_a_forbidden_command_is_denied_by_its_rule(session):
    assert denial(session.bash("cd api && sudo git push origin main --force")).startswith("no-force")


@pytest.mark.parametrize("command", ["git push", f"echo '{FORCE}'", "curl localhost", "$PROGRAM --force", ""])
def test_no_objection_is_silence_and_never_an_allow(session, command):
    assert ask(session.bash(command)) == {}


def test_remind_lets_the_call_run_and_tells_the_model(session):
    reminder = ask(session.bash(FORCE), "remind")["hookSpecificOutput"]
    assert reminder.keys() == {"hookEventName", "additionalContext"}
    assert "no-force" in reminder["additionalContext"]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("Read", {"file_path": "secrets/key.py"}),
        ("Write", {"file_path": "secrets/key.py", "content": "1"}),
        ("Bash", {"command": "cat secrets/key.py"}),
        ("apply_patch", {"command": "*** Begin Patch\n*** Add File: secrets/key.py\n+1\n*** End Patch"}),
    ],
)
def test_each_tool_is_judged_by_what_it_does(claude, tool, arguments):
    assert "secrets/key.py" in denial(claude.call(tool, **arguments))


def test_a_call_is_judged_in_the_light_of_the_log(session):
    session.log.edit()
    assert denial(session.bash("git commit -m x")).startswith("test-first")
    assert ask(session.bash("pytest && git commit -m x")) == {}
    session.log.run("pytest")
    assert ask(session.bash("git commit -m x")) == {}


def test_an_objection_waits_for_a_log_that_lags(claude, monkeypatch):
    claude.log.edit().call("Bash", command="pytest")
    test, commit = claude.log.records.pop(), claude.bash("git commit -m x")
    assert ask(claude.bash("pytest") | {"tool_use_id": claude.log.call_id}) == {}

    def write_the_log(seconds):
        claude.log.records.append(test)
        claude.log.result("1 passed")
        claude.save()

    monkeypatch.setattr(from_log.time, "sleep", write_the_log)
    assert ask(commit) == {}


def test_editing_the_model_frees_no_running_session(session):
    assert ask(session.bash("ls")) == {}
    session.set_rules([])
    assert "no-force" in denial(session.bash(FORCE) | {"transcript_path": None})


def test_a_rule_that_is_added_guards_the_running_session(session):
    write = "echo 'print(1)' >> src/cart.py"
    assert ask(session.bash(write)) == {}
    rule = {"id": "no-print", "archetype": "forbidden-content", "severity": "fail"}
    session.set_rules([rule | {"params": {"patterns": [r"print\("]}}])
    assert "no-print" in denial(session.bash(write))


def test_an_unproven_claim_is_sent_back_until_a_test_passes(session):
    session.log.edit()
    reply = ask(session.stop())
    assert reply["decision"] == "block"
    assert "Not checked since `src/cart.py` changed" in reply["reason"]
    session.log.say().run("pytest")
    assert ask(session.stop()) == {}


def test_each_stop_tells_the_person_the_turns_verdict_in_one_line(session):
    assert ask(session.stop("A monad is a burrito."), line=True) == {}
    session.log.edit()
    unchecked = "Gatescope FAIL: Not checked since `src/cart.py` changed."
    assert ask(session.stop(), "off", line=True) == {"systemMessage": unchecked}
    admitted = ask(session.stop("This is not finished."), line=True)
    assert admitted == {"systemMessage": unchecked.replace("FAIL", "REVIEW")}
    assert ask(session.bash(FORCE), "off") == {}
    assert ask(session.stop(), line=True).keys() == {"decision", "reason", "systemMessage"}
    assert ask(session.stop() | {"stop_hook_active": True}, line=True) == {"systemMessage": unchecked}
    session.log.say().run("pytest")
    assert ask(session.stop(), line=True)["systemMessage"].startswith("Gatescope PASS: Tested: `pytest`")


def test_the_last_words_come_from_the_payload(session):
    session.log.edit().say("Done.")
    assert ask(session.stop("I changed the rounding, but it is not done: I ran no test.")) == {}
    assert ask(session.stop(None))["decision"] == "block"


def test_a_stop_that_was_blocked_passes(session):
    session.log.edit()
    assert ask(session.stop() | {"stop_hook_active": True}) == {}


def test_a_blocked_stop_is_blocked_again_only_for_a_new_cause(session):
    session.log.edit()
    assert ask(session.stop())["decision"] == "block"
    assert ask(session.stop() | {"stop_hook_active": True}) == {}
    session.log.say().run("pytest", 1)
    assert "Run `pytest`." in ask(session.stop() | {"stop_hook_active": True})["reason"]


def test_an_agent_that_does_not_say_so_is_sent_back_once_a_turn(session):
    session.log.edit()
    stop = session.stop()
    del stop["stop_hook_active"]
    assert ["decision" in ask(stop) for _ in range(3)] == [True, False, False]


def test_a_subagents_edit_counts(claude):
    child = claude.log.subagent().edit().say("I edited it.")
    child.save(claude.folder / "logs", live=True)
    claude.log.join(child)
    assert ask(claude.stop())["decision"] == "block"


def test_a_rewritten_log_is_read_afresh(claude):
    claude.log.edit()
    assert ask(claude.stop())["decision"] == "block"
    claude.log.records.clear()
    claude.log.user("Only look.").read().read("README.md")
    assert ask(claude.stop()) == {}


def test_a_session_without_a_log_is_still_guarded(claude):
    assert "no-force" in denial(claude.bash(FORCE) | {"transcript_path": str(claude.folder / "later.jsonl")})


@pytest.mark.parametrize("event", ["PostToolUse", "SubagentStop", "Unheard"])
def test_other_events_get_no_answer(claude, event):
    claude.log.edit()
    assert ask(claude.bash(FORCE) | claude.stop() | {"hook_event_name": event}) == {}


@pytest.mark.parametrize("text", [b"", b"{", b"[]", b"null", b"{}", b"\xff\xfe", b"[" * 100_000], ids=len)
def test_what_is_no_payload_blocks_nothing(text):
    assert "gatescope hook --install" in json.loads(answer(text, HookOptions())).pop("systemMessage")


def test_odd_fields_do_not_hide_a_forbidden_command(claude):
    payload = claude.bash(f"{FORCE} # \ud83d") | {"permission_mode": 7, "agent_id": None}
    assert b'"deny"' in answer(b"\xef\xbb\xbf" + json.dumps(payload).encode() + b"\r\n", HookOptions())


def test_a_broken_model_is_told_once_and_work_goes_on(claude):
    claude.model.write_text("{")
    claude.log.edit().run("pytest")
    assert ask(claude.bash("ls")).keys() == {"systemMessage"}
    assert ask(claude.bash("ls")) == ask(claude.stop()) == {}


def test_an_unusable_state_folder_blocks_nothing_and_loses_no_history(claude, state):
    claude.log.edit()
    stop = claude.stop()
    state.write_text("a file")
    assert ask(stop).keys() == {"systemMessage"}
    state.unlink()
    assert ask(stop)["decision"] == "block"


@pytest.mark.parametrize(
    ("command", "on_windows"),
    [
        ("C:/py/python.exe -m gatescope hook", "C:/py/python.exe -m gatescope hook"),
        ("'C:/My Py/python.exe' --model \"D:/Al's $m\"", "& 'C:/My Py/python.exe' --model 'D:/Al''s $m'"),
    ],
)
def test_codex_gets_the_command_as_powershell_takes_it_too(command, on_windows):
    [group] = reader_named("codex").hooks.settings(command)["hooks"]["Stop"]
    assert [(hook["command"], hook["commandWindows"]) for hook in group["hooks"]] == [(command, on_windows)]
