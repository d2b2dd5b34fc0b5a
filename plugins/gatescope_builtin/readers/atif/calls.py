"""What the tools of Harbor's agents do, and what a result shows. The format itself has no exit code."""

import re
from typing import Any

from gatescope.api import OpenCalls, Outcome, Result, ToolKind

from .records import Extra, StepCall

_NAMES: dict[ToolKind, str] = {
    "shell": "bash bash_command exec_command execute_bash execute_command run_command run_shell_command"
    " run_terminal_cmd shell shell_command terminal",
    "read": "read read_file view",
    "search": "grep grep_search search_file_content",
    "find": "glob list list_directory ls",
    "edit": "edit edit_file multiedit notebookedit replace str_replace",
    "write": "create create_file write write_file",
    "editor": "file_editor str_replace_based_edit_tool str_replace_editor",
    "patch": "apply_patch",
    "spawn": "agent task",
    "skill": "skill",
    "harmless": "attempt_completion finish mark_task_complete submit task_tracker think todowrite toolsearch"
    " update_plan update_topic web_fetch web_search webfetch websearch write_todos",
}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names.split()}

_HOSTS_CODE = re.compile(
    r"^(?:\[exit_code\] |\[(?:The c|C)ommand (?:completed|finished) with exit code |<returncode>"
    r"|Process exited with code )(-?\d{1,10})",
    re.MULTILINE,
)
_ANY_CODE = re.compile(
    r"^\W{0,3}(?:Error: )?exit[ _]code\W{1,3}?(-?\d{1,10})\b", re.MULTILINE | re.IGNORECASE
)
_PROMPT = re.compile(r"^\S+@[^\s:]+:(\S+)[#$] ", re.MULTILINE)


def kind_of(tool: str) -> ToolKind | None:
    """What a tool does, whichever of Harbor's agents names it. None if it is not known."""
    return _KINDS.get(tool.lower())


def keystrokes_of(call: StepCall) -> str | None:
    """What a call types into a terminal, if that is how it runs commands."""
    typed = call.arguments.get("keystrokes") if isinstance(call.arguments, dict) else None
    return typed if isinstance(typed, str) else None


def on_screen(typed: str, screen: str) -> tuple[str, str]:
    """Where a command ran and what it printed, going by its last echo. The rest of a screen is others' output."""
    start = typed.strip().partition("\n")[0][:40]
    prompts = list(_PROMPT.finditer(screen))
    for at, prompt in reversed(list(enumerate(prompts))):
        if start and screen.startswith(start, prompt.end()):
            end = prompts[at + 1].start() if at + 1 < len(prompts) else len(screen)
            return prompt[1], screen[prompt.end() : end].partition("\n")[2]
    return "", ""


def results(
    calls: OpenCalls, call: str, kind: ToolKind | None, text: str, extras: list[Extra], agent: str
) -> list[Result]:
    """A command passes only if the agent's harness stated exit code 0, and nothing else speaks of a failure."""
    facts: dict[str, Any] = {name: value for extra in extras for name, value in (extra or {}).items()}
    is_error = facts.get("tool_result_is_error") or facts.get("is_error")
    if kind != "shell":
        return calls.end(call, Outcome.FAILED if is_error else Outcome.PASSED, text, agent=agent)
    stated = [facts["exit_code"]] if type(facts.get("exit_code")) is int else []
    stated += map(int, _HOSTS_CODE.findall(text))
    stated += filter(None, map(int, _ANY_CODE.findall(text)))
    code = max(stated, key=abs, default=None)
    return calls.end(call, Outcome.FAILED, text) if is_error and not code else calls.exited(call, code, text)
