"""The settings that connect another agent to this very installation. They are printed, never applied."""

import json
import shlex
import sys
from pathlib import Path

from gatescope.base.messages import Message, Problem, default_language
from gatescope.base.phrases.hosts import Hosts
from gatescope.plugin_host.registry import installed
from gatescope.sessions.logs.contracts import LogReader


def _command(*arguments: str) -> list[str]:
    # -P keeps a file in the agent's folder from standing in for a module.
    return [sys.executable.replace("\\", "/"), "-P", "-m", "gatescope", *arguments]


def model_options(model: str | None) -> list[str]:
    """`--model` with a whole path, since the agent starts Gatescope in another folder."""
    return ["--model", Path(model).expanduser().absolute().as_posix()] if model else []


def hook_snippet(agent: str, options: list[str]) -> None:
    """Print the settings that make the guard this agent's hook."""
    protocols = {reader.name: reader.hooks for reader in installed().all(LogReader) if reader.hooks}
    if not (protocol := protocols.get(agent)):
        raise Problem(Hosts.NO_SUCH_HOOK(names=", ".join(protocols)))
    settings = protocol.settings(shlex.join(_command("hook", *options)))
    advice = Hosts.MERGE_INTO(file=protocol.settings_file), protocol.advice
    _show(json.dumps(settings, indent=2), *filter(None, advice))


def mcp_snippet(agent: str, options: list[str]) -> None:
    """Print the settings that register the MCP server with Codex or Claude Code."""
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
