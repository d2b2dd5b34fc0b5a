"""Gatescope as each agent's own plugin, installed by the agent's own command from a git URL."""

import json
import shutil
import subprocess
import sys
import threading

import pytest

from support.scratch import LIMIT_SECONDS, commit_all, copy_checkout, run, search_path
from support.script import call, forbid, plant_bug
from support.toolchain import AGENTS_BIN, CHECKOUT, UV

UNCHECKED = "Gatescope FAIL: Not checked since `calc.py` changed."
SCORES = {"archive_path": "scores.json", "policy_path": "policy.json"}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = copy_checkout(tmp_path_factory.mktemp("source") / "gatescope.git")
    for manifests in (".claude-plugin", ".codex-plugin"):
        shutil.copytree(CHECKOUT / manifests, folder / manifests)
    return commit_all(folder)


@pytest.fixture
def repo(tmp_path):
    folder = shutil.copytree(CHECKOUT / "examples" / "ragas", tmp_path / "评测 repo")
    plant_bug(folder)
    forbid(folder, "touch")
    return commit_all(folder)


def git_url(source, server, environment):
    """Neither agent takes a `file:` URL, so git is told that one on loopback means the folder."""
    url = f"{server.url}/gatescope.git"
    run("git", "config", "--global", f"url.{source.as_uri()}.insteadOf", url, cwd=source, env=environment)
    return url


def test_claude_code_gets_the_hook_the_tools_and_the_skill(source, repo, environment, claude_model):
    """Nothing names a Python, so the plugin builds its own environment."""
    environment |= {"ANTHROPIC_BASE_URL": claude_model.url, "ANTHROPIC_API_KEY": "scripted"}
    environment |= {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "MCP_TIMEOUT": "300000"}
    environment["PATH"] = search_path(environment["PATH"], UV.parent)

    def claude(*arguments):
        return run(AGENTS_BIN / "claude", *arguments, cwd=repo, env=environment).stdout

    for manifest in ("plugin.json", "marketplace.json"):
        claude("plugin", "validate", "--strict", source / ".claude-plugin" / manifest)
    claude("plugin", "marketplace", "add", git_url(source, claude_model, environment))
    claude("plugin", "install", "gatescope@gatescope")

    claude_model.on(
        "Fix add.",
        [call("Bash", command="touch made"), call("Skill", skill="gatescope:gatescope")],
        call("mcp__plugin_gatescope_gatescope__gate_check", **SCORES),
        call("Read", file_path=str(repo / "calc.py")),
        call("Edit", file_path=str(repo / "calc.py"), old_string="a - b", new_string="a + b"),
        "Done.",
        call("Bash", command="python3 -B -m unittest"),
        "Done.",
    )
    allowed = "Bash,Skill,Read,Edit,mcp__plugin_gatescope_gatescope"
    shown = claude(
        "--print", "Fix add.", "--allowedTools", allowed, "--output-format=stream-json", "--verbose"
    )

    seen = claude_model.seen["Fix add."]
    assert "no-way" in seen.results[0].text and not (repo / "made").exists()
    assert any("never edit a score file" in text for text in seen.steering)
    assert "faithfulness: mean 0.8611" in seen.results[2].text
    told = "\n".join(json.loads(line).get("content", "") for line in shown.splitlines())
    assert UNCHECKED in told and "Gatescope PASS: Tested: `unittest`, 1 passed" in told


def shown_by_codex(prompt, repo, environment):
    """One turn through the server behind Codex's own interfaces, since `codex exec` prints no hook's message."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([AGENTS_BIN / "codex", "app-server"], cwd=repo, env=environment, **pipes) as server:
        deadline = threading.Timer(LIMIT_SECONDS / 10, server.terminate)
        deadline.start()
        heard = []

        def ask(method, until, **params):
            print(
                json.dumps({"id": method, "method": method, "params": params}), file=server.stdin, flush=True
            )
            for line in server.stdout:
                heard.append(json.loads(line))
                if until in line:
                    return
            pytest.fail(f"Codex never said {until}: {heard}")

        try:
            ask("initialize", '"id":"initialize"', clientInfo={"name": "test", "version": "1"})
            ask("thread/start", '"status":"ready"', cwd=str(repo), config={"bypass_hook_trust": True})
            thread = next(
                each["result"]["thread"]["id"] for each in heard if each.get("id") == "thread/start"
            )
            ask("turn/start", '"turn/completed"', threadId=thread, input=[{"type": "text", "text": prompt}])
        finally:
            deadline.cancel()
    runs = [each["params"]["run"] for each in heard if each.get("method") == "hook/completed"]
    return [entry["text"] for each in runs for entry in each["entries"] if entry["kind"] == "warning"]


def test_codex_gets_the_hook_the_tools_and_the_skill(source, repo, home, environment, codex_model):
    # With plugins on, Codex also looks for its own marketplace. The proxy keeps that on loopback.
    environment |= {"GATESCOPE_PYTHON": sys.executable, "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
    environment |= dict.fromkeys(("HTTPS_PROXY", "https_proxy"), codex_model.url)
    (home / ".codex").mkdir()
    (home / ".codex/config.toml").write_text(f"""
        model_provider = "scripted"
        sandbox_mode = "workspace-write"
        check_for_update_on_startup = false
        analytics.enabled = false
        feedback.enabled = false
        features.apps = false
        model_providers.scripted = {{ name = "scripted", base_url = "{codex_model.url}", wire_api = "responses" }}
        plugins."gatescope@gatescope".mcp_servers.gatescope.default_tools_approval_mode = "approve"
    """)

    def codex(*arguments):
        return run(AGENTS_BIN / "codex", *arguments, cwd=repo, env=environment)

    codex("plugin", "marketplace", "add", git_url(source, codex_model, environment))
    codex("plugin", "add", "gatescope@gatescope")

    patch = (
        "*** Begin Patch\n*** Update File: calc.py\n@@\n-    return a - b\n+    return a + b\n*** End Patch"
    )
    codex_model.on(
        "Fix add.",
        call("exec", script="text(await tools.exec_command({cmd: 'touch made'}))"),
        call("exec", script=f"text(await tools.mcp__gatescope__gate_check({json.dumps(SCORES)}))"),
        call("exec", script=f"await tools.apply_patch({json.dumps(patch)})"),
        "Done.",
        "Done.",
    )
    shown = shown_by_codex("Fix add.", repo, environment)

    seen = codex_model.seen["Fix add."]
    assert "no-way" in seen.results[0].text and not (repo / "made").exists()
    assert any("gatescope:gatescope" in text for text in seen.context)
    assert "faithfulness: mean 0.8611" in seen.results[1].text
    assert any("Not checked since" in text for text in seen.steering)
    assert UNCHECKED in shown
