"""Ways to complete on a looser gate. Only the person has one."""

import json
import sys

import pytest

from gatescope.receipts.completion.bindings import tasks_of, tasks_path
from gatescope.tools.catalog import TOOLS
from scores.samples import gate, records, write
from support.logs import Claude
from support.scratch import run

IN_A_NEW_PROCESS = """
import json, sys
from gatescope.tools.catalog import TOOLS
from gatescope.tools.tool import Caller
print(json.dumps(TOOLS[sys.argv[1]](json.loads(sys.argv[2]), Caller(session_id="session-1")).value("en")))
"""


def test_a_binding_and_its_gate_outlast_the_process(agent, tmp_path):
    def restarted(tool, **arguments):
        command = sys.executable, "-c", IN_A_NEW_PROCESS, tool, json.dumps({"task_id": "ship"} | arguments)
        return json.loads(run(*command, cwd=tmp_path, env=None).stdout)

    agent.bind(agent.check(0.7))
    assert restarted("gate_complete")["verdict"] == "FAIL"
    assert restarted("gate_bind", run_id=agent.check(0.7, threshold=0.6))["reason_codes"] == ["GATE_LOOSENED"]
    assert tasks_of(agent.session_id).tasks["ship"].state == "refused"


@pytest.mark.parametrize("is_bound", [True, False])
@pytest.mark.parametrize(
    "again",
    [
        {"score": 0.7},
        {"score": 0.71, "policy": "easy.json"},
        {"score": 0.7, "policy": "easy.json", "scores": "copy.json"},
        {"score": 0.71, "scores": "tuesday.json"},
    ],
)
def test_a_new_task_is_held_to_the_gate_that_the_evidence_failed(agent, completions, is_bound, again):
    failing = agent.check(0.7)
    if is_bound:
        agent.bind(failing)
    assert agent.bind(agent.check(threshold=0.6, **again), "other")["reason_codes"] == ["GATE_LOOSENED"]
    assert not agent.complete("other")["completed"] and not completions()


def test_a_stricter_check_after_the_binding_counts(agent):
    agent.bind(agent.check(0.7, threshold=0.6, policy="easy.json"))
    agent.check(0.7)
    assert agent.complete()["reason_codes"] == ["GATE_LOOSENED"]


def test_a_gate_that_the_evidence_has_passed_stands_in_nobodys_way(agent):
    agent.check(0.7), agent.check(0.9)
    agent.bind(agent.check(0.9, threshold=0.5, policy="smoke.json"))
    assert agent.complete()["completed"]
    agent.bind(agent.check(0.6, threshold=0.5, scores="other.json", policy="smoke.json"), "other")
    assert agent.complete("other")["completed"]


def test_a_pass_under_a_looser_gate_says_so(agent):
    agent.check(0.7)
    files = {"archive_path": write("scores.json", records(0.7))}
    eased = agent.call("gate_check", **files, policy_path=write("easy.json", gate({"threshold": 0.6})))
    assert eased["verdict"] == "PASS" and "0.8" in eased["loosened"][0]
    assert type(agent)("session-2").call("gate_check", **files, policy_path="easy.json")["loosened"] == []


@pytest.mark.parametrize("which", [{}, {"task_id": "ship"}])
def test_the_person_can_release(agent, which):
    agent.bind(agent.check(0.7))
    assert "release" not in TOOLS
    agent.call("release", **which)
    agent.bind(agent.check(0.7, threshold=0.6))
    assert agent.complete()["completed"]


def test_releasing_from_a_shell_needs_a_terminal(agent, gatescope, home, monkeypatch):
    log = Claude().user().say()
    log.save(home / ".claude/projects/shop")
    agent.session_id = log.id
    agent.bind(agent.check(0.7))
    assert gatescope("release", log.id).code == 2 and tasks_of(log.id).tasks
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("click.termui.visible_prompt_func", lambda prompt: "y")
    assert gatescope("release", log.id[:8]).code == 0 and not tasks_of(log.id).tasks


def test_a_damaged_record_completes_nothing_and_hides_no_fail(agent):
    agent.bind(agent.check(0.9))
    tasks_path(agent.session_id).write_text("{")
    assert agent.complete()["reason_codes"] == ["TASKS_DAMAGED"]
    write("scores.json", records(0.1))
    assert (
        agent.call("gate_check", archive_path="scores.json", policy_path="policy.json")["verdict"] == "FAIL"
    )
