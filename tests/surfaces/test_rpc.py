"""`gatescope rpc` as a real child process."""

import json
import subprocess
import sys
from pathlib import Path
from threading import Timer

import pytest

from scores.samples import outcome, policy, reader_plugin, records, write

FILES = {"archive_path": "scores.json", "policy_path": "policy.json"}
SLOW = reader_plugin(
    "Match.NO", "while not file.path.with_name('go').exists(): checkpoint(); time.sleep(0.01)"
)


class Core:
    def __init__(self, process, folder):
        self.process, self.folder = process, folder

    def send(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def notify(self, method, params, **fields):
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode())

    def ask(self, id, method, arguments=None, **context):
        self.notify(method, {"arguments": arguments, "context": {"cwd": str(self.folder), **context}}, id=id)

    def reply(self):
        return json.loads(self.process.stdout.readline())


@pytest.fixture
def start(tmp_path, home):
    """Start the core in another folder than the one with the files. It is killed if the test hangs."""
    write(tmp_path / "scores.json", records(1))
    write(tmp_path / "policy.json", policy())
    started = []

    def start():
        command = [sys.executable, "-m", "gatescope", "rpc"]
        process = subprocess.Popen(command, cwd=home, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        started.append((process, watchdog := Timer(60, process.kill)))
        watchdog.start()
        return Core(process, tmp_path)

    yield start
    for process, watchdog in started:
        watchdog.cancel()
        with process:
            process.kill()


def test_the_context_gives_the_folder_the_session_and_the_language(start, state):
    core = start()
    core.ask(1, "gate_check", FILES, session_id="s-1", language="zh")
    result = core.reply()["result"]
    receipt = json.loads((state / "runs" / result["value"]["run_id"] / "receipt.json").read_bytes())
    assert result["text"].startswith("PASS\n原因：")
    assert receipt["payload"]["session_id"] == "s-1"
    assert Path(receipt["payload"]["files"]["input"]["path"]) == core.folder / "scores.json"


def test_a_slow_call_does_not_hold_up_a_quick_one(start, install_plugin):
    install_plugin(SLOW)
    core = start()
    core.ask("slow", "gate_check", FILES | {"format": "acme"})
    core.ask("quick", "gate_list")
    assert core.reply()["id"] == "quick"
    (core.folder / "go").touch()
    assert core.reply()["result"]["value"]["verdict"] == "PASS"


def test_cancel_stops_that_call_alone_and_leaves_no_receipt(start, install_plugin, state):
    install_plugin(SLOW)
    core = start()
    for id in (1, 2):
        core.ask(id, "gate_check", FILES | {"format": "acme"})
    core.notify("cancel", {"id": 1})
    cancelled = core.reply()
    assert (cancelled["id"], cancelled["error"]["code"]) == (1, -32800)
    (core.folder / "go").touch()
    assert [core.reply()["result"]["value"]["run_id"]] == [run.name for run in (state / "runs").iterdir()]


def test_a_plugin_cannot_touch_the_protocols_streams(start, install_plugin):
    noise = "print('noise', flush=True); os.write(1, b'noise'); os.system('echo noise'); sys.stdin.read()"
    install_plugin(reader_plugin("Match.NO", noise) + "\n        print('noise on import')")
    core = start()
    core.ask(1, "gate_check", FILES | {"format": "acme"})
    assert core.reply()["result"]["value"]["verdict"] == "PASS"
    assert core.process.communicate()[0] == b""


def test_bad_requests_get_errors_and_the_core_serves_on(start):
    core = start()
    for line, code in [
        (b"{not json \xff", -32700),
        (b"[" * 100_000, -32700),
        (b'{"id": 1}', -32600),
        (b"x" * (8 * 2**20 + 1), -32600),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "nonesuch"}', -32601),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "doctor", "params": {"context": {"cwd": 1}}}', -32602),
    ]:
        core.send(line)
        assert core.reply()["error"]["code"] == code
    core.ask(2, "gate_check", {})
    assert outcome(core.reply()["result"]["value"]) == ("REVIEW", "ARGUMENTS_INVALID")


def test_at_the_end_of_input_the_core_answers_and_exits(start):
    core = start()
    core.ask(1, "gate_check", FILES)
    core.process.stdin.close()
    assert core.reply()["result"]["value"]["verdict"] == "PASS"
    assert core.process.wait() == 0
