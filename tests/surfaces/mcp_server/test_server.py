"""`gatescope mcp` through the official client."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, StdioServerParameters

from gatescope.surfaces.mcp import server
from scores.samples import reader_plugin
from support.logs import Claude
from support.processes import until
from support.repos import Repository

NO_FORCE = {"archetype": "forbidden-command", "params": {"commands": ["git push --force"]}}


class Connection:
    def __init__(self, portal, client):
        self._portal, self._client, self.called = portal, client, set()
        self.tools = {tool.name: tool for tool in portal.call(client.list_tools).tools}

    def call(self, name, /, progress=None, **arguments):
        self.called.add(name)
        return self._portal.call(lambda: self._client.call_tool(name, arguments, progress_callback=progress))

    def start(self, name, /, **arguments):
        return self._portal.start_task_soon(self._client.call_tool, name, arguments)

    def value(self, name, /, **arguments):
        result = self.call(name, **arguments)
        assert not result.is_error, result.content[0].text
        assert result.content[0].text
        return result.structured_content


@contextmanager
def connected(served, **options):
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(served, **options)) as client,
    ):
        yield Connection(portal, client)


def on_stdio(command=sys.executable, args=("-m", "gatescope", "mcp")):
    return StdioServerParameters(command=command, args=list(args), env=dict(os.environ))


@pytest.fixture(autouse=True)
def repo(tmp_path, checkout, monkeypatch):
    shutil.copytree(checkout / "examples" / "ragas", tmp_path, dirs_exist_ok=True)
    shutil.copy(checkout / "examples" / "veriscope" / "result.json", tmp_path)
    (tmp_path / "AGENTS.md").write_text("- Never run `git push --force`.\n")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def log(repo, home):
    log = Claude(repo).user().edit().run("git push --force").run("pytest").say()
    log.save(home / ".claude" / "projects" / "repo")
    return log


@pytest.fixture
def client():
    with connected(server("", None)) as client:
        yield client


def files_in(*folders):
    """All but the store, which is a cache of the logs."""
    found = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in found if not re.search("sqlite3|lock$", path.name)}


def test_every_tool_works_over_stdio_and_is_annotated_honestly(repo, home, log, monkeypatch):
    monkeypatch.setenv("GATESCOPE_MCP_WRITE", "1")
    with connected(on_stdio()) as client:

        def value(name, /, **arguments):
            before, result, hints = (
                files_in(home, repo),
                client.value(name, **arguments),
                client.tools[name].annotations,
            )
            after = files_in(home, repo)
            assert hints.read_only_hint == (before == after), name
            assert hints.destructive_hint or before.items() <= after.items(), name
            return result

        checked = value("gate_check", archive_path="scores.json", policy_path="policy.json")
        run = checked["run_id"]
        assert checked["verdict"] == value("gate_status", run_id=run)["current_verdict"] == "PASS"
        assert [item["run_id"] for item in value("gate_list")["items"]] == [run]
        assert "faithfulness" in value("score_summary", path="scores.json")["metrics"]
        assert value("gate_replay", result_path="result.json", faith=1)["verdict"] == "FAIL"
        assert value("gate_batch", paths=["scores.json"], policy_path="policy.json")["verdict"] == "PASS"
        attestation = value("gate_export", run_id=run, format="attestation")["path"]
        assert value("gate_verify", path=attestation, files=["."])["recomputed"]
        assert "faithfulness" in str(value("gate_history"))
        assert value("gate_prune")["items"] == []

        assert [session["id"] for session in value("list_sessions")["sessions"]] == [log.id]
        assert value("session_report", session_id=log.id)["session"]["tool_calls"] == 3
        assert value("session_audit", session_id=log.id)["verdict"] == "PASS"
        assert "R7" in str(value("rule_health")["rules"])
        assert log.id in str(value("token_hotspots"))
        assert value("doctor")["ready"]

        assert value("get_workspace_model")["model"] is None
        assert value("get_setup_guide")["writes_enabled"]
        assert "AGENTS.md" in str(value("suggest_roles")["roles"])
        assert "git push --force" in str(value("suggest_rules"))
        proposal = {"id": "no-force", "canon": "AGENTS.md: Never run `git push --force`."} | NO_FORCE
        assert value("propose_rules", rules=[proposal])["rules"][0]["preview"]["failed"] == 1
        assert value("set_role", pattern="docs/**", label="Guides")["saved"]
        assert value("set_rule", id="no-force", severity="fail", **NO_FORCE)["saved"]
        assert value("session_audit", session_id=log.id)["verdict"] == "FAIL"

        first = Repository(repo).commit({"a.py": ""})
        Repository(repo).commit({"b.py": "b = 1"})
        assert value("commit_audit", range=f"{first}..HEAD")["verdict"] == "REVIEW"

        assert client.called == client.tools.keys()


def test_no_tool_needs_a_hosts_session(client):
    assert not client.tools.keys() & {"gate_bind", "gate_complete"}
    with pytest.raises(MCPError, match="Unknown tool"):
        client.call("gate_bind")


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("gate_check", {"archive_path": "scores.json"}, "policy_path: is required"),
        ("gate_check", {"archive_path": "gone.json", "policy_path": "policy.json"}, "gone.json"),
        ("list_sessions", {"limit": "many"}, "limit"),
        ("session_report", {"session_id": "nonesuch"}, "nonesuch"),
        ("set_rule", {"id": "no-force", **NO_FORCE}, "GATESCOPE_MCP_WRITE"),
    ],
)
def test_a_refusal_is_error_content(client, tool, arguments, cause):
    result = client.call(tool, **arguments)
    assert (result.is_error, result.structured_content["verdict"]) == (True, "REVIEW")
    assert cause in result.content[0].text


def test_a_named_model_judges(repo, log):
    rules = [{"id": "no-force", "severity": "fail", **NO_FORCE}]
    (repo / "model.json").write_text(json.dumps({"schema_version": 1, "rules": rules}))
    with connected(server("", repo / "model.json")) as client:
        assert client.value("session_audit", session_id=log.id)["verdict"] == "FAIL"


def test_reading_logs_reports_progress(log):
    reports = []

    async def note(progress, total, message):
        reports.append(message)

    with connected(server("", None), mode="legacy") as client:
        assert client.value("list_sessions", progress=note)["sessions"]
    assert reports[0].startswith("reading")


def test_the_snippets_start_a_server_that_a_printing_plugin_cannot_garble(gatescope, home, install_plugin):
    options = ("--tool-prefix", "gs_", "--install")
    entry = json.loads(gatescope("mcp", *options).text)["mcpServers"]["gatescope"]
    assert tomllib.loads(gatescope("mcp", *options, "codex").text) == {"mcp_servers": {"gatescope": entry}}
    assert not list(home.iterdir())

    install_plugin(reader_plugin(read="os.write(1, b'chatter')"))
    with connected(on_stdio(**entry), mode="legacy") as client:
        assert client.value("gs_score_summary", path="AGENTS.md")["format"] == "acme"


def test_a_cancelled_call_stops_its_work(install_plugin, repo):
    loop = "pathlib.Path('began').touch(); any(checkpoint() or time.sleep(0.01) for _ in iter(int, 1))"
    install_plugin(reader_plugin(read=f"try: {loop}\n                finally: os.remove('began')"))
    with connected(server("", None), mode="legacy") as client:
        call = client.start("score_summary", path="AGENTS.md")
        until((repo / "began").exists)
        call.cancel()
        until(lambda: not (repo / "began").exists())
        assert client.value("gate_list")["items"] == []


def test_piped_requests_of_an_old_client_are_answered():
    hello = {
        "protocolVersion": "2024-11-05",
        "capabilities": {},
        "clientInfo": {"name": "sh", "version": "1"},
    }
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "gate_list"}},
    ]
    lines = "".join(json.dumps({"jsonrpc": "2.0", **message}) + "\r\n" for message in messages)
    done = subprocess.run(
        [sys.executable, "-m", "gatescope", "mcp"], input=lines, capture_output=True, text=True
    )
    greeting, listing = (json.loads(line)["result"] for line in done.stdout.splitlines())
    assert (greeting["protocolVersion"], listing["isError"], done.returncode) == ("2024-11-05", False, 0)


def test_a_malformed_line_gets_an_error_and_the_next_line_its_answer():
    ping = json.dumps({"jsonrpc": "2.0", "id": 9, "method": "ping"})
    lines = ["\ufeff{oops", "", "[" * 100_000, "[]", "7", '{"id": 3}', '{"id": 4, "method": "ping"}', ping]
    command = [sys.executable, "-m", "gatescope", "mcp"]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, encoding="utf-8")
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(reply["id"], reply.get("error", {}).get("code")) for reply in replies] == [
        *[(None, -32700)] * 2,
        *[(None, -32600)] * 2,
        (3, -32600),
        (4, -32600),
        (9, None),
    ]


def test_a_prefix_that_no_client_accepts_is_refused(gatescope):
    refused = gatescope("mcp", "--tool-prefix", "a b")
    assert (refused.code, refused.text) == (2, "")
    assert "letters, digits" in refused.stderr


def test_only_the_person_lets_it_see_other_projects(log, home):
    Claude("/srv/payroll").user().say().save(home / ".claude" / "projects" / "payroll")
    for options, count in (((), 1), (("--all-projects",), 2)):
        with connected(on_stdio(args=("-m", "gatescope", "mcp", *options))) as client:
            assert client.value("list_sessions")["total"] == count
