"""Commands that serve other programs."""

import re
import sys
from pathlib import Path

import click

from gatescope.base.messages import default_language
from gatescope.base.phrases.hosts import Hosts
from gatescope.surfaces.cli.common import all_projects_option, tr


def _tool_prefix(context: click.Context, option: click.Parameter, prefix: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,32}", prefix):
        raise click.BadParameter(
            tr('at most 32 letters, digits, "_" or "-"', '至多 32 个字母、数字、"_" 或 "-"')
        )
    return prefix


@click.command(help=tr("Serve the tools over MCP on stdio.", "通过标准输入输出提供 MCP 服务。"))
@click.option(
    "--tool-prefix",
    default="",
    metavar="TEXT",
    callback=_tool_prefix,
    help=tr("Goes before each tool's name.", "加在每个工具名之前。"),
)
@click.option("--model", metavar="FILE", help=Hosts.MODEL().text(default_language()))
@click.option(
    "--install",
    type=click.Choice(["claude-code", "codex"]),
    is_flag=False,
    flag_value="claude-code",
    help=Hosts.INSTALL().text(default_language()),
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
    help=Hosts.HOOK().text(default_language()),
    add_help_option=False,
    context_settings={"ignore_unknown_options": True},
)
@click.argument("options", nargs=-1)
def hook(options: tuple[str, ...]) -> None:
    """Here for the list of commands. The entry point goes to the hook without loading click."""
    from gatescope.surfaces.hook import main

    sys.exit(main(list(options)))


COMMANDS: list[click.Command] = [mcp, hook]
