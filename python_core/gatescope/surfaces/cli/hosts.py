"""Commands that serve other programs."""

import re
import sys
from pathlib import Path

import click

from gatescope.base.phrases.hosts import Hosts
from gatescope.surfaces.cli.common import all_projects_option, local
from gatescope.surfaces.cli.phrases import HostsHelp


def _tool_prefix(context: click.Context, option: click.Parameter, prefix: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,32}", prefix):
        raise click.BadParameter(local(HostsHelp.PREFIX_INVALID))
    return prefix


@click.command(help=local(HostsHelp.MCP))
@click.option(
    "--tool-prefix", default="", metavar="TEXT", callback=_tool_prefix, help=local(HostsHelp.MCP_TOOL_PREFIX)
)
@click.option("--model", metavar="FILE", help=local(Hosts.MODEL))
@click.option(
    "--install",
    type=click.Choice(["claude-code", "codex"]),
    is_flag=False,
    flag_value="claude-code",
    help=local(Hosts.INSTALL),
)
@all_projects_option
def mcp(tool_prefix: str, model: str | None, install: str | None, all_projects: bool) -> None:
    from gatescope.surfaces.snippets import mcp_snippet, model_options
    from gatescope.surfaces.stdio import claim_stdin, claim_stdout

    if install:
        kept = [f"--tool-prefix={tool_prefix}"] * bool(tool_prefix) + ["--all-projects"] * all_projects
        mcp_snippet(install, kept + model_options(model))
        return
    requests, replies = claim_stdin(), claim_stdout()
    from gatescope.surfaces.mcp import serve, server

    named = Path(model).expanduser() if model else None
    serve(server(tool_prefix, named, all_projects=all_projects), requests, replies)


@click.command(
    help=local(Hosts.HOOK), add_help_option=False, context_settings={"ignore_unknown_options": True}
)
@click.argument("options", nargs=-1)
def hook(options: tuple[str, ...]) -> None:
    """Here for the list of commands. The entry point goes to the hook without loading click."""
    from gatescope.surfaces.hook import main

    sys.exit(main(list(options)))


COMMANDS: list[click.Command] = [mcp, hook]
