"""What each of DSH's tools does."""

from gatescope.api import AnyAction, Change, Command, Keep, Read, Search, Spawn, ToolCall, excerpt, resolve

from .records import DshArguments

SHELLS = ("bash", "pwsh")
TERMINAL = "terminal_send"
SPAWNS = ("subagent", "subagent_fork", "spawn_teammate", "workflow", "ralph")
"""Their work is in DSH's own logs. That of `subagent_codex` and its like is not, so those stay unfamiliar."""
UNDERSTOOD = {"read", "read_image", "edit", "write", "glob", "grep", "str_replace_editor", "skill"}
UNDERSTOOD |= {*SHELLS, *SPAWNS, TERMINAL, "terminal_open", "terminal_read", "job_output"}

# These change no file of the project. Each name stands for all that begin with it.
HARMLESS = (
    "create_goal",
    "create_worktree",
    "exit_plan_mode",
    "interrupt_agent",
    "job_",
    "plugin_",
    "present",
    "run_code",
    "schedule_",
    "send_message",
    "session_",
    "team_task_",
    "terminal_close",
    "terminal_open",
    "terminal_signal",
    "todo_write",
    "update_goal",
    "web_",
    "working_directory",
)


def action_of(tool: str, given: DshArguments, cwd: str) -> AnyAction | None:
    """None if the arguments do not fit the tool."""
    path = resolve(given.file_path or given.path, cwd)
    if tool in SHELLS:
        text, cwd = given.command, resolve(given.workdir, cwd)
        return Command(tool=tool, text=text, cwd=cwd, shell="posix" if tool == "bash" else "powershell")
    if tool == TERMINAL:
        return Command(tool=tool, text=given.text, cwd=cwd) if given.submit and given.text.strip() else None
    if tool in SPAWNS:
        return Spawn(tool=tool, prompt=excerpt(given.prompt, Keep.SPEECH), description=given.description)
    if tool in ("glob", "grep"):
        pattern = excerpt(given.pattern, Keep.NOTE)
        return Search(tool=tool, pattern=pattern, path=path, options=given.include, names_only=tool == "glob")
    if tool == "skill":
        return ToolCall(tool=tool, skill=given.name, arguments=given.name)
    if not (given.file_path or given.path):
        return None
    if tool in ("read", "read_image"):
        first = max(1, given.offset)
        return Read(tool=tool, path=path, first=first, last=first + given.limit - 1 if given.limit else None)
    if given.command == "view":
        first, last = given.view_range if len(given.view_range) == 2 else (1, -1)
        return Read(tool=tool, path=path, first=first, last=last if last > 0 else None)
    return Change(
        tool=tool,
        path=path,
        operation="write" if tool == "write" or given.command == "create" else "edit",
        added=excerpt(given.content or given.file_text or given.new_string or given.new_str, Keep.EDIT),
        removed=excerpt(given.old_string or given.old_str, Keep.EDIT),
    )
