"""Tool calls as actions, for the many agents whose tools differ only in their names."""

import json
import shlex
from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from gatescope.sessions.events.excerpts import Keep, excerpt
from gatescope.sessions.events.patches import patch_changes
from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import (
    AnyAction,
    Change,
    Command,
    Outcome,
    Read,
    Result,
    Search,
    Spawn,
    ToolCall,
)
from gatescope.sessions.logs.calls import is_document, other_call, shell_call, stated_result

ToolKind = Literal[
    "shell",
    "powershell",
    "read",
    "search",
    "find",
    "edit",
    "write",
    "editor",
    "patch",
    "spawn",
    "skill",
    "harmless",
]
"""What a tool does. `find` looks at file names. An `editor` views, creates or edits, as its `command` says.

A `harmless` tool leaves the project's files alone.
"""

_PATH = ("file_path", "filePath", "absolute_path", "notebook_path", "path", "file")
_FOLDER = ("workdir", "dir_path", "directory", "cwd")
_PATTERN = ("pattern", "query")
_NEW = ("content", "file_text", "new_string", "newString", "new_str", "new_source")
_OLD = ("old_string", "oldString", "old_str")


class _Waiting(Struct, array_like=True):
    keeps: Literal["all", "start", "error"]
    runs_shell: bool


class OpenCalls(Struct):
    """The calls that await a result. Keep one as a field of your parser.

    Arguments are found under their usual names, such as `command`, `file_path` or `filePath`, and `old_string`.
    """

    waiting: dict[str, _Waiting] = {}

    def begin(self, call: str, tool: str, kind: ToolKind | None, arguments: Any, cwd: str) -> list[AnyAction]:
        """The actions of a call with this id. A tool of no `kind` may have changed any file."""
        actions = _actions(tool, kind, _Arguments(arguments), cwd)
        if not actions:
            text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
            actions = [other_call(tool, text, unfamiliar=kind not in ("read", "search", "find", "harmless"))]
            inner = shell_call(tool, text, cwd)
        else:
            inner = None
        for action in actions:
            action.id = call
        first = actions[0]
        self.waiting[call] = _Waiting(
            "all" if isinstance(first, Command | Spawn) else "start" if is_document(first) else "error",
            runs_shell=inner is not None,
        )
        if inner:
            inner.id = f"{call}#shell"
        return [*actions, inner] if inner else actions

    def end(
        self, call: str, outcome: Outcome, text: str, *, exit_code: int | None = None, agent: str = ""
    ) -> list[Result]:
        """The result of a waiting call, with as much of `text` as is kept. After RUNNING, it goes on waiting."""
        if (waiting := self.waiting.get(call)) is None:
            return []
        if outcome is not Outcome.RUNNING:
            del self.waiting[call]
        wanted = waiting.keeps == "start" or outcome is not Outcome.PASSED
        output = text if waiting.keeps == "all" else text[: Keep.NOTE] if wanted else ""
        result = Result(
            id=call, outcome=outcome, output=output, size=len(text), exit_code=exit_code, agent=agent
        )
        if not waiting.runs_shell:
            return [result]
        inner = stated_result(f"{call}#shell", text)
        if outcome is not Outcome.PASSED and not inner.exit_code:
            inner.outcome, inner.exit_code = outcome, None
        return [result, inner]

    def exited(self, call: str, code: int | None, output: str) -> list[Result]:
        """The result of a command. Without an exit code its outcome is unknown."""
        outcome = Outcome.UNKNOWN if code is None else Outcome.FAILED if code else Outcome.PASSED
        return self.end(call, outcome, output, exit_code=code)


class _Arguments:
    """A model wrote them, so any may be missing or of the wrong type."""

    def __init__(self, given: object) -> None:
        self.given: Mapping[str, Any] = given if isinstance(given, dict) else {"input": given}

    def text(self, *names: str) -> str:
        return next((value for name in names if isinstance(value := self.given.get(name), str) and value), "")

    def number(self, *names: str) -> int:
        return next(filter(None, (_line_number(self.given.get(name)) for name in names)), 0)

    def items(self, name: str) -> list[Any]:
        return value if isinstance(value := self.given.get(name), list) else []


def _line_number(value: object) -> int:
    """0 for what is none. Models sometimes quote a number."""
    return int(text) if (text := str(value)).isdecimal() and len(text) <= 12 else 0


def _actions(tool: str, kind: ToolKind | None, given: _Arguments, cwd: str) -> list[AnyAction]:
    file = given.text(*_PATH)
    if kind == "editor":
        kinds: dict[str, ToolKind] = {"view": "read", "create": "write"}
        kind = kinds.get(given.text("command"), "edit")
    match kind:
        case "shell" | "powershell":
            text = given.text("command", "cmd", "keystrokes") or shlex.join(map(str, given.items("command")))
            shell: Literal["posix", "powershell"] = "posix" if kind == "shell" else "powershell"
            return [Command(tool=tool, text=text, cwd=resolve(given.text(*_FOLDER), cwd), shell=shell)]
        case "read" if file:
            first, last = _lines(given)
            return [Read(tool=tool, path=resolve(file, cwd), first=first, last=last)]
        case "search" | "find":
            rest = sorted(given.given.keys() - {*_PATH, *_FOLDER, *_PATTERN, "description"})
            options = excerpt(" ".join(f"{name}={given.given[name]}" for name in rest), Keep.NOTE)
            pattern, path = (
                excerpt(given.text(*_PATTERN), Keep.NOTE),
                resolve(file or given.text(*_FOLDER), cwd),
            )
            return [Search(tool=tool, pattern=pattern, path=path, options=options, names_only=kind == "find")]
        case "edit" | "write" if file:
            edits = [*map(_Arguments, given.items("edits"))] or [given]
            added, removed = (
                excerpt("\n".join(edit.text(*names) for edit in edits), Keep.EDIT) for names in (_NEW, _OLD)
            )
            return [Change(tool=tool, path=resolve(file, cwd), operation=kind, added=added, removed=removed)]
        case "patch":
            return [*patch_changes(given.text("patchText", "patch", "input", "command"), cwd, tool)]
        case "spawn":
            prompt, about = excerpt(given.text("prompt", "message"), Keep.SPEECH), given.text("description")
            agent_type = given.text("subagent_type", "agent_type", "agent_name")
            return [Spawn(tool=tool, prompt=prompt, agent_type=agent_type, description=about[: Keep.NOTE])]
        case "skill":
            name = given.text("name", "skill")[: Keep.NOTE]
            return [ToolCall(tool=tool, skill=name, arguments=name)]
    return []


def _lines(given: _Arguments) -> tuple[int, int | None]:
    if len(shown := given.items("view_range")) == 2:
        return _line_number(shown[0]) or 1, _line_number(shown[1]) or None
    first, count = given.number("offset", "start_line") or 1, given.number("limit")
    return first, given.number("end_line") or (first + count - 1 if count else None)
