"""What each of Claude Code's tools does."""

from gatescope.api import (
    AnyAction,
    Change,
    Command,
    Keep,
    Read,
    Search,
    Sink,
    Spawn,
    ToolCall,
    excerpt,
    resolve,
)

from .records import OPTIONS, ContentBlock, ToolInput

SHELLS = ("Bash", "PowerShell", "Monitor")
SPAWNS = ("Task", "Agent", "Workflow")
POLLS = ("BashOutput", "TaskOutput", "AgentOutputTool")
STOPS = ("TaskStop", "KillShell", "KillBash")
UNDERSTOOD = {"Read", "Grep", "Glob", "Edit", "MultiEdit", "Write", "NotebookEdit", "Skill"}
UNDERSTOOD |= {*SHELLS, *SPAWNS, *POLLS, *STOPS}

# These change no file of the project. Each name stands for all that begin with it.
HARMLESS = (
    *POLLS,
    *STOPS,
    "AskUserQuestion",
    "Cron",
    "EnterPlanMode",
    "EnterWorktree",
    "ExitPlanMode",
    "ExitWorktree",
    "LS",
    "NotebookRead",
    "PushNotification",
    "Report",
    "ScheduleWakeup",
    "Send",
    "SlashCommand",
    "Sleep",
    "StructuredOutput",
    "Task",
    "Team",
    "Todo",
    "ToolSearch",
    "Web",
    "exit_plan_mode",
)


def action_of(tool: str, block: ContentBlock, given: ToolInput, cwd: str, out: Sink) -> AnyAction | None:
    """None if the arguments do not fit the tool."""
    file = given.file_path or given.notebook_path
    if tool == "Read" and file:
        first, count = max(1, _number(given.offset)), _number(given.limit)
        last = first + count - 1 if count else None
        return Read(tool=tool, path=resolve(file, cwd), first=None if given.pages else first, last=last)
    if tool in SHELLS:
        text = given.command
        return Command(tool=tool, text=text, cwd=cwd, shell="powershell" if tool == "PowerShell" else "posix")
    if tool in ("Grep", "Glob"):
        options = out.decode(block.input, OPTIONS)
        return Search(
            tool=tool,
            pattern=excerpt(given.pattern, Keep.NOTE),
            path=resolve(given.path, cwd),
            options=" ".join(f"{k}={options[k]}" for k in sorted(options.keys() - {"pattern", "path"})),
            names_only=tool == "Glob",
        )
    if tool in SPAWNS:
        prompt = excerpt(given.prompt or given.script, Keep.SPEECH)
        kind = "workflow" if tool == "Workflow" else given.subagent_type
        return Spawn(tool=tool, prompt=prompt, agent_type=kind, description=given.description)
    if tool == "Skill":
        arguments = excerpt(bytes(block.input).decode(errors="replace"), Keep.NOTE)
        return ToolCall(tool=tool, skill=given.skill or given.command, arguments=arguments)
    if not file:
        return None
    edits = given.edits or [given]
    added = given.content or given.new_source or "\n".join(edit.new_string for edit in edits)
    return Change(
        tool=tool,
        path=resolve(file, cwd),
        operation="write" if tool == "Write" else "edit",
        added=excerpt(added, Keep.EDIT),
        removed=excerpt("\n".join(edit.old_string for edit in edits), Keep.EDIT),
    )


def _number(value: int | str | None) -> int:
    """Models sometimes quote a number, and Claude Code accepts that."""
    return value if isinstance(value, int) else int(value) if value and value.isdecimal() else 0
