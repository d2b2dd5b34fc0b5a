"""DSH's shells, terminals and jobs, and results that a hook replaced."""

import json

import pytest

from gatescope.api import Command, Run
from support.logs import Log, fresh_id

RESET = "The persistent bash shell was reset; the next bash call starts from the workspace."


class DshLog(Log):
    def __init__(self, *offered):
        super().__init__()
        self.name = f"{self.id}/session.v4.jsonl"
        self.records = [{"type": "session", "version": 4, "id": self.id, "createdAt": 1, "cwd": self.cwd}]
        self.event("user/message", id=fresh_id(), source={"kind": "user"}, content=[])
        tools = [{"name": name, "description": description} for name, description in offered]
        self.event("request/header", header={"tools": tools}, reason="initial")

    def event(self, kind, **data):
        self.records.append({"type": kind, "seq": len(self.records), "time": 1, "data": data})
        return self

    def call(self, tool, **arguments):
        self.call_id = fresh_id()
        return self.event("tool/call", callId=self.call_id, name=tool, arguments=json.dumps(arguments))

    def result(self, text, error=False, **data):
        message = {"toolCallId": self.call_id, "isError": error, "content": [{"type": "text", "text": text}]}
        return self.event("tool/result", message=message, **data)

    def settle(self, code):
        owner = {"callId": self.call_id}
        return self.event(
            "job/settled", jobId="j", status="completed", detail=f"exit code: {code}", toolCall=owner
        )


def persistent():
    return DshLog(("bash", "Run commands in a persistent bash shell."))


def ended(found):
    command = [each for each in found.events if type(each) is Command][-1]
    return command.outcome.value, command.exit_code


@pytest.mark.parametrize(
    ("log", "text", "expected"),
    [
        (DshLog, "ok", ("passed", 0)),
        (DshLog, "[1, 2]", ("passed", 0)),
        (DshLog, "[exit code: 1]\nok", ("passed", 0)),
        (DshLog, "no\n[exit code: 2]", ("failed", 2)),
        (DshLog, "[timed out after 5ms]\n[exit code: 0]", ("failed", None)),
        (DshLog, "no\n[process exited: 2]", ("unknown", None)),
        (DshLog, "no\n[Command finished with exit code 1]", ("failed", 1)),
        (persistent, "[exit code: 1]\n[Command finished with exit code 0]", ("passed", 0)),
        (persistent, f"so far\n[Command timed out or OOM]\n{RESET}", ("failed", None)),
        (persistent, f"[shell exited: code 3]\n{RESET}", ("failed", 3)),
        (persistent, f"[shell killed by signal: SIGKILL]\n{RESET}", ("failed", None)),
        (persistent, f"[shell exited]\n{RESET}", ("unknown", None)),
        (persistent, "", ("unknown", None)),
    ],
)
def test_how_a_shell_says_that_a_command_ended(facts, log, text, expected):
    assert ended(facts(log().call("bash", command="make").result(text))) == expected


def test_a_persistent_shell_keeps_its_folder_until_it_is_reset(facts):
    log, fine = persistent(), "[Command finished with exit code 0]"
    for command, text in [
        ("cd web && ls", fine),
        ("rm a.py", fine),
        ("exit", f"\n{RESET}"),
        ("rm b.py", fine),
    ]:
        log.call("bash", command=command).result(text)
    assert facts(log).files_changed == {"web/a.py", "b.py"}


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (lambda log: log.result("Error: forbidden here", error=True), ("refused", None)),
        (lambda log: log.result("Rejected by policy", error=True), ("unknown", None)),
        (lambda log: log.settle(1).result("Error: rejected by policy", error=True), ("failed", 1)),
        (lambda log: log.settle(1).result("A hook's own summary"), ("failed", 1)),
    ],
)
def test_a_command_whose_output_a_hook_replaced_did_run(facts, answer, expected):
    assert ended(facts(answer(DshLog().call("bash", command="make")))) == expected


def test_a_terminal_runs_commands_and_states_no_exit_code(facts):
    log = DshLog().call("terminal_send", sessionId="t", text="sed -i s/a/b/ cart.py; pytest -q")
    found = facts(log.result("1 failed in 0.1s\n$ \n[wait: stdin_read]\n[session: running]"))
    assert (found.files_changed, found.checks, ended(found)) == ({"cart.py"}, ["failed"], ("unknown", None))


def test_a_jobs_output_is_joined_from_its_reads(facts):
    log = DshLog().call("bash", command="pytest | cat").result("started background job j")
    log.call("job_output", job_id="j").result("1 failed in 0.1s\n[status: running]").settle(0)
    log.call("job_output", job_id="j").result("(no new output)\n[status: completed, exit code: 0]")
    assert facts(log).checks == ["failed"]


@pytest.mark.parametrize(
    ("tool", "arguments", "doubted"),
    [
        ("subagent_codex", {}, True),
        ("run_code", {"code": "const fs = await import('node:fs')"}, True),
        ("run_code", {"code": "await tools.read({})"}, False),
        ("todo_write", {}, False),
        ("vs_session_audit", {}, False),
    ],
)
def test_which_tools_leave_doubt(facts, tool, arguments, doubted):
    found = facts(DshLog(("vs_gate_check", "")).call(tool, **arguments).result("ok"))
    assert [each.writes for each in found.events if type(each) is Run] == ["maybe"] * doubted
