"""The hook as an agent runs it: a command line, a payload on standard input, and an exit status."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from gatescope.base.folders import state_dir
from gatescope.surfaces.hook import client
from support.processes import survivors, until

PLUGIN = """
    import os, pathlib, sys
    print("A plugin's chatter.")
    note = lambda what: pathlib.Path.home().joinpath(f"{os.getpid()}.{what}").touch()
    note("loaded")
    os.register_at_fork(after_in_child=lambda: note("forked"))
    sys.exit(2)
"""


def run(*arguments, payload=None):
    command = [sys.executable, "-m", "gatescope", *map(str, arguments)]
    return subprocess.run(command, input=json.dumps(payload), capture_output=True, encoding="utf-8")


def decision(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["hookSpecificOutput"]["permissionDecision"] if done.stdout else None


@pytest.mark.parametrize(
    "arguments", ["hook --mode strict", "hook --nonesuch", "--json hook", "hook --model"]
)
def test_a_usage_error_does_not_block(arguments):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout) == (1, "")
    assert "usage: gatescope hook" in done.stderr


def test_a_payload_past_the_limit_does_not_block():
    done = run("hook", payload="x" * 2**25)
    assert (done.returncode, done.stdout) == (1, "")
    assert "over 32 MiB" in done.stderr


@pytest.mark.parametrize("agent", ["claude-code", "codex"])
def test_the_snippet_edits_nothing_and_its_command_works(claude, home, monkeypatch, agent):
    monkeypatch.chdir(claude.folder)
    claude.model.rename("my model.json")
    snippet = run("hook", "--install", agent, "--model", "my model.json", "--no-resident")
    assert not list(home.iterdir())
    hooks = json.loads(snippet.stdout)["hooks"]
    [command] = {hooks[event][0]["hooks"][0]["command"] for event in ("PreToolUse", "Stop")}

    (home / "gatescope.py").write_text("raise SystemExit(2)")  # as an agent might leave in its folder
    payload = json.dumps(claude.bash("git push --force"))
    done = subprocess.run(shlex.split(command), cwd=home, input=payload, capture_output=True, text=True)
    assert decision(done) == "deny"


@pytest.mark.skipif(sys.platform == "win32", reason="there is no resident on Windows")
def test_a_resident_answers_later_calls_and_ends_with_its_socket(claude, home, state, install_plugin):
    install_plugin(PLUGIN)
    assert decision(run("hook", payload=claude.bash("git push --force"))) == "deny"
    until(lambda: [path for path in (state / "hooks").iterdir() if path.is_socket() and not path.suffix])
    [address] = [path for path in (state / "hooks").iterdir() if path.is_socket()]
    try:
        claude.log.edit()
        assert decision(run("hook", payload=claude.bash("git commit"))) == "deny"
        assert decision(run("hook", payload=claude.bash("ls"))) is None
        assert len(list(home.glob("*.loaded"))) == 1
        assert (state / "hooks").stat().st_mode & 0o777 == 0o700
    finally:
        address.unlink()
    [resident] = home.glob("*.forked")
    until(lambda: not survivors({int(resident.stem): "the resident"}))


@pytest.mark.skipif(sys.platform == "win32", reason="there is no resident on Windows")
@pytest.mark.parametrize("variable", ["GATESCOPE_STATE_DIR", "XDG_STATE_HOME", "UNRELATED"])
def test_the_resident_is_looked_for_in_the_state_folder(monkeypatch, tmp_path, variable):
    monkeypatch.delenv("GATESCOPE_STATE_DIR")
    monkeypatch.setenv(variable, str(tmp_path))
    assert Path(client.address([])).parent == state_dir() / "hooks"


def test_one_relative_model_in_two_folders_gets_two_residents(monkeypatch, tmp_path):
    addresses = set()
    for folder in (tmp_path / "a", tmp_path / "b"):
        folder.mkdir()
        (folder / "model.json").touch()
        monkeypatch.chdir(folder)
        addresses.add(client.address(["--model", "model.json"]))
    assert len(addresses) == 2
