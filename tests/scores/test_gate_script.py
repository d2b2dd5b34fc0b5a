"""The user's own gate script, as a real process."""

import hashlib
import json
import subprocess
import sys
import venv
from pathlib import Path
from threading import Event, Thread

import pytest

from gatescope.base.cancellation import Cancelled, cancelled_by
from gatescope.scores.script import process
from gatescope.tools.replay import gate_replay
from gatescope.tools.tool import Caller
from scores.samples import outcome, replay, result, write
from support.processes import survivors, until

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs ps or links")
SPAWNING = """child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
pathlib.Path("child.tmp").write_text(str(child.pid)); os.rename("child.tmp", "child"); time.sleep(300)"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    root = tmp_path / "veriscope"
    (root / "backend/core").mkdir(parents=True)
    (root / "scripts").mkdir()
    (root / "backend/config.py").write_text("KEY = 'secret'")
    monkeypatch.setenv("VERISCOPE_ROOT", str(root))
    monkeypatch.setenv("VERISCOPE_PYTHON", sys.executable)
    script(root, "pass")
    return root


def script(root, body):
    (root / "scripts/gate_replay.py").write_text(f"import json, os, pathlib, subprocess, sys, time\n{body}\n")


@pytest.mark.parametrize(
    ("mean", "body", "expected"),
    [
        (0.9, "pass", ("PASS", "THRESHOLD_PASSED", "SCRIPT_PASSED")),
        (0.1, "pass", ("FAIL", "THRESHOLD_FAILED")),
        (0.9, "sys.exit(1)", ("FAIL", "SCRIPT_BLOCKED")),
        (0.9, "sys.exit(2)", ("REVIEW", "SCRIPT_UNDECIDED")),
        (0.9, "import pandas_is_missing", ("REVIEW", "SCRIPT_CRASHED")),
        (0.9, "def", ("REVIEW", "SCRIPT_CRASHED")),
        (0.9, "sys.stderr.write('x' * 3_000_000); 1 / 0", ("REVIEW", "SCRIPT_CRASHED")),
        (0.1, "1 / 0", ("FAIL", "THRESHOLD_FAILED", "SCRIPT_CRASHED")),
        (0.9, "open(sys.argv[1], 'a').write(' ')", ("REVIEW", "CHANGED_WHILE_RUNNING")),
    ],
)
def test_a_pass_needs_both(gatescope, root, mean, body, expected):
    script(root, body)
    answer = replay(gatescope, result(mean))
    assert outcome(answer) == expected
    assert Path(answer["logs"]["stderr"]).stat().st_size <= process.MAX_OUTPUT_BYTES


def test_the_script_gets_its_arguments_and_no_secrets_and_its_log_is_kept(
    gatescope, root, state, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    script(root, "print(json.dumps([sys.argv[1:], os.environ.get('OPENAI_API_KEY')]))")
    archive = write(root / "in root.json", result())
    answer = gatescope("replay", archive.name, "--faith", 0.5, "--baseline", archive, "--json").json
    arguments = [str(archive), "--faith", "0.5", "--ctx", "0.8", "--baseline", str(archive)]
    assert json.loads(Path(answer["logs"]["stdout"]).read_text()) == [arguments, None]
    assert not any(b"secret" in file.read_bytes() for file in (state / "snapshots").iterdir())


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda root, env: (root / "backend/config.py").write_text(""), "GATE_CHANGED"),
        (lambda root, env: (root / "backend/core/new.py").write_text(""), "ENVIRONMENT_CHANGED"),
        (lambda root, env: env.delenv("VERISCOPE_ROOT"), "ENVIRONMENT_CHANGED"),
    ],
)
def test_the_receipt_binds_the_gate(gatescope, root, monkeypatch, change, code):
    run = replay(gatescope, result())["run_id"]
    assert gatescope("status", run).code == 0
    change(root, monkeypatch)
    assert outcome(gatescope("status", run, "--json").json) == ("REVIEW", code)


@posix_only
def test_the_roots_own_environment_is_used_and_its_pandas_is_bound(gatescope, root, state, monkeypatch):
    monkeypatch.delenv("VERISCOPE_PYTHON")
    assert outcome(replay(gatescope, result())) == ("REVIEW", "PYTHON_NOT_FOUND")
    venv.create(root / ".venv", symlinks=True)
    info = next((root / ".venv/lib").glob("*/site-packages")) / "pandas-9.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: pandas\nVersion: 9.0\n")
    (info / "RECORD").write_text(f"{info.name}/METADATA,,\n")
    run = replay(gatescope, result())["run_id"]
    assert (
        json.loads((state / "runs" / run / "receipt.json").read_bytes())["payload"]["versions"][
            "pandas_version"
        ]
        == "9.0"
    )
    info.rename(info.with_name("pandas-9.1.dist-info"))
    assert outcome(gatescope("status", run, "--json").json) == ("REVIEW", "ENVIRONMENT_CHANGED")


def test_a_gate_that_differs_from_its_pins_is_not_run(gatescope, root, tmp_path, monkeypatch):
    names = ["scripts/gate_replay.py", "backend/config.py"]
    pins = "".join(f"{hashlib.sha256((root / name).read_bytes()).hexdigest()}  {name}\r\n" for name in names)
    monkeypatch.setenv("VERISCOPE_PINS", str(write(tmp_path / "pins", pins)))
    assert replay(gatescope, result())["verdict"] == "PASS"
    script(root, "pathlib.Path('ran').touch()")
    assert outcome(replay(gatescope, result())) == ("REVIEW", "GATE_NOT_PINNED")
    assert not (root / "ran").exists()


def test_a_root_without_the_script_is_review(gatescope, tmp_path, monkeypatch):
    monkeypatch.setenv("VERISCOPE_ROOT", str(tmp_path))
    assert outcome(replay(gatescope, result())) == ("REVIEW", "ROOT_INVALID")


def test_a_timeout_is_review(gatescope, root, monkeypatch):
    monkeypatch.setattr(process, "MAX_SECONDS", 1.5)
    script(root, "time.sleep(300)")
    assert outcome(replay(gatescope, result())) == ("REVIEW", "SCRIPT_TIMEOUT")


@posix_only
def test_terminating_the_command_ends_the_whole_tree(root):
    script(root, SPAWNING)
    command = subprocess.Popen(
        [sys.executable, "-m", "gatescope", "replay", write(root / "r.json", result())]
    )
    until((root / "child").exists)
    command.terminate()
    assert command.wait() == 2
    until(lambda: not survivors({int((root / "child").read_text()): "child"}))


def test_an_attested_pass_is_repeated_only_with_the_same_gate(gatescope, root, monkeypatch):
    gatescope("export", replay(gatescope, result())["run_id"], "--format", "attestation", "-o", "signed.json")
    verify = "verify", "signed.json", "result.json", "--json"
    assert gatescope(*verify).code == 0
    script(root, "pass  # another")
    assert outcome(gatescope(*verify).json) == ("REVIEW", "VERDICT_DIFFERS", "SCRIPT_UNAVAILABLE")
    monkeypatch.delenv("VERISCOPE_ROOT")
    assert gatescope(*verify).code == 2


@posix_only
def test_cancelling_ends_the_whole_tree_and_leaves_no_receipt(root, state):
    script(root, SPAWNING)
    stop = Event()
    Thread(target=lambda: (until((root / "child").exists), stop.set())).start()
    with cancelled_by(stop), pytest.raises(Cancelled):
        gate_replay({"result_path": str(write(root / "r.json", result()))}, Caller())
    until(lambda: not survivors({int((root / "child").read_text()): "child"}))
    assert not (state / "runs").exists()


def test_a_secret_that_the_script_prints_is_masked_in_its_log(gatescope, root):
    script(root, r"sys.stdout.buffer.write(b'\xff DB_PASS=midsummer ok')")
    assert Path(replay(gatescope, result(0.9))["logs"]["stdout"]).read_bytes() == b"\xff DB_PASS=[masked] ok"
