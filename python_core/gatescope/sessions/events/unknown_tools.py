"""What a tool that no reader knows may do, going by the words of its name and by its arguments."""

import re
from functools import lru_cache

from gatescope.sessions.events.types import McpCall, ToolCall

FILE_ARGUMENT = re.compile(
    r'"(?:\w{0,40}(?:path|file)(?:_?name|InProject)?|source|destination)"\s*:\s*"([^"]{1,1000})"',
    re.IGNORECASE,
)
_ELSEWHERE_ARGUMENT = re.compile(
    r'"(?:host|hostname|container|pod|owner|sandbox)(?:_?(?:id|name))?"\s*:', re.I
)
_WORD = re.compile(r"[A-Z]?[a-z]+")


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_LOOKING = _set("ask check describe fetch find get inspect list load query read search show status view wait")
_WRITING = _set(
    "append apply create delete edit fix format insert modify move patch refactor reformat remove rename"
    " replace save update write"
)
_CODE = _set("file files symbol code patch codemod refactoring notebook")
_TEXT = _set("line lines regex content block text diff cell multi str")
"""Notes and chat messages are made of these too, so they count only beside a path."""
_SHELLS = _set("bash shell sh zsh terminal powershell")
_RUNNING = _set("run exec execute start eval")
_PROGRAMS = _set("command cmd process script code python node js cell task")
_ELSEWHERE = _set("browser ssh remote docker kubectl kubernetes container pod sandbox redis sql")
"""What these run or write is not in the project's folder."""


@lru_cache(maxsize=1024)
def _words(name: str) -> frozenset[str]:
    return frozenset(word.lower() for word in _WORD.findall(name))


def _own_words(tool: str) -> frozenset[str]:
    return _words(tool.rpartition("__")[2])


def _works_elsewhere(tool: str, arguments: str) -> bool:
    return bool(_words(tool) & _ELSEWHERE or _ELSEWHERE_ARGUMENT.search(arguments))


def runs_shell(tool: str, arguments: str) -> bool:
    """Whether an MCP tool's `command` is meant for a shell on the agent's own machine."""
    own = _own_words(tool)
    runs = own & _RUNNING and (own <= _RUNNING or own & _PROGRAMS)
    shell = _words(tool) & _SHELLS and not own & _LOOKING
    return tool.startswith("mcp__") and bool(runs or shell) and not _works_elsewhere(tool, arguments)


def may_write(call: McpCall | ToolCall) -> list[str] | None:
    """The files that the call may have changed: none named if it could be any, and None if it changes none.

    An MCP server mostly acts on a service of its own, so its tool is suspected only for a reason. An agent's
    own tool acts on the project, so an unfamiliar one is suspected unless its name says that it only looks.
    """
    if type(call) is ToolCall and not call.unfamiliar:
        return None
    own, files = _own_words(call.tool), FILE_ARGUMENT.findall(call.arguments)
    writes = own & _WRITING
    if (own & _LOOKING and not writes and not own & _RUNNING) or _works_elsewhere(call.tool, call.arguments):
        return None
    if type(call) is ToolCall:
        return files
    if writes and (own & _CODE or (files and (own == writes or own & _TEXT))):
        return files
    runs = own & _SHELLS or "repl" in _words(call.tool) or (own & _RUNNING and own & _PROGRAMS)
    is_command = runs_shell(call.tool, call.arguments) and re.search(r'"(command|cmd)"\s*:', call.arguments)
    return [] if runs and not is_command else None
