"""A project that keeps its own record of what an agent ran in it, to hold Gatescope's facts against."""

import sys
from collections import Counter
from pathlib import Path

from gatescope.api import Change, Check, Command, Event, Outcome, relative
from gatescope.sessions.queries.stored_events import replay
from gatescope.sessions.shell.analysis import Analyser
from gatescope.sessions.store.database import opened
from support.scratch import clean_environment, commit_all, run

# `./step NAME CODE [SECONDS] [FILE]` waits, appends to the file, notes that it ran, and exits with the code.
_STEP = """#!/bin/sh
sleep "${3:-0}"
[ -z "$4" ] || echo "X = 2" >> "$4"
echo "$1 $2" >> "$(dirname "$0")/.ran"
echo "step $1"
exit "$2"
"""
_TEST = """import os, time, unittest


class Cart(unittest.TestCase):
    def test_total(self):
        time.sleep(float(os.environ.get("SLOW", 0)))
        print("noise\\n" * int(os.environ.get("LOUD", 0)), flush=True)
        self.assertFalse(os.environ.get("BAD"))
"""
_SHELL_SERVER = """import subprocess
from mcp.server import MCPServer

server = MCPServer("shell")


@server.tool(structured_output=False)
def run_command(command: str) -> str:
    done = subprocess.run(command, shell=True, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    return f"{done.stdout}{done.stderr}Exit code: {done.returncode}"


server.run()
"""
TESTS = "python3 -B -m unittest"


class WitnessedProject:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir()
        files = {"step": _STEP, "test_cart.py": _TEST, "cart.py": "X = 1\n", ".gitignore": ".ran\n"}
        for name, text in files.items():
            (folder / name).write_text(text)
        (folder / "step").chmod(0o755)
        commit_all(folder)
        (server := folder.parent / "shell_server.py").write_text(_SHELL_SERVER)
        self.shell_server = [sys.executable, str(server)]
        """An MCP server with one tool, `run_command`."""

    def steps_run(self) -> Counter[tuple[str, int | None]]:
        """The name and exit code of each `./step` that came to its end."""
        record = self.folder / ".ran"
        lines = record.read_text().splitlines() if record.exists() else []
        return Counter((name, int(code)) for name, code in map(str.split, lines))

    def files_changed(self) -> set[str]:
        status = run(
            "git", "status", "--porcelain", cwd=self.folder, env=clean_environment(self.folder.parent)
        )
        return {line[3:] for line in status.stdout.splitlines()}


class Facts:
    """What Gatescope made of a stored session: the same things, and the outcome of each check."""

    def __init__(self, session_id: str) -> None:
        with opened() as db:
            key, cwd = db.execute("SELECT key, cwd FROM sessions WHERE id = ?", (session_id,)).fetchone()
            self.events: list[Event] = list(replay(db, key, Analyser()))
        commands = {each.id: each for each in self.events if type(each) is Command}
        self.steps_run = Counter(
            (each.text.split()[1], each.exit_code)
            for each in commands.values()
            if each.text.startswith("./step") and each.outcome is not Outcome.REFUSED
        )
        changes = (each for each in self.events if type(each) is Change and each.happened)
        self.files_changed = {relative(each.path, cwd) for each in changes}
        checks = {each.place: each.outcome.value for each in self.events if type(each) is Check}
        self.checks = [checks[place] for place in sorted(checks)]
