"""Tools that no reader knows: MCP shells, and those that may write."""

import pytest

from gatescope.api import Change, Command, Run
from support.logs import Claude


def called(tool, answer="ok", **arguments):
    return Claude().user().call(tool, **arguments).result(answer).say()


@pytest.mark.parametrize(
    ("tool", "answer", "outcome"),
    [
        ("mcp__shell__run_command", "boom\nExit code: 2", "failed"),
        ("mcp__dev__execute", '{"stdout": "fine", "exitCode": 0}', "passed"),
        ("mcp__acp__Bash", "Command exited with code 0\nfine", "passed"),
        ("mcp__desktop__start_process", "Started. The exit code 0 means success.", "unknown"),
        ("mcp__ssh__exec", "Exit code: 0", None),
        ("mcp__editor__list_commands", "Exit code: 0", None),
    ],
)
def test_an_mcp_shell_runs_a_command(facts, tool, answer, outcome):
    found = facts(called(tool, answer, command="make"))
    assert [each.outcome for each in found.events if type(each) is Command] == [outcome] * bool(outcome)
    assert found.session["tool_calls"] == 1


@pytest.mark.parametrize(
    ("tool", "arguments", "suspected"),
    [
        ("Transmogrify", {}, ["maybe"]),
        ("Transmogrify", {"target_file": "cart.py"}, ["/srv/shop/cart.py"]),
        ("ListWidgets", {}, []),
        ("TodoWrite", {}, []),
        ("mcp__fs__write_file", {"content": "x" * 900, "path": "cart.py"}, ["/srv/shop/cart.py"]),
        ("mcp__ide__rename_symbol", {"name": "total"}, ["maybe"]),
        ("mcp__ide__executeCode", {"code": "1"}, ["maybe"]),
        ("mcp__fs__read_file", {"path": "cart.py"}, []),
        ("mcp__notes__update_block", {"id": "1"}, []),
        ("mcp__github__create_or_update_file", {"owner": "acme", "path": "cart.py"}, []),
        ("mcp__playwright__browser_run_code", {"code": "1"}, []),
    ],
)
def test_a_tool_that_may_write_leaves_doubt(facts, tool, arguments, suspected):
    steps = [each for each in facts(called(tool, **arguments)).events if isinstance(each, Change | Run)]
    assert [each.path if type(each) is Change else each.writes for each in steps] == suspected
    assert all(each.outcome == "unknown" for each in steps)


def test_the_doubt_keeps_an_audit_from_passing(facts, gatescope):
    log = Claude().user().edit().run("pytest", output="3 passed in 0.1s").call("Transmogrify").result().say()
    facts(log)
    assert gatescope("audit", log.id, "--json").json["verdict"] == "REVIEW"
