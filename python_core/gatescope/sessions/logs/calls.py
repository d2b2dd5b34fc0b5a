"""What all readers do alike with a tool call."""

import re
import shlex

from msgspec import DecodeError, Struct
from msgspec.json import Decoder

from gatescope.base.redaction.cutting import beginning
from gatescope.sessions.events.excerpts import Keep, digest
from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import Action, Command, McpCall, Outcome, Read, Result, ToolCall
from gatescope.sessions.events.unknown_tools import FILE_ARGUMENT, runs_shell

_MOST_FILES_KEPT = 20
_STATED_CODE = re.compile(
    r"\W{0,3}(?:(?:command|process) )?(?:(?:completed|finished|failed|exited) with )?"
    r"(?:exit[ _]?(?:code|status)|return[ _]?code|(?<=with )code)\W{1,4}?(-?\d{1,10})\W{0,3}",
    re.IGNORECASE,
)
_CODE_FIELDS = ("exit_code", "exitCode", "return_code", "returncode", "returnCode", "exit_status")
_OUTPUT_FIELDS = ("output", "stdout", "stderr", "command_output")


class _ShellArguments(Struct):
    """The names that shell servers commonly give their arguments."""

    command: str | list[str] = ""
    cmd: str | list[str] = ""
    args: list[str] = []
    cwd: str | None = None
    workdir: str | None = None
    directory: str | None = None
    working_directory: str | None = None


_SHELL_ARGUMENTS = Decoder(_ShellArguments)
_OBJECT = Decoder(dict[str, object])


def other_call(tool: str, arguments: str, *, unfamiliar: bool = False) -> McpCall | ToolCall:
    """A call that is no read, search, change, command or spawn. `arguments` is JSON where the log has it.

    Pass `unfamiliar` unless the tool is known to leave the project's files alone.
    """
    if len(arguments) > Keep.NOTE:
        files = [found[0] for found in FILE_ARGUMENT.finditer(arguments) if found.end() > Keep.NOTE]
        # The digest keeps two long calls apart that differ only in the part that is cut.
        arguments = " ".join(
            [f"{beginning(arguments, Keep.NOTE)}…", *files[:_MOST_FILES_KEPT], f"#{digest(arguments)}"]
        )
    if tool.startswith("mcp__"):
        return McpCall(tool=tool, server=tool.split("__")[1], arguments=arguments)
    return ToolCall(tool=tool, arguments=arguments, unfamiliar=unfamiliar)


def shell_call(tool: str, arguments: str, cwd: str) -> Command | None:
    """The command that an MCP tool runs, if it is a shell. It is a step inside the call, with its own id."""
    if not runs_shell(tool, arguments):
        return None
    try:
        given = _SHELL_ARGUMENTS.decode(arguments)
    except DecodeError:
        return None
    if not (command := given.command or given.cmd):
        return None
    words = [command if isinstance(command, str) else shlex.join(command), *map(shlex.quote, given.args)]
    folder = given.cwd or given.workdir or given.directory or given.working_directory or ""
    return Command(tool=tool, text=" ".join(words), cwd=resolve(folder, cwd), inner=True)


def exited(call: str, code: int | None, output: str) -> Result:
    """How a command ended. Without an exit code that is unknown."""
    outcome = Outcome.UNKNOWN if code is None else Outcome.FAILED if code else Outcome.PASSED
    return Result(id=call, outcome=outcome, exit_code=code, output=output, size=len(output))


def stated_result(call: str, text: str) -> Result:
    """How a `shell_call` ended, if its server states an exit code: in JSON, or on the first or last line."""
    try:
        fields = _OBJECT.decode(text)
    except DecodeError:
        lines = text.strip().split("\n")
        codes = [int(found[1]) for line in (lines[0], lines[-1]) if (found := _STATED_CODE.fullmatch(line))]
    else:
        codes = [code for name in _CODE_FIELDS if type(code := fields.get(name)) is int]
        printed = [part for name in _OUTPUT_FIELDS if isinstance(part := fields.get(name), str)]
        text = "\n".join(filter(None, printed)) if printed else text
    return exited(call, max(codes, key=abs, default=None), text)


def is_document(action: Action) -> bool:
    """Whether a file that was read has its beginning kept.

    A plan in Markdown states its status there, and a short script or Makefile shows whether it checks anything.
    """
    return isinstance(action, Read) and action.path.lower().endswith((".md", ".sh", "/makefile"))
