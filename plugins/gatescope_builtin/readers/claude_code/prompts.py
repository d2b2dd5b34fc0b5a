"""Most `user` records are not a person speaking. This tells which are."""

import re

from .records import tagged

_MACHINE = (
    "<local-command-",
    "<bash-input>",
    "<bash-stdout>",
    "<bash-stderr>",
    "<teammate-message",
    "<agent-notification>",
    "<user-prompt-submit-hook>",
    "<user-memory-input>",
    "Caveat: The messages below were generated",
    "This session is being continued from a previous conversation",
)
_CONTEXT = re.compile(
    r"\s*<(ide_opened_file|ide_selection|ide_diagnostics|system-reminder)>.*?</\1>\s*", re.S
)

# Answered by the program and never by the model, even when typed while the model works.
_LOCAL_COMMAND = re.compile(
    r"/(add-dir|agents|clear|compact|config|context|cost|doctor|exit|export|help|hooks|ide|login|logout|mcp"
    r"|memory|model|permissions|rename|resume|rewind|status|usage)(\s|$)"
)


def without_context(text: str) -> str:
    """What is left once the editor's and the harness's additions at the start are taken away."""
    start = 0
    while added := _CONTEXT.match(text, start):
        start = added.end()
    return text[start:].strip()


def is_machine(text: str) -> bool:
    """Whether the text begins as those do that Claude Code writes in the user's name."""
    return text.startswith(_MACHINE)


def slash_command(text: str) -> str | None:
    """The command as it was typed, if the record is one."""
    if not text.startswith(("<command-name>", "<command-message>")):
        return None
    return f"/{tagged(text, 'command-name').lstrip('/')} {tagged(text, 'command-args')}".strip()


def is_local(command: str) -> bool:
    """Whether it is a slash command that never reaches the model."""
    return bool(_LOCAL_COMMAND.match(command))
