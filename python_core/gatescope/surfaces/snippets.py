"""The settings that connect another agent to this very installation. They are printed, never applied."""

import json
import shlex
import sys
from pathlib import Path

from gatescope.base.messages import Message, default_language
from gatescope.base.phrases.hosts import Hosts

_HOOK_SECONDS = 30
_HOOK_FILES = {"claude-code": ".claude/settings.json", "codex": ".codex/hooks.json"}


def _command(*arguments: str) -> list[str]:
    # -P keeps a file in the agent's folder from standing in for a module.
    return [sys.executable.replace("\\", "/"), "-P", "-m", "gatescope", *arguments]


def model_options(model: str | None) -> list[str]:
    return ["--model", Path(model).expanduser().absolute().as_posix()] if model else []


def hook_snippet(agent: str, options: list[str]) -> None:
    hook = {"type": "command", "command": shlex.join(_command("hook", *options)), "timeout": _HOOK_SECONDS}
    hooks = {"PreToolUse": [{"matcher": "*", "hooks": [hook]}], "Stop": [{"hooks": [hook]}]}
    advice = [Hosts.MERGE_INTO(file=_HOOK_FILES[agent]), *[Hosts.TRUST_HOOK()] * (agent == "codex")]
    _show(json.dumps({"hooks": hooks}, indent=2), *advice)


def mcp_snippet(agent: str, options: list[str]) -> None:
    program, *arguments = _command("mcp", *options)
    if agent == "codex":
        values = [json.dumps(value, ensure_ascii=False) for value in (program, arguments)]
        table = "[mcp_servers.gatescope]\ncommand = {}\nargs = {}".format(*values)
        _show(table, Hosts.MERGE_INTO(file="~/.codex/config.toml"))
    else:
        servers = {"mcpServers": {"gatescope": {"command": program, "args": arguments}}}
        _show(json.dumps(servers, indent=2), Hosts.MERGE_INTO(file=".mcp.json"))


def _show(snippet: str, *advice: Message) -> None:
    for message in advice:
        print(message.text(default_language()), file=sys.stderr)
    print(snippet)
