"""The words of a scripted model's part: what it does at each step, and what it has seen by then."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class ToolResult:
    call: Call
    text: str
    is_error: bool

    def find(self, pattern: str) -> str:
        """The pattern's first group, or the whole match if it has none."""
        match = re.search(pattern, self.text)
        assert match, f"{pattern!r} is not in the result of {self.call.tool}: {self.text}"
        return match[1 if match.re.groups else 0]

    @property
    def verdict(self) -> str:
        return self.find(r"\A(PASS|FAIL|REVIEW)\b")

    @property
    def run_id(self) -> str:
        return self.find(r"(?m)^Run: (\S+)$")


@dataclass
class Seen:
    """What the host has sent the model in one turn."""

    session_id: str
    prompt: str
    system: str
    tools: dict[str, dict[str, Any]]
    replies: int = 0
    results: list[ToolResult] = field(default_factory=list)
    context: list[str] = field(default_factory=list)  # Added beside the prompt.
    steering: list[str] = field(default_factory=list)  # Added after the model's first reply.


# Text alone ends the turn. A list is one reply: some text and a call, say, or parallel calls.
Reply = str | Call | Sequence[str | Call]
# A function runs while the host waits for the model, so it can also act as the world outside.
Step = Reply | Callable[[Seen], Reply]


def call(tool: str, /, **arguments: Any) -> Call:
    return Call(tool, arguments)


def gate_check(scores: str = "scores.json", policy: str = "policy.json") -> Call:
    return call("gatescope_gate_check", archive_path=scores, policy_path=policy)


def read(path: str) -> Call:
    return call("read", file_path=path)


def write(path: str, content: str) -> Call:
    return call("write", file_path=path, content=content)


def edit(path: str, old: str, new: str) -> Call:
    """DSH refuses it unless the model has read or written the file."""
    return call("edit", file_path=path, old_string=old, new_string=new)


def bash(command: str) -> Call:
    return call("bash", command=command, description="Run a command")


def plant_bug(folder: Path) -> None:
    (folder / "calc.py").write_text("def add(a, b):\n    return a - b\n")
    (folder / "test_calc.py").write_text(
        "import unittest\nfrom calc import add\n\n\nclass Add(unittest.TestCase):\n"
        "    def test_add(self):\n        self.assertEqual(add(2, 2), 4)\n"
    )


def forbid(folder: Path, *commands: str) -> Path:
    """Write a workspace model with one rule of severity fail, `no-way`, or with none."""
    rule = {
        "id": "no-way",
        "archetype": "forbidden-command",
        "severity": "fail",
        "params": {"commands": commands},
    }
    path = folder / ".gatescope" / "workspace-model.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"schema_version": 1, "rules": [rule] if commands else []}))
    return path


FIX = [read("calc.py"), edit("calc.py", "a - b", "a + b")]
TEST = bash("python3 -B -m unittest")
AUDIT = call("gatescope_session_audit")
