"""A chat in one project learns nothing of another, unless the person allows it."""

import shutil
import sys

from support.repos import Repository
from support.script import call, gate_check, write

LISTS = [
    call(f"gatescope_{name}") for name in ("list_sessions", "token_hotspots", "rule_health", "gate_list")
]


def test_project_b_stays_out_of_project_as_chat(dsh, tmp_path):
    a, b = dsh.workspace, shutil.copytree(dsh.workspace, tmp_path / "payroll")
    Repository(a), Repository(b)
    dsh.workspace = b
    theirs = dsh.chat(gate_check(), write("zebra.py", "a = 1"), "Done.")
    run = theirs.results[0].run_id
    by_name = [
        call("gatescope_session_report", session_id=theirs.session_id),
        call("gatescope_gate_status", run_id=run),
        gate_check(str(b / "scores.json")),
    ]

    dsh.workspace = a
    ours = dsh.chat(LISTS, by_name, "I stopped here.")
    listed = "\n".join(result.text for result in ours.results[: len(LISTS)])
    assert ours.session_id.removeprefix("session-")[:18] in listed
    assert not [mark for mark in ("zebra", "payroll", run, theirs.session_id[8:26]) if mark in listed]
    assert [result.verdict for result in ours.results[len(LISTS) :]] == ["REVIEW"] * len(by_name)
    assert "zebra" in dsh.run(sys.executable, "-m", "gatescope", "rules").stdout

    dsh.config = {"allProjects": True}
    widened = "\n".join(result.text for result in dsh.chat(LISTS, "I stopped here.").results)
    assert "zebra" in widened and run in widened
