"""The package in examples/plugin works on every surface. tests/host installs it into DSH."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.request import ProxyHandler, build_opener

import pytest

from gatescope.surfaces.hook.protocol import HookOptions, answer
from gatescope.tools.catalog import TOOLS
from gatescope.tools.tool import Caller
from support.script import forbid
from support.toolchain import CHECKOUT

EXAMPLE = CHECKOUT / "examples" / "plugin"
BLOCKING = {"id": "no-silencing", "severity": "fail"}


@pytest.fixture(autouse=True)
def example(install_plugin, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    install_plugin(
        f"import sys; sys.path.append({str(EXAMPLE)!r})\nfrom gatescope_example import *", "example"
    )


def test_its_own_tests_pass():
    command = [
        sys.executable,
        "-B",
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        "-p",
        "no:hypothesispytest",
    ]
    done = subprocess.run(command, cwd=EXAMPLE, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_plugins_lists_one_of_each_kind(gatescope):
    listed = gatescope("plugins", "--json").json
    assert listed.pop("failed") == []
    own = {
        kind: [each["name"] for each in found if each["package"] == "example"]
        for kind, found in listed.items()
    }
    assert own == {
        "readers": ["hyperfine", "acme-agent"],
        "archetypes": ["no-silenced-check"],
        "engines": ["steadiness"],
    }


def test_the_setup_guide_has_its_parameters(tmp_path):
    guides = TOOLS["get_setup_guide"]({}, Caller(tmp_path)).value("en")["archetypes"]
    [guide] = [each for each in guides if each["name"] == "no-silenced-check"]
    assert guide["params"]["properties"]["markers"]["items"] == {"type": "string"}


def test_its_preset_warns_until_the_model_has_it_block(gatescope, log, verdicts, set_rules):
    assert verdicts("no-silencing") == ["FAIL"]
    assert gatescope("audit", log.id).code == 0
    set_rules(BLOCKING)
    assert gatescope("audit", log.id).code == 1


def test_the_guard_denies_by_it(log, set_rules):
    set_rules(BLOCKING)
    edit = {"file_path": "a.ts", "old_string": "x", "new_string": "x // @ts-ignore"}
    payload = {"hook_event_name": "PreToolUse", "session_id": log.id, "cwd": log.cwd}
    reply = answer(json.dumps(payload | {"tool_name": "Edit", "tool_input": edit}).encode(), HookOptions())
    assert "a.ts gained `@ts-ignore`" in json.loads(reply)["hookSpecificOutput"]["permissionDecisionReason"]


def test_its_agent_is_audited_and_guarded_from_its_database(gatescope, home):
    (home / ".acme").mkdir()
    with closing(sqlite3.connect(path := home / ".acme/acme.db")) as database:
        database.executescript((EXAMPLE / "tests/acme.sql").read_text())
    assert [gatescope("audit", session).code for session in ("mended", "broken")] == [0, 1]

    def ask(session, **fields):
        payload = {"acme_version": 1, "session_id": session, "cwd": str(home), "transcript_path": str(path)}
        return json.loads(answer(json.dumps(payload | fields).encode(), HookOptions()) or "{}")

    stop = {"hook_event_name": "Stop", "stop_hook_active": False}
    assert [ask(session, **stop).get("decision") for session in ("mended", "broken")] == [None, "block"]
    forbid(home, "git push")
    call = {"hook_event_name": "PreToolUse", "tool_name": "run", "tool_input": {"command": "git push"}}
    assert ask("new", **call)["hookSpecificOutput"]["permissionDecision"] == "deny"


def test_the_viewer_shows_its_finding(log):
    command = [sys.executable, "-m", "gatescope", "serve", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as viewer:
        try:
            address = next(found[0] for line in viewer.stdout if (found := re.search(r"http://\S+/", line)))
            with build_opener(ProxyHandler({})).open(f"{address}rules/no-silencing") as page:
                html = page.read().decode()
        finally:
            viewer.terminate()
    assert "No silenced checks" in html
    assert "src/cart.py gained" in html


def test_its_engine_judges_its_readers_rows(gatescope):
    files = EXAMPLE / "tests" / "timings.json", "--policy", EXAMPLE / "tests" / "steady.toml"
    checked = gatescope("check", *files, "--json").json
    assert (checked["verdict"], checked["format"], checked["engine"]) == ("PASS", "hyperfine", "steadiness")
