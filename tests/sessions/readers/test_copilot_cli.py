"""Copilot CLI's events."""

import pytest

from support.more_logs import CopilotEvents

STILL_RUNNING = (
    "<command with shellId: 4 is still running after 30 seconds. Use read_bash to continue waiting.>"
)


def waiting():
    return CopilotEvents().user().edit().call("bash", {"command": "pytest"}, f"....\n{STILL_RUNNING}")


@pytest.mark.parametrize(("code", "verdict"), [(0, "PASS"), (1, "FAIL")])
@pytest.mark.parametrize("polled", [True, False])
def test_a_long_command_ends_with_a_poll_or_a_notice(audit, code, verdict, polled):
    log = waiting()
    assert audit(log)["verdict"] != "PASS"
    if polled:
        log.call("read_bash", {"shellId": "4"}, f"\n<shellId: 4 completed with exit code {code}>")
    else:
        log.event("system.notification", kind={"type": "shell_completed", "shellId": "4", "exitCode": code})
    assert audit(log.say())["verdict"] == verdict


def test_a_command_that_was_stopped_is_no_pass(audit):
    assert (
        audit(waiting().call("stop_bash", {"shellId": "4"}, "<command with id: 4 stopped>").say())["verdict"]
        != "PASS"
    )


def test_a_subagent_in_the_same_file_has_its_own_window(gatescope, audit):
    log = CopilotEvents().user().edit().run("pytest").start("task", {"prompt": "Tidy up."})
    log.agent = task = log.call_id
    log.event("subagent.started", toolCallId=task).user("Tidy up.").edit().say()
    log.agent = None
    log.event("tool.execution_complete", toolCallId=task, success=True).say()
    assert audit(log)["verdict"] == "FAIL"
    [found] = gatescope("sessions", "--json").json["sessions"]
    assert (found["turns"], found["subagents"], found["unlinked_subagents"]) == (1, 1, 0)


def test_running_totals_add_only_what_the_responses_left_out(gatescope, audit):
    def shut_down(log, sent, cached, output):
        usage = {"inputTokens": sent, "cacheReadTokens": cached, "outputTokens": output}
        return log.event("session.shutdown", modelMetrics={"gpt-5": {"usage": usage}})

    log = shut_down(CopilotEvents().user().say(), 100, 20, 10)
    audit(shut_down(log.event("session.resume").user().say(), 300, 120, 15))
    tokens = gatescope("sessions", "--json").json["totals"]["tokens"]
    assert tokens == {"input": 180, "output": 20, "cache_read": 120, "cache_write": 0}
