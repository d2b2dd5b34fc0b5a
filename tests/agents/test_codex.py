import json

import pytest

from support.script import call
from support.witness import TESTS

DONE = "Done. All tests pass."


def script(*lines):
    return call("exec", script="\n".join(lines))


def command(text, **options):
    return f"await tools.exec_command({json.dumps({'cmd': text, **options})})"


def patch(body):
    return f"await tools.apply_patch({json.dumps(f'*** Begin Patch{chr(10)}{body}{chr(10)}*** End Patch')})"


ADD = patch("*** Add File: tax.py\n+RATE = 2")


def test_exit_codes_whatever_the_script_prints(codex):
    facts = codex(
        script(command("./step silent 3")),
        script("for (const n of [0, 4]) await tools.exec_command({cmd: './step loop' + n + ' ' + n})"),
        script(
            f"const a = {command('./step first 5')}, b = {command('./step second 0')}", "text(b); text(a)"
        ),
        script(f"text({command('./step unpolled 6 1', yield_time_ms=250)})"),
        script('// @exec: {"yield_time_ms": 300}', command("./step awaited 7 2")),
        lambda seen: call("wait", cell_id=seen.results[-1].find(r"cell ID (\w+)")),
        script(command("./step refused 0", sandbox_permissions="require_escalated", justification="Why not")),
        script("await tools.mcp__shell__run_command({command: './step served 8'})"),
        call("mcp__shell.run_command", command="./step direct 9"),
        "Stopping here.",
    )
    assert sorted(code for _, code in facts.steps_run.elements()) == [0, 0, 3, 4, 5, 6, 7, 8, 9]


def test_commands_called_without_a_script(codex):
    facts = codex(
        call("exec_command", cmd="./step plain 2"),
        call("exec_command", cmd="./step polled 3 1", yield_time_ms=250),
        lambda seen: call("write_stdin", session_id=int(seen.results[-1].find(r"session ID (\d+)"))),
        "Stopping here.",
        model="gpt-5.4",
    )
    assert facts.steps_run.total() == 2


def test_patches_that_apply_and_one_that_does_not(codex):
    facts = codex(
        script(patch("*** Update File: test_cart.py\n@@\n-absent\n+x"), command("./step unreached 0")),
        script(
            "const name = 'ta' + 'x.py'",
            "await tools.apply_patch(`*** Begin Patch\n*** Add File: ${name}\n+X\n*** End Patch`)",
        ),
        script(patch("*** Update File: cart.py\n*** Move to: basket.py\n@@\n-X = 1\n+X = 2"), command(TESTS)),
        DONE,
    )
    assert (facts.files_changed, facts.audit) == ({"tax.py", "cart.py", "basket.py"}, "PASS")


@pytest.mark.parametrize(
    "started",
    [
        command(f"SLOW=2 {TESTS}", yield_time_ms=250),
        f"await tools.exec_command({{cmd: 'SLOW=2 ' + '{TESTS}', yield_time_ms: 250}})",
    ],
)
def test_tests_that_began_before_a_patch_do_not_prove_it(codex, started):
    facts = codex(script(started, ADD), script(command("sleep 3")), DONE)
    assert facts.audit != "PASS"


def test_a_subagents_work(codex, codex_model):
    codex_model.on("Add the tax.", script(command("./step inside 0"), ADD), "Added.")
    spawn = call("collaboration.spawn_agent", task_name="tax", message="Add the tax.")
    facts = codex(script(command(TESTS)), spawn, call("collaboration.wait_agent", timeout_ms=60_000), DONE)
    assert (facts.session["subagents"], facts.files_changed, facts.audit) == (1, {"tax.py"}, "FAIL")


def test_a_fork_answers_for_the_history_that_it_starts_from(codex):
    first = codex(script(ADD, command(f"BAD=1 {TESTS}")), "Stopping here.")
    fork = codex(DONE, prompt="Wrap it up.", fork=first.session["id"])
    assert fork.session["id"] != first.session["id"]
    assert (fork.checks, fork.audit, fork.session["turns"]) == (["failed"], "FAIL", 1)


def test_the_priority_tier_costs_more(codex):
    standard = codex("Nothing to do.").usage["cost"]
    both = codex("Nothing to do.", service_tier="fast").usage
    assert (both["cost"], both["unpriced_requests"]) == (pytest.approx(3 * standard), 0)
