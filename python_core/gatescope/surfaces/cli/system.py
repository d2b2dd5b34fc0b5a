"""Commands about Gatescope itself."""

import click

from gatescope.surfaces.cli.common import all_projects_option, call, json_option, show, tr


@click.command(help=tr("Say whether Gatescope is ready, and how to mend it.", "检查是否就绪并给出修复方法。"))
@click.option("--engine", metavar="NAME", help=tr("Also require this engine.", "同时要求此引擎可用。"))
@json_option
def doctor(engine: str | None, as_json: bool) -> None:
    from gatescope.tools.doctor import doctor

    show(call(doctor, engine=engine), as_json)


@click.command(help=tr("List readers, archetypes and engines.", "列出读取器、规则原型和引擎。"))
@json_option
def plugins(as_json: bool) -> None:
    from gatescope.tools.plugins import plugins

    show(call(plugins), as_json)


@click.command(
    "new-plugin", help=tr("Write a plugin package into the folder NAME.", "在文件夹 NAME 中生成插件包。")
)
@click.argument("name")
@json_option
def new_plugin(name: str, as_json: bool) -> None:
    from gatescope.tools.new_plugin import new_plugin

    show(call(new_plugin, name=name), as_json)


@click.command(help=tr("Serve the tools as JSON-RPC on stdio.", "通过标准输入输出提供 JSON-RPC 服务。"))
@all_projects_option
def rpc(all_projects: bool) -> None:
    from gatescope.surfaces.stdio import claim_stdin, claim_stdout

    requests, replies = claim_stdin(), claim_stdout()
    from gatescope.surfaces.rpc import Server

    Server(requests, replies, all_projects=all_projects).serve()


COMMANDS = [doctor, plugins, new_plugin, rpc]
