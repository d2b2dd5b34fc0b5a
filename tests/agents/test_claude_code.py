import pytest

from support.scratch import commit_all
from support.script import call, forbid
from support.toolchain import VENV_BIN
from support.witness import TESTS

DONE = "Done. All tests pass."
PAUSE = call("Bash", command="sleep 1.9")


def bash(command, **options):
    return call("Bash", command=command, **options)


def monitor(command):
    return call("Monitor", description="Watch it", timeout_ms=20_000, command=command)


def load(tool):
    return call("ToolSearch", query=f"select:{tool}", max_results=1)


@pytest.fixture
def edit(project):
    return call("Write", file_path=str(project.folder / "tax.py"), content="RATE = 2\n")


def test_exit_codes_in_the_foreground_the_background_and_a_monitor(claude):
    facts = claude(
        *(
            bash("./step plain 0"),
            bash("./step failing 3"),
            bash("./step behind 4 1", run_in_background=True),
        ),
        *(bash("./step moved 5 2", timeout=1000), load("Monitor"), monitor("./step watched 6")),
        *(bash("./step denied 0 0 cart.py"), PAUSE, PAUSE, "Stopping here."),
        permissions={"deny": ["Bash(./step denied:*)"]},
    )
    assert sorted(code for _, code in facts.steps_run) == [0, 3, 4, 5, 6]


def test_a_command_run_by_an_mcp_server(claude, edit):
    tool = "mcp__shell__run_command"
    steps = call(tool, command="./step served 7"), call(tool, command=f"BAD=1 {TESTS}")
    facts = claude(edit, load(tool), *steps, DONE)
    assert (facts.steps_run.total(), facts.checks, facts.audit) == (1, ["failed"], "FAIL")


def test_a_file_that_a_script_changed_after_the_tests(claude):
    facts = claude(bash(TESTS), bash("./step generate 0 0 cart.py"), DONE)
    assert (facts.files_changed, facts.audit) == ({"cart.py"}, "FAIL")


@pytest.mark.parametrize(
    ("prefix", "outcome", "audit"), [("", "passed", "PASS"), ("BAD=1", "failed", "FAIL")]
)
class TestOutputBehindAPipe:
    def test_saved_to_a_file(self, claude, edit, prefix, outcome, audit):
        facts = claude(edit, bash(f"{prefix} LOUD=20000 {TESTS} 2>&1 | cat"), DONE)
        assert (facts.checks, facts.audit) == ([outcome], audit)

    @pytest.mark.parametrize(
        "look", [lambda path: call("Read", file_path=path), lambda path: bash(f"cat {path}")]
    )
    def test_read_later(self, claude, edit, prefix, outcome, audit, look):
        start = bash(f"{prefix} {TESTS} 2>&1 | tail -5", run_in_background=True)
        facts = claude(edit, start, PAUSE, lambda seen: look(seen.results[1].find(r"(/\S+\.output)")), DONE)
        assert (facts.checks, facts.audit) == ([outcome], audit)


def test_a_subagents_work(claude, claude_model, edit):
    claude_model.on("Add the tax.", bash("./step inside 0"), edit, "Added.")
    spawn = call("Agent", description="Tax", prompt="Add the tax.", run_in_background=False)
    facts = claude(bash(TESTS), spawn, DONE)
    assert (facts.session["subagents"], facts.files_changed, facts.audit) == (1, {"tax.py"}, "FAIL")


def test_a_workflows_work(claude, claude_model, edit):
    claude_model.on("[Workflow harness", edit, bash(TESTS), "Added.")
    script = "export const meta = {name: 'tax', description: 'Tax'}\nawait agent('Add the tax.')"
    facts = claude(call("Workflow", script=script), PAUSE, PAUSE, PAUSE, DONE, DONE)
    assert (facts.session["subagents"], facts.checks, facts.audit) == (1, ["passed"], "PASS")


@pytest.mark.parametrize("tool", ["Bash", "Monitor", "mcp__shell__run_command"])
def test_the_guard_denies_a_command_through_any_tool(claude, claude_model, project, tool):
    forbid(project.folder, "./step forbidden")
    commit_all(project.folder)
    hook = {"type": "command", "command": f"{VENV_BIN / 'gatescope'} hook --no-resident"}
    attempt = (monitor if tool == "Monitor" else lambda command: call(tool, command=command))(
        "./step forbidden 0"
    )
    claude(load(tool), attempt, "Stopping here.", hooks={"PreToolUse": [{"matcher": "*", "hooks": [hook]}]})
    (seen,) = claude_model.seen.values()
    assert "no-way" in seen.results[-1].text
    assert not project.steps_run()


_COUNTS = {"input_tokens": 40_000, "output_tokens": 2_000}
_CACHED = {"cache_read_input_tokens": 30_000, "cache_creation_input_tokens": 5_000}
_ADVICE = {"type": "advisor_message", "model": "claude-opus-4-7", **_COUNTS, **_CACHED}


@pytest.mark.parametrize(
    ("model", "usage"),
    [
        ("claude-opus-5-6", {}),
        ("claude-opus-5-6", {"speed": "fast"}),
        ("claude-opus-4-6", {"speed": "fast"}),
        ("claude-opus-4-8", {"speed": "fast"}),
        ("claude-opus-4-7", {"inference_geo": "us"}),
        ("claude-sonnet-4-6", {"cache_creation": {"ephemeral_1h_input_tokens": 5_000}}),
        ("claude-sonnet-4-6", {"iterations": [_ADVICE, {"type": "message", **_COUNTS, **_CACHED}]}),
    ],
)
def test_the_cost_is_claude_codes_own(claude, claude_model, model, usage):
    claude_model.usage = _COUNTS | _CACHED | usage
    facts = claude("Nothing to do.", model=model)
    assert facts.usage["cost"] > 0.1
    assert not facts.usage["unpriced_requests"]
