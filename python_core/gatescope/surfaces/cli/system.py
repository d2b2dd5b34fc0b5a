"""Commands about Gatescope itself."""

import click

from gatescope.surfaces.cli.common import all_projects_option, call, json_option, local, show
from gatescope.surfaces.cli.phrases import SystemHelp


@click.command(help=local(SystemHelp.DOCTOR))
@click.option("--engine", metavar="NAME", help=local(SystemHelp.DOCTOR_ENGINE))
@json_option
def doctor(engine: str | None, as_json: bool) -> None:
    from gatescope.tools.doctor import doctor

    show(call(doctor, engine=engine), as_json)


@click.command(help=local(SystemHelp.PLUGINS))
@json_option
def plugins(as_json: bool) -> None:
    from gatescope.tools.plugins import plugins

    show(call(plugins), as_json)


@click.command("new-plugin", help=local(SystemHelp.NEW_PLUGIN))
@click.argument("name")
@json_option
def new_plugin(name: str, as_json: bool) -> None:
    from gatescope.tools.new_plugin import new_plugin

    show(call(new_plugin, name=name), as_json)


@click.command(help=local(SystemHelp.RPC))
@all_projects_option
def rpc(all_projects: bool) -> None:
    from gatescope.surfaces.stdio import claim_stdin, claim_stdout

    requests, replies = claim_stdin(), claim_stdout()
    from gatescope.surfaces.rpc import Server

    Server(requests, replies, all_projects=all_projects).serve()


COMMANDS = [doctor, plugins, new_plugin, rpc]
