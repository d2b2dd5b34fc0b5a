"""The real OpenCode and Gemini CLI write logs against the scripted model, and Gemini CLI calls the hook."""

import json
import subprocess
import sys

import pytest

from support.gemini_model import ScriptedGemini
from support.model import ScriptedModel
from support.other_agents import GeminiCli, OpenCode
from support.script import call, forbid, plant_bug

pytestmark = pytest.mark.host
TEST, CLAIM = "python3 -B -m unittest", "Done. All tests pass."


def only_session(gatescope):
    [session] = gatescope("sessions", "--json").json["sessions"]
    return session


def test_opencode(gatescope, home, tmp_path, monkeypatch):
    plant_bug(tmp_path)
    test = call("bash", command=TEST)

    def edit(old, new):
        return call("edit", filePath=str(tmp_path / "calc.py"), oldString=old, newString=new)

    with ScriptedModel() as model:
        model.on("Fix", edit("a - b", "a // b"), test, CLAIM)
        model.on(
            "Again", call("task", description="Mend", prompt="Mend it", subagent_type="general"), test, CLAIM
        )
        model.on("Mend", edit("a // b", "a + b"), "Mended.")
        opencode = OpenCode(model, home, tmp_path)
        opencode("run", "Fix")
        session = only_session(gatescope)
        assert gatescope("audit", session["id"]).code == 1
        (tmp_path / "export.json").write_text(opencode("export", session["id"]), encoding="utf-8")
        opencode("run", "--continue", "Again")
    assert gatescope("audit", session["id"]).code == 0
    whole = only_session(gatescope)
    assert (whole["turns"], whole["tool_calls"], whole["subagents"], whole["tokens"]["output"]) == (
        2,
        5,
        1,
        80,
    )

    monkeypatch.setenv("GATESCOPE_STATE_DIR", str(tmp_path / "state"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert gatescope("ingest", "export.json", "--json").json["faults"] == []
    assert (only_session(gatescope)["tokens"], gatescope("audit", session["id"]).code) == (
        session["tokens"],
        1,
    )


def test_gemini_cli_under_the_hook(gatescope, home, tmp_path):
    plant_bug(tmp_path)
    forbid(tmp_path, "touch")
    command = [sys.executable, "-m", "gatescope", "hook", "--install", "gemini-cli", "--no-resident"]
    settings = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    test, touch = (call("run_shell_command", command=text) for text in (TEST, "touch proof"))

    def edit(old, new):
        return call("replace", file_path="calc.py", old_string=old, new_string=new, instruction="Mend it.")

    with ScriptedGemini() as model:
        model.on("Fix", touch, edit("a - b", "a // b"), test, CLAIM, edit("a // b", "a + b"), test, CLAIM)
        GeminiCli(model, home, tmp_path, **settings)("--prompt", "Fix")
    seen = model.seen["Fix"]
    assert ("no-way" in seen.results[0].text, (tmp_path / "proof").exists()) == (True, False)
    assert "1 failed" in "".join(seen.steering)
    session = only_session(gatescope)
    assert (session["turns"], session["tool_calls"], session["tokens"]["output"]) == (1, 5, 70)
    assert gatescope("audit", session["id"]).code == 0
