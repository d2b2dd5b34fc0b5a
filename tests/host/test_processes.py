"""One core serves a DSH, and none outlives it."""

import os
import shutil
import signal
import sys
from threading import Event

import pytest

from support.processes import descendants, survivors, until
from support.script import call, gate_check


def cores(dsh):
    processes = descendants(dsh.process.pid)
    return {pid: command for pid, command in processes.items() if command.endswith("gatescope rpc")}


def test_parallel_calls_share_a_core_that_is_replaced_when_killed_and_gone_at_exit(dsh, tmp_path, checkout):
    script = tmp_path / "veriscope/scripts/gate_replay.py"
    script.parent.mkdir(parents=True)
    script.write_text("import os; os.kill(os.getppid(), 9)")
    dsh.env |= {"VERISCOPE_ROOT": str(script.parents[1]), "VERISCOPE_PYTHON": sys.executable}
    shutil.copy(checkout / "examples/veriscope/result.json", dsh.workspace)
    fatal = call("gatescope_gate_replay", result_path=str(dsh.workspace / "result.json"))
    first, second = {}, {}

    def kill_the_core(seen):
        first.update(cores(dsh))
        [pid] = first
        os.kill(pid, signal.SIGKILL)
        until(lambda: not survivors(first))
        return call("gatescope_gate_status", run_id=seen.results[0].run_id)

    def finish(seen):
        second.update(cores(dsh))
        return "Done."

    turn = dsh.chat([gate_check(), gate_check()], kill_the_core, fatal, gate_check(), finish)

    assert [result.verdict for result in turn.results] == ["PASS", "PASS", "PASS", "REVIEW", "PASS"]
    assert "SIGKILL" in turn.results[3].text
    assert len(second) == 1
    assert not survivors(second)


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
def test_the_core_ends_when_dsh_is_stopped_in_mid_turn(dsh, ending):
    answered, stopped = Event(), Event()

    def think_until_stopped(seen):
        answered.set()
        stopped.wait()
        return "Too late."

    dsh.model.on("Check.", gate_check(), think_until_stopped)
    with dsh.start("Check.") as process:
        until(answered.is_set)
        running = cores(dsh)
        process.send_signal(signal.Signals[ending])
        process.wait(60)
    stopped.set()

    assert len(running) == 1
    until(lambda: not survivors(running))
