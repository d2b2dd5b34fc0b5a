"""Evidence that any component must be able to meet."""

from pathlib import Path
from typing import Any

from gatescope.base.evidence import Evidence
from gatescope.sessions.events import types as e
from gatescope.testing.session import Session

FOREIGN_RECORDS: list[dict[str, Any]] = [
    {},
    {"type": None, "id": 7},
    {"name": "x", "results": [], "rows": [1]},
]


def foreign_files() -> list[Evidence]:
    """Files in no tool's own format."""
    contents = {
        "other.json": b'{"name": "x", "results": null}',
        "numbers.json": b"[1, 2]",
        "table.csv": b"case,score\na,1\n",
        "page.xml": b"<page/>",
        "picture.png": b"\x89PNG\r\n\x1a\n\xff",
    }
    return [Evidence(Path(name), data) for name, data in contents.items()]


def varied_session() -> Session:
    """Every kind of event, with the empty fields and the odd outcomes that real logs have."""
    session = Session().prompt("Fix the rounding in src/cart.py.")
    session.add(e.Injection(kind="instructions"), e.Request(input=900, output=40), e.PlanMode(active=False))
    session.read("src/cart.py").call(e.Search(tool="Grep", pattern="round", path=session.cwd))
    session.edit("src/cart.py", "", outcome=e.Outcome.REFUSED).edit("src/cart.py", "return 1", "pass")
    session.run("cd src && pytest -q | tail -1", output="1 failed").run("rm old.py; $UNSET", exit_code=127)
    session.call(e.Command(tool="Bash", text="npm test", id="background"), e.Outcome.RUNNING)
    session.call(e.Spawn(tool="Agent", agent="helper")).add(e.Opened(window="helper"))
    session.call(e.Read(tool="Read", path="/elsewhere/笔记", first=None, window="helper"), e.Outcome.UNKNOWN)
    session.add(e.Result(id="background", outcome=e.Outcome.PASSED, exit_code=0)).reply()
    session.prompt("").add(e.Compaction(), e.Hook(name="lint", outcome=e.Outcome.FAILED))
    session.call(e.McpCall(tool="mcp__docs__find", server="docs"), e.Outcome.FAILED)
    return session.add(e.ToolCall(tool="Unanswered"), e.Stop(reason="interrupted"))
