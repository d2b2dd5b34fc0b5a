"""What a call asks for, and what a completed item says was done."""

import shlex
from pathlib import PureWindowsPath
from urllib.parse import unquote, urlsplit

from gatescope.api import (
    UNKNOWN,
    AnyAction,
    Change,
    Command,
    Keep,
    Read,
    Spawn,
    diff_sides,
    excerpt,
    other_call,
    patch_changes,
    resolve,
    shell_call,
)

from .records import CodexArguments, CompletedItem

SHELLS = ("exec_command", "shell", "shell_command", "container.exec", "local_shell")
UNDERSTOOD = (*SHELLS, "write_stdin", "apply_patch", "view_image", "spawn_agent", "wait")

# These change no file of the project. Each name stands for all that begin with it.
_HARMLESS = (
    "clock",
    "close_agent",
    "create_goal",
    "exec",
    "followup_task",
    "goals",
    "image_gen",
    "interrupt_agent",
    "request_",
    "resume_agent",
    "send_",
    "sleep",
    "tool_suggest",
    "update_goal",
    "update_plan",
    "web",
)
_SCRIPT_FLAGS = {"-c", "-lc", "-command"}
_POSIX_SHELLS = ("bash", "zsh", "sh", "dash")
_POWERSHELLS = ("powershell", "pwsh")


def asked(call: str, tool: str, given: CodexArguments, text: str, cwd: str) -> list[AnyAction]:
    """The actions of a call, from its arguments both decoded and as `text`."""
    command, cwd = given.cmd or given.command, resolve(given.workdir or "", cwd)
    actions: list[AnyAction] = []
    if tool in SHELLS:
        line = command if isinstance(command, str) else shlex.join(command)
        windows = isinstance(command, str) and cwd[1:2] == ":" and "bash" not in (given.shell or "")
        actions = [Command(tool=tool, text=line, cwd=cwd, shell="powershell" if windows else "posix")]
    elif tool == "apply_patch":
        actions = [*patch_changes(given.input, cwd, tool)] or [Change(tool=tool, path=resolve(UNKNOWN, cwd))]
    elif tool == "view_image" and given.path:
        actions = [Read(tool=tool, path=resolve(given.path, cwd))]
    elif tool == "spawn_agent":
        prompt = excerpt(given.message or "", Keep.SPEECH)
        actions = [Spawn(tool=tool, prompt=prompt, agent_type=given.agent_type or "")]
    else:
        # More than a key or two, typed into a running program, can make it do anything.
        unfamiliar = (
            len((given.chars or "").strip()) > 3 if tool == "write_stdin" else not tool.startswith(_HARMLESS)
        )
        actions = [other_call(tool, text, unfamiliar=unfamiliar)]
    for action in actions:
        action.id = call
    if inside := shell_call(tool, text, cwd):
        inside.id = f"{call}#shell"
        actions.append(inside)
    return actions


def is_shell(command: str) -> bool:
    """Whether it starts a shell that waits for more commands to be typed."""
    program, *options = command.split() or [""]
    flags_only = all(option.startswith("-") for option in options)
    return flags_only and PureWindowsPath(program).stem in _POSIX_SHELLS


def executed(item: CompletedItem) -> Command:
    """Without the shell that Codex wrapped it in."""
    words = [item.command] if isinstance(item.command, str) else item.command
    program = PureWindowsPath(words[0]).stem.lower() if words else ""
    wrapped = (
        len(words) > 2 and words[-2].lower() in _SCRIPT_FLAGS and program in _POSIX_SHELLS + _POWERSHELLS
    )
    text = words[-1] if wrapped or isinstance(item.command, str) else shlex.join(words)
    command = Command(tool="exec_command", text=text, cwd=_path(item.cwd))
    if wrapped and program in _POWERSHELLS:
        command.shell = "powershell"
    return command


def patched(item: CompletedItem) -> list[AnyAction]:
    """The changes in a completed patch. A rename gives two."""
    changes: list[AnyAction] = []
    for path, file in item.changes.items():
        if file.move_path:
            changes.append(Change(tool="apply_patch", path=_path(path), operation="move"))
        change = Change(tool="apply_patch", path=_path(file.move_path or path))
        if file.type == "add":
            change.operation, change.added = "write", excerpt(file.content, Keep.EDIT)
        elif file.type == "delete":
            change.operation, change.removed = "delete", excerpt(file.content, Keep.EDIT)
        else:
            change.added, change.removed = diff_sides(file.unified_diff.split("\n"))
        changes.append(change)
    return changes


def _path(place: str) -> str:
    """Newer builds give a folder as a URL."""
    if place.startswith("file://"):
        place = unquote(urlsplit(place).path)
        place = place[1:] if place[2:3] == ":" else place
    return resolve(place)
