"""The real Claude Code and Codex against a scripted model. `npm test -- agents` installs them and runs this."""

import json

import pytest

from support.model import ScriptedModel
from support.responses_model import ScriptedResponses
from support.scratch import clean_environment, run
from support.toolchain import AGENTS_BIN
from support.witness import Facts, WitnessedProject

PROMPT = "Fix the cart."


@pytest.fixture
def project(tmp_path):
    return WitnessedProject(tmp_path / "shop")


@pytest.fixture
def environment(home, tmp_path):
    (temporary := tmp_path / "tmp").mkdir()
    own = {"GATESCOPE_STATE_DIR": str(home / "state"), "GATESCOPE_CONFIG_DIR": str(home / "config")}
    return clean_environment(home) | own | {"TMPDIR": str(temporary), "DO_NOT_TRACK": "1"}


@pytest.fixture
def read_back(gatescope, project):
    """Ingests the logs, and holds what every session must get right against the project and the model."""

    def check(model):
        model.raise_faults()
        ingested = gatescope("ingest", "--json").json
        assert ingested["faults"] == []
        session = gatescope("sessions", "--json").json["sessions"][0]
        facts = Facts(session["id"])
        assert facts.steps_run == project.steps_run()
        assert facts.files_changed == project.files_changed()
        facts.session, facts.usage = session, gatescope("usage", "--json").json["totals"]
        facts.audit = gatescope("audit", session["id"], "--json").json["verdict"]
        return facts

    return check


@pytest.fixture
def claude_model():
    with ScriptedModel() as model:
        yield model


@pytest.fixture
def claude(claude_model, project, environment, read_back):
    """Runs one turn. Its cost must be the one that Claude Code reports."""

    def turn(*steps, model="claude-sonnet-4-6", **settings):
        claude_model.on(PROMPT, *steps)
        program, *arguments = project.shell_server
        servers = {"mcpServers": {"shell": {"command": program, "args": arguments}}}
        done = run(
            *(AGENTS_BIN / "claude", "--print", PROMPT, "--output-format", "json", "--model", model),
            *("--permission-mode", "acceptEdits", "--allowedTools", "Bash,Monitor,Workflow,Read,mcp__shell"),
            *("--settings", json.dumps({"bashEditDiffEnabled": True} | settings)),
            *("--mcp-config", json.dumps(servers)),
            cwd=project.folder,
            env=environment
            | {"ANTHROPIC_BASE_URL": claude_model.url, "ANTHROPIC_API_KEY": "scripted"}
            | {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"},
        )
        facts = read_back(claude_model)
        assert facts.usage["cost"] == pytest.approx(json.loads(done.stdout)["total_cost_usd"])
        return facts

    return turn


@pytest.fixture
def codex_model():
    with ScriptedResponses() as model:
        yield model


@pytest.fixture
def codex(codex_model, project, home, environment, read_back):
    """Runs one turn, in a new thread or in a fork of one."""
    program, *arguments = project.shell_server
    (home / ".codex").mkdir()
    (home / ".codex/config.toml").write_text(f"""
        model_provider = "scripted"
        sandbox_mode = "workspace-write"
        check_for_update_on_startup = false
        analytics.enabled = false
        feedback.enabled = false
        features = {{ plugins = false, apps = false }}
        model_providers.scripted = {{ name = "scripted", base_url = "{codex_model.url}", wire_api = "responses" }}

        [mcp_servers.shell]
        command = {json.dumps(program)}
        args = {json.dumps(arguments)}
        required = true
        default_tools_approval_mode = "approve"
    """)

    def turn(*steps, prompt=PROMPT, fork=None, **settings):
        codex_model.on(prompt, *steps)
        options = [f"--config={name}={json.dumps(value)}" for name, value in settings.items()]
        start = ["fork", fork] if fork else []
        run(AGENTS_BIN / "codex", "exec", *options, *start, prompt, cwd=project.folder, env=environment)
        facts = read_back(codex_model)
        assert facts.usage["requests"] == codex_model.responses
        return facts

    return turn
